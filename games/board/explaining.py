"""A step in words to check against the board: what was known, a row, and what follows."""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.phrases import Phrases, all_of, any_of, fill, sentences, times
from games.board.reason_texts import pins_of_a_row_text, reason_text
from games.board.supposition_texts import link_text, what_goes_wrong
from games.board.wording import PegNames
from games.rules.steps import Clash, Explained, Fact, Step

MOST_RECALLED = 3  # clauses. For more, the player is sent to the marks on the board


def in_words(step: Step, names: PegNames) -> SafeString:
    say = Phrases(names)
    if step.clash:
        parts = _supposition(step, step.clash, say)
    else:
        reason = fill(reason_text(step), **_values(step, say))
        parts = [_recalled(step.given, say), _pins_left_out(step), reason]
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


def _pins_left_out(step: Step) -> str:
    pins = [
        fill(pins_of_a_row_text(step.reason, number), number=number, row=row)
        for row, number in sorted(zip(step.rows, step.pins_explained, strict=False))
        if number
    ]
    return fill(_("Leave out what this explains: %(pins)s."), pins=all_of(pins)) if pins else ""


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


def _supposition(step: Step, clash: Clash, say: Phrases) -> list[str]:
    return [
        *(_link(link, say) for link in step.chain),
        what_goes_wrong(step, clash, say),
        fill(_("So %(result)s."), result=say.statement(step.results)),
    ]


def _link(link: Step, say: Phrases) -> SafeString:
    return sentences(fill(link_text(link), **_values(link, say)), _settled(link.settles, say))
