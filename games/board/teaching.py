"""Sentences that teach: what a hint means, why a row could not fit, and which row did most."""

from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.phrases import all_of, fill
from games.board.wording import PegNames
from games.rules import Pin, Rules, Score
from games.rules.misfits import Misfit, StepReason, misfit
from games.rules.state import Turn


class Meaning(NamedTuple):
    pins: tuple[Pin, ...]
    text: str


def hint_in_words(colours: Sequence[str], pins: Sequence[Pin], rules: Rules) -> list[Meaning]:
    """`colours` are the names of the row's pegs."""
    score = Score.of(pins)
    if not (score.black or score.white):
        return [Meaning((), _("No pins: none of these colours is in the code."))]
    if rules.aligned:
        return _aligned_hint_in_words(colours, pins)
    # They count pegs, since two pegs that earn a pin may be of one colour.
    black = ngettext(
        "%(count)d black: %(count)d peg is in the right hole.",
        "%(count)d black: %(count)d pegs are in the right holes.",
        score.black,
    )
    white = ngettext(
        "%(count)d white: %(count)d peg belongs in another hole.",
        "%(count)d white: %(count)d pegs belong in other holes.",
        score.white,
    )
    meanings = [
        Meaning((pin,) * count, text % {"count": count})
        for pin, count, text in ((Pin.BLACK, score.black, black), (Pin.WHITE, score.white, white))
        if count
    ]
    if rules.pegs in score:  # All of them, so there is no which.
        return meanings
    return [*meanings, Meaning((), _("The pins don’t say which."))]


def _aligned_hint_in_words(colours: Sequence[str], pins: Sequence[Pin]) -> list[Meaning]:
    row = list(zip(colours, pins, strict=True))

    def named(hole: int, colour: str) -> str:
        """With its hole, if another peg of that colour fared otherwise."""
        if len({pin for other, pin in row if other == colour}) == 1:
            return colour
        return _("%(peg)s in hole %(hole)s") % {"peg": colour, "hole": hole}

    meanings = []
    for pin, text in (
        (Pin.BLACK, _("Right colour, right hole: %(pegs)s.")),
        (Pin.WHITE, _("Right colour, wrong hole: %(pegs)s.")),
    ):
        if earned := [named(hole, peg) for hole, (peg, its) in enumerate(row, 1) if its is pin]:
            meanings.append(Meaning((pin,) * len(earned), fill(text, pegs=all_of(earned))))
    return [*meanings, Meaning((), _("Each pin sits by the peg that earned it."))]


def misfits(rules: Rules, turns: Sequence[Turn]) -> list[Misfit | None]:
    return [misfit(rules, turn.guess, turns[:row]) for row, turn in enumerate(turns)]


def why_not(found: Misfit, rules: Rules, turns: Sequence[Turn]) -> str:
    """For a misfit that no one peg is to blame for. Those go against a step, which is named."""
    if rules.aligned and found.reason is StepReason.OTHER_PINS:
        return _first_other_pin(found, turns[found.row - 1])
    text = {
        StepReason.SAME_ROW: _("It is the same as row %(row)d."),
        StepReason.REPEATS: _("It repeats a colour, and this code does not."),
        StepReason.OTHER_PINS: _(
            "If it were the code, row %(row)d would have got “%(would)s”, not “%(did)s”."
        ),
    }[found.reason]
    return text % {
        "row": found.row,
        "would": wording.hint(Score.of(found.would_earn)),
        "did": wording.hint(turns[found.row - 1].score),
    }


def _first_other_pin(found: Misfit, turn: Turn) -> str:
    """It is never black: then that peg would be to blame."""
    pins = enumerate(zip(found.would_earn, turn.pins, strict=True), start=1)
    hole, pin = next((hole, would) for hole, (would, did) in pins if would is not did)
    text = {
        Pin.WHITE: _("If it were the code, row %(row)d would have a white pin at hole %(hole)d."),
        Pin.NONE: _("If it were the code, row %(row)d would have no pin at hole %(hole)d."),
    }[pin]
    return text % {"row": found.row, "hole": hole}


def one_thing_to_learn(
    rules: Rules, turns: Sequence[Turn], names: PegNames, *, among: Container[int]
) -> str:
    """The slip that is easiest to see in those rows. Empty if each could have been the secret."""
    numbered = enumerate(misfits(rules, turns), start=1)
    slips = [(found, row) for row, found in numbered if found and row in among]
    if not slips:
        return ""
    found, row = min(slips, key=lambda slip: (slip[0].reason, slip[1]))
    if found.reason is StepReason.OTHER_PINS:
        found, row = slips[-1]  # An early row may have been meant to try new colours.
        text = _("Row %(later)d did not fit the pins of row %(row)d. Look back before you confirm.")
        return text % {"row": found.row, "later": row}
    return slip_in_words(found, row, rules, turns, names)


def rows_with_no_excuse(rules: Rules, turns: Sequence[Turn]) -> set[int]:
    """The last row, and any that repeats a guess. Only the solver can judge another misfit."""
    guesses = [turn.guess for turn in turns]
    again = {row for row, guess in enumerate(guesses, start=1) if guess in guesses[: row - 1]}
    return {*again, rules.last_row}


def slip_in_words(
    found: Misfit, row: int, rules: Rules, turns: Sequence[Turn], names: PegNames
) -> str:
    values = {"row": found.row, "later": row, "peg": names.peg(found.peg), "hole": found.hole}
    if found.reason is StepReason.SAME_ROW:
        return _("Row %(later)d was row %(row)d again, so it told you nothing new.") % values
    if found.reason is StepReason.HOLE_EARNED_NO_BLACK:
        text = _("Row %(row)d had ruled out %(peg)s in hole %(hole)d, but row %(later)d tried it.")
        return text % values
    if found.hole:
        return _("Row %(row)d had ruled out %(peg)s, but row %(later)d used it.") % values
    start = _("Row %(later)d could not be the code.") % values
    return f"{start} {why_not(found, rules, turns)}"


def row_that_did_most(codes: Sequence[int], *, first_row: int = 1) -> str:
    """`codes` are those that fitted before each row, from `first_row` on."""
    steps = [(row, *pair) for row, pair in enumerate(pairwise(codes), start=first_row)]
    if not steps:
        return _("The chance of that was 1 in %(codes)s.") % {"codes": wording.number(codes[0])}
    row, before, after = max(steps, key=lambda step: step[1] / step[2])
    text = _("Row %(row)d did the most: %(before)s codes down to %(after)s.")
    return text % {"row": row, "before": wording.number(before), "after": wording.number(after)}
