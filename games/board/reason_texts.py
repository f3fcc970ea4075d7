"""The sentence for each named reason, with blanks that `explaining` fills."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.steps import Step, StepReason


def reason_text(step: Step) -> str:
    texts = _by_itself(step) | _with_what_is_known(step) | _by_several_rows(step)
    return texts[step.reason]


def pins_of_a_row_text(reason: StepReason, number: int) -> str:
    if reason in (StepReason.MORE_BLACKS, StepReason.AS_MANY_BLACKS, StepReason.BLACKS_ADD_UP):
        return ngettext(
            "%(number)s black pin of row %(row)s", "%(number)s black pins of row %(row)s", number
        )
    return ngettext("%(number)s pin of row %(row)s", "%(number)s pins of row %(row)s", number)


def _by_itself(step: Step) -> dict[StepReason, str]:
    own_pins = ngettext(
        "Row %(row)s has %(peg)s %(times)s, and %(number)s pin by it. So %(result)s.",
        "Row %(row)s has %(peg)s %(times)s, and %(number)s pins by it. So %(result)s.",
        step.number,
    )
    nowhere_else = ngettext(
        "You know that %(peg)s is in the code. It cannot be in hole %(other_holes)s, so "
        "%(result)s.",
        "You know that %(peg)s is in the code %(times)s. It cannot be in hole %(other_holes)s, so "
        "%(result)s.",
        len(step.pegs),
    )
    return {
        StepReason.NO_PINS: _("Row %(row)s earned no pin, so %(result)s."),
        StepReason.ALL_PINS: _(
            "Every peg of row %(row)s earned a pin, so the code has just those pegs, in some order."
        ),
        StepReason.NO_BLACK: _(
            "Row %(row)s has no black pin, so none of its pegs is in the right hole."
        ),
        StepReason.BLACK_BY_THE_PEG: _(
            "In row %(row)s, only the pegs with a black pin are in the right holes. So %(result)s."
        ),
        StepReason.PINS_BY_THE_PEGS: (
            own_pins if step.number else _("In row %(row)s, %(peg)s got no pin. So %(result)s.")
        ),
        StepReason.CODE_IS_FULL: _(
            "You have found all the code’s pegs: %(pegs)s. So it has no others."
        ),
        StepReason.NOWHERE_ELSE: nowhere_else,
        StepReason.ALL_PLACED: _("So no other hole is %(peg)s."),
        StepReason.FILLS_THE_REST: _(
            "Apart from %(peg)s, the code can have no more than %(pegs)s. That does not fill it, "
            "so %(result)s."
        ),
        StepReason.HOLES_ARE_TAKEN: _(
            "The code still needs %(colours)s, and they fit only holes %(holes)s. That fills those "
            "holes, so they have no other colour."
        ),
    }


def _with_what_is_known(step: Step) -> dict[StepReason, str]:
    number, is_alone = step.number, step.number == step.results[0].copies
    lacks = ngettext(
        "One peg of row %(row)s earned no pin, so the code has one peg that this row lacks.",
        "%(number)s pegs of row %(row)s earned no pin, so the code has %(number)s pegs that this "
        "row lacks.",
        number,
    )
    known = _("That is %(pegs)s, so %(result)s.")
    limited = _("So %(result)s.")
    needed = _("Only %(peg)s is left for that, so %(result)s.")
    if step.pegs:
        needed = _("Without %(peg)s, only %(pegs)s would be left for that. So %(result)s.")
    return {
        StepReason.ONLY_THESE: ngettext(
            "Only %(pegs)s can have earned the pin of row %(row)s, so %(result)s.",
            "Only %(pegs)s can have earned the %(number)s pins of row %(row)s, so %(result)s.",
            number,
        ),
        StepReason.ONLY_THESE_BLACK: ngettext(
            "Only %(pegs)s can have earned the black pin of row %(row)s, so it is right.",
            "Only %(pegs)s can have earned the %(number)s black pins of row %(row)s, so they are "
            "right.",
            number,
        ),
        StepReason.ALREADY_EXPLAINED: ngettext(
            "That explains the only pin of row %(row)s, so %(result)s.",
            "That explains the %(number)s pins of row %(row)s, so %(result)s.",
            number,
        ),
        StepReason.BLACKS_EXPLAINED: ngettext(
            "That explains the only black pin of row %(row)s, so its other pegs are in wrong "
            "holes.",
            "That explains the %(number)s black pins of row %(row)s, so its other pegs are in "
            "wrong holes.",
            number,
        ),
        StepReason.NO_WHITE: _("Row %(row)s has no white pin for %(peg)s, so %(result)s."),
        StepReason.WHITES_EXPLAINED: ngettext(
            "So the white pin of row %(row)s is for %(colours)s. There is no other, so %(result)s.",
            "So the %(number)s white pins of row %(row)s are for %(pegs)s. There are no others, so "
            "%(result)s.",
            number,
        ),
        StepReason.COLOUR_NEEDED: ngettext(
            "Only %(peg)s can have earned the pin of row %(row)s, so %(result)s.",
            "Only %(peg)s can have earned the %(number)s pins of row %(row)s, so %(result)s.",
            number,
        )
        if is_alone
        else _(
            "Row %(row)s earned %(number)s pins, and without %(peg)s it could earn only %(rest)s. "
            "So %(result)s."
        ),
        StepReason.TOO_FEW_PINS: ngettext(
            "Row %(row)s has %(peg)s %(times)s, but at most %(number)s pin for it. So %(result)s.",
            "Row %(row)s has %(peg)s %(times)s, but at most %(number)s pins for it. So %(result)s.",
            number,
        ),
        StepReason.MISSING_PEGS_KNOWN: f"{lacks} {known}",
        StepReason.MISSING_PEGS_NEED: f"{lacks} {needed}",
        StepReason.MISSING_PEGS_LIMIT: f"{lacks} {limited}",
    }


def _by_several_rows(step: Step) -> dict[StepReason, str]:
    number, is_one_hole = step.number, len({peg.hole for peg in step.pegs}) < len(step.pegs)
    return {
        StepReason.MORE_BLACKS: ngettext(
            "Row %(row)s has %(number)s more black pin than row %(other)s. Where they differ, only "
            "%(pegs)s can have earned it. So %(result)s.",
            "Row %(row)s has %(number)s more black pins than row %(other)s. Where they differ, "
            "only %(pegs)s can have earned them. So %(result)s.",
            number,
        ),
        StepReason.AS_MANY_BLACKS: _(
            "Rows %(rows)s have equally many black pins, and only hole %(holes)s could set them "
            "apart. So %(result)s."
        )
        if is_one_hole
        else _(
            "Rows %(rows)s have equally many black pins, and every peg that may be right in row "
            "%(row)s is in row %(other)s too. That leaves none for the other pegs of row "
            "%(other)s, so %(result)s."
        ),
        StepReason.MORE_PINS: ngettext(
            "Row %(row)s has %(number)s more pin than row %(other)s. Of the pegs that row "
            "%(other)s lacks, only %(pegs)s can have earned it. So %(result)s.",
            "Row %(row)s has %(number)s more pins than row %(other)s. Of the pegs that row "
            "%(other)s lacks, only %(pegs)s can have earned them. So %(result)s.",
            number,
        ),
        StepReason.AS_MANY_PINS: _(
            "Rows %(rows)s have equally many pins, and every peg that may have earned one in row "
            "%(row)s is in row %(other)s too. That leaves none for %(pegs)s, so %(result)s."
        ),
        StepReason.PINS_ADD_UP: _(
            "Rows %(rows)s have %(number)s pins between them, each for a different peg. That makes "
            "up the whole code, so %(result)s."
        ),
        StepReason.BLACKS_ADD_UP: _(
            "Rows %(rows)s have %(number)s black pins between them, each for a different peg, in "
            "holes %(holes)s. So each of those holes has its colour from one of those rows."
        ),
    }
