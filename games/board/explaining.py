"""A step in words that can be checked against the board: what was known, a row, and what follows."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.phrases import Phrases, all_of, any_of, fill, sentences, times
from games.board.wording import PegNames
from games.rules.steps import Clash, Explained, Fact, Fault, Reason, Step

MOST_RECALLED = 3  # clauses. For more, the player is sent to the marks on the board


def in_words(step: Step, names: PegNames) -> SafeString:
    say = Phrases(names)
    if step.clash:
        parts = _supposition(step, step.clash, say)
    else:
        parts = [_recalled(step.given, say), fill(_reason(step), **_values(step, say))]
    return sentences(*parts, _settled(step.settles, say))


def numbered(step: Step, number: int, names: PegNames) -> SafeString:
    label = _("Step %(number)d.") % {"number": number}
    return format_html("<b>{}</b> {}", label, in_words(step, names))


def what_a_row_could_find(explained: Explained, played: set[int], names: PegNames) -> SafeString:
    """For when nothing more follows. `played` are the colours of the rows so far."""
    say, holes = Phrases(names), explained.holes
    open_holes = [hole for hole, colours in enumerate(holes, start=1) if len(colours) > 1]
    if not open_holes:
        code = tuple(min(colours) for colours in holes)
        return fill(_("The rows leave just one code: %(code)s"), code=say.code(code))
    doubtful = [
        colour for colour, (fewest, most) in explained.counts.items() if most and not fewest
    ]
    unplaced = [
        c for c, (fewest, _most) in explained.counts.items() if fewest > holes.count(frozenset([c]))
    ]
    if untried := [colour for colour in doubtful if colour not in played]:
        text, colours = _("Your next row could find out whether the code has %(any)s."), untried
    elif unplaced:
        text, colours = _("Your next row could find the right hole for %(all)s."), unplaced
    else:
        text = _("Your next row could find out whether hole %(hole)s is %(any)s.")
        colours = sorted(holes[open_holes[0] - 1])
    pegs = [say.peg(colour) for colour in colours[: len(holes)]]
    start = (
        _("Nothing more follows from these rows.") if played else _("There is no row to go by yet.")
    )
    return sentences(start, fill(text, any=any_of(pegs), all=all_of(pegs), hole=open_holes[0]))


def _recalled(given: Sequence[Fact], say: Phrases) -> str:
    if len(say.clauses(given)) > MOST_RECALLED:
        return _("Look at what you know so far.")
    return fill(_("You know that %(facts)s."), facts=say.statement(given)) if given else ""


def _settled(facts: Sequence[Fact], say: Phrases) -> str:
    text = _("That leaves no choice: %(facts)s.")
    return fill(text, facts=say.statement(facts)) if facts else ""


def _values(step: Step, say: Phrases) -> dict[str, object]:
    first, (row, other, *_more) = step.results[0], (*step.rows, 0, 0)
    holes = range(1, len(step.holes) + 1)
    return {
        "row": row,
        "other": other,
        "rows": all_of(sorted(step.rows)),
        "number": step.number,
        "result": say.statement(step.results),
        "peg": say.peg(first.colour),
        "pegs": say.pegs(step.pegs),
        "colours": all_of(map(say.peg, dict.fromkeys(peg.colour for peg in step.pegs))),
        "holes": all_of(sorted({peg.hole for peg in step.pegs})),
        "other_holes": any_of(hole for hole in holes if first.colour not in step.holes[hole - 1]),
        "times": times(len(step.pegs)),
        "rest": step.number - first.copies,
    }


def _reason(step: Step) -> str:
    texts = _by_itself(step) | _with_what_is_known(step) | _by_several_rows(step)
    return texts[step.reason]


def _by_itself(step: Step) -> dict[Reason, str]:
    own_pins = ngettext(
        "Row %(row)s has %(peg)s %(times)s, and %(number)s pin by it. So %(result)s.",
        "Row %(row)s has %(peg)s %(times)s, and %(number)s pins by it. So %(result)s.",
        step.number,
    )
    nowhere_else = ngettext(
        "You know that %(peg)s is in the code. It cannot be in hole %(other_holes)s, so %(result)s.",
        "You know that %(peg)s is in the code %(times)s. It cannot be in hole %(other_holes)s, so "
        "%(result)s.",
        len(step.pegs),
    )
    return {
        Reason.NO_PINS: _("Row %(row)s earned no pin, so %(result)s."),
        Reason.ALL_PINS: _(
            "Every peg of row %(row)s earned a pin, so the code has just those pegs, in some order."
        ),
        Reason.NO_BLACK: _(
            "Row %(row)s has no black pin, so none of its pegs is in the right hole."
        ),
        Reason.BLACK_BY_THE_PEG: _(
            "In row %(row)s, only the pegs with a black pin are in the right holes. So %(result)s."
        ),
        Reason.PINS_BY_THE_PEGS: (
            own_pins if step.number else _("In row %(row)s, %(peg)s got no pin. So %(result)s.")
        ),
        Reason.CODE_IS_FULL: _(
            "You have found all the code’s pegs: %(pegs)s. So it has no others."
        ),
        Reason.NOWHERE_ELSE: nowhere_else,
        Reason.ALL_PLACED: _("So no other hole is %(peg)s."),
        Reason.FILLS_THE_REST: _(
            "Apart from %(peg)s, the code can have no more than %(pegs)s. That does not fill it, so "
            "%(result)s."
        ),
        Reason.HOLES_ARE_TAKEN: _(
            "The code still needs %(colours)s, and they fit only holes %(holes)s. That fills those "
            "holes, so they have no other colour."
        ),
    }


def _with_what_is_known(step: Step) -> dict[Reason, str]:
    number, is_alone = step.number, step.number == step.results[0].copies
    lacks = ngettext(
        "One peg of row %(row)s earned no pin, so the code has one peg that this row lacks.",
        "%(number)s pegs of row %(row)s earned no pin, so the code has %(number)s pegs that this row "
        "lacks.",
        number,
    )
    known = _("That is %(pegs)s, so %(result)s.")
    needed = _("Only %(peg)s is left for that, so %(result)s.")
    if step.pegs:
        needed = _("Without %(peg)s, only %(pegs)s would be left for that. So %(result)s.")
    return {
        Reason.ONLY_THESE: ngettext(
            "Only %(pegs)s can have earned the pin of row %(row)s, so %(result)s.",
            "Only %(pegs)s can have earned the %(number)s pins of row %(row)s, so %(result)s.",
            number,
        ),
        Reason.ONLY_THESE_BLACK: ngettext(
            "Only %(pegs)s can have earned the black pin of row %(row)s, so it is right.",
            "Only %(pegs)s can have earned the %(number)s black pins of row %(row)s, so they are "
            "right.",
            number,
        ),
        Reason.ALREADY_EXPLAINED: ngettext(
            "That explains the only pin of row %(row)s, so %(result)s.",
            "That explains the %(number)s pins of row %(row)s, so %(result)s.",
            number,
        ),
        Reason.BLACKS_EXPLAINED: ngettext(
            "That explains the only black pin of row %(row)s, so its other pegs are in wrong holes.",
            "That explains the %(number)s black pins of row %(row)s, so its other pegs are in wrong "
            "holes.",
            number,
        ),
        Reason.NO_WHITE: _("Row %(row)s has no white pin for %(peg)s, so %(result)s."),
        Reason.WHITES_EXPLAINED: ngettext(
            "So the white pin of row %(row)s is for %(colours)s. There is no other, so %(result)s.",
            "So the %(number)s white pins of row %(row)s are for %(pegs)s. There are no others, so "
            "%(result)s.",
            number,
        ),
        Reason.COLOUR_NEEDED: ngettext(
            "Only %(peg)s can have earned the pin of row %(row)s, so %(result)s.",
            "Only %(peg)s can have earned the %(number)s pins of row %(row)s, so %(result)s.",
            number,
        )
        if is_alone
        else _(
            "Row %(row)s earned %(number)s pins, and without %(peg)s it could earn only %(rest)s. So "
            "%(result)s."
        ),
        Reason.TOO_FEW_PINS: ngettext(
            "Row %(row)s has %(peg)s %(times)s, but only %(number)s pin for it. So %(result)s.",
            "Row %(row)s has %(peg)s %(times)s, but only %(number)s pins for it. So %(result)s.",
            number,
        ),
        Reason.MISSING_PEGS_KNOWN: f"{lacks} {known}",
        Reason.MISSING_PEGS_NEED: f"{lacks} {needed}",
    }


def _by_several_rows(step: Step) -> dict[Reason, str]:
    number, is_one_hole = step.number, len({peg.hole for peg in step.pegs}) < len(step.pegs)
    texts = {
        Reason.MORE_BLACKS: ngettext(
            "Row %(row)s has %(number)s more black pin than row %(other)s. Where they differ, only "
            "%(pegs)s can have earned it. So %(result)s.",
            "Row %(row)s has %(number)s more black pins than row %(other)s. Where they differ, only "
            "%(pegs)s can have earned them. So %(result)s.",
            number,
        ),
        Reason.AS_MANY_BLACKS: _(
            "Rows %(rows)s have equally many black pins, and only hole %(holes)s could set them "
            "apart. So %(result)s."
        )
        if is_one_hole
        else _(
            "Rows %(rows)s have equally many black pins, and every peg that may be right in row "
            "%(row)s is in row %(other)s too. That leaves none for the other pegs of row %(other)s, "
            "so %(result)s."
        ),
        Reason.MORE_PINS: ngettext(
            "Row %(row)s has %(number)s more pin than row %(other)s. Of the pegs that row %(other)s "
            "lacks, only %(pegs)s can have earned it. So %(result)s.",
            "Row %(row)s has %(number)s more pins than row %(other)s. Of the pegs that row %(other)s "
            "lacks, only %(pegs)s can have earned them. So %(result)s.",
            number,
        ),
        Reason.AS_MANY_PINS: _(
            "Rows %(rows)s have equally many pins, and every peg that may have earned one in row "
            "%(row)s is in row %(other)s too. That leaves none for %(pegs)s, so %(result)s."
        ),
        Reason.PINS_ADD_UP: _(
            "Rows %(rows)s have %(number)s pins between them, each for a different peg. That makes "
            "up the whole code, so %(result)s."
        ),
        Reason.BLACKS_ADD_UP: _(
            "Rows %(rows)s have %(number)s black pins between them, each for a different peg, in "
            "holes %(holes)s. So each of those holes has its colour from one of those rows."
        ),
    }
    if any(fact.holds for fact in step.given):
        aside = _("Leave out the pins that this explains.")
        return {reason: f"{aside} {text}" for reason, text in texts.items()}
    return texts


def _supposition(step: Step, clash: Clash, say: Phrases) -> list[str]:
    return [
        *(_link(link, say) for link in step.chain),
        _what_goes_wrong(step, clash, say),
        fill(_("So %(result)s."), result=say.statement(step.results)),
    ]


def _link(link: Step, say: Phrases) -> SafeString:
    text = {
        Reason.SUPPOSE: _("Suppose that %(result)s."),
        Reason.CODE_IS_FULL: _("Then all the code’s pegs are found: %(pegs)s."),
        Reason.NOWHERE_ELSE: _("Then %(peg)s has nowhere else to go: %(result)s."),
        Reason.ALL_PLACED: _("Then no other hole is %(peg)s."),
        Reason.ONLY_THESE: _("To give row %(row)s its pins, %(result)s."),
        Reason.ONLY_THESE_BLACK: _("To give row %(row)s its black pins, %(result)s."),
        Reason.ALREADY_EXPLAINED: _("Then row %(row)s has no pin to spare, so %(result)s."),
        Reason.BLACKS_EXPLAINED: _("Then row %(row)s has no black pin to spare, so %(result)s."),
    }[link.reason]
    return sentences(fill(text, **_values(link, say)), _settled(link.settles, say))


def _what_goes_wrong(step: Step, clash: Clash, say: Phrases) -> SafeString:
    number = clash.number
    if number <= len(clash.examples):
        tried = ngettext(
            "that leaves only the code %(codes)s, and it does not fit row %(row)s.",
            "that leaves only the codes %(codes)s, and none of them fits row %(row)s.",
            number,
        )
    else:
        tried = _(
            "that leaves %(number)s codes, such as %(code)s, and none of them fits row %(row)s."
        )
    if others := [row for row in step.rows if row != clash.row]:
        start = ngettext("With row %(rows)s,", "With rows %(rows)s,", len(others))
    else:
        start = _("With what you know,")
    text = {
        Fault.TOO_MANY_BLACKS: ngettext(
            "But then row %(row)s would have earned more than one black pin.",
            "But then row %(row)s would have earned more than %(number)s black pins.",
            number,
        ),
        Fault.TOO_FEW_BLACKS: ngettext(
            "But then row %(row)s could not have earned its black pin.",
            "But then row %(row)s could not have earned %(number)s black pins.",
            number,
        ),
        Fault.TOO_MANY_PINS: ngettext(
            "But then row %(row)s would have earned more than one pin.",
            "But then row %(row)s would have earned more than %(number)s pins.",
            number,
        ),
        Fault.TOO_FEW_PINS: ngettext(
            "But then row %(row)s could not have earned its pin.",
            "But then row %(row)s could not have earned %(number)s pins.",
            number,
        ),
        Fault.HOLE_HAS_NO_COLOUR: _("But then no colour is left for hole %(hole)s."),
        Fault.COLOUR_HAS_NO_HOLE: _("But then there is no hole left for %(peg)s."),
        Fault.COLOUR_TOO_OFTEN: _("But then %(peg)s is in more holes than it can be."),
        Fault.TOO_MANY_PEGS: _("But then the code needs more than its %(number)s holes."),
        Fault.TOO_FEW_PEGS: _("But then too few pegs are left to fill %(number)s holes."),
        Fault.NO_CODE_FITS: f"{start} {tried}"
        if clash.row
        else _("But no code has that and all else that you know."),
    }[clash.fault]
    codes = [say.code(code) for code in clash.examples]
    values = {"rows": all_of(others), "codes": all_of(codes), "code": all_of(codes[:1])}
    return fill(text, **values, **clash._asdict(), peg=say.peg(clash.colour))
