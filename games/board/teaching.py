"""Sentences that teach: what a hint means, why a row could not fit, and which row did most."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import wording
from games.board.phrases import all_of, fill
from games.board.wording import PegNames
from games.rules import Pin, Rules, Score
from games.rules.misfits import Misfit, Reason, misfit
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
    if score.black == 1:
        black = _("1 black: one of these colours is in the right hole.")
    else:
        black = _("%(count)d black: %(some)s of these colours are in the right holes.")
    if score.white == 1:
        white = _("1 white: one of these colours is in the code, but in another hole.")
    else:
        white = _("%(count)d white: %(some)s of these colours are in the code, but in other holes.")
    meanings = [
        Meaning((pin,) * count, text % {"count": count, "some": _in_letters(count)})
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


def _in_letters(count: int) -> str:
    return {
        2: pgettext("so many colours", "two"),
        3: pgettext("so many colours", "three"),
        4: pgettext("so many colours", "four"),
        5: pgettext("so many colours", "five"),
        6: pgettext("so many colours", "six"),
    }.get(count, "")


def misfits(rules: Rules, turns: Sequence[Turn]) -> list[Misfit | None]:
    return [misfit(rules, turn.guess, turns[:row]) for row, turn in enumerate(turns)]


def why_not(found: Misfit, rules: Rules, turns: Sequence[Turn]) -> str:
    """For a misfit that no one peg is to blame for. Those go against a step, which is named."""
    if rules.aligned and found.reason is Reason.OTHER_PINS:
        return _first_other_pin(found, turns[found.row - 1])
    text = {
        Reason.SAME_ROW: _("It is the same as row %(row)d."),
        Reason.REPEATS: _("It repeats a colour, and this code does not."),
        Reason.OTHER_PINS: _(
            "If it were the code, row %(row)d would have got “%(would)s”, not “%(did)s”."
        ),
    }[found.reason]
    return text % {
        "row": found.row,
        "would": wording.hint(Score.of(found.would_earn)),
        "did": wording.hint(turns[found.row - 1].score),
    }


def _first_other_pin(found: Misfit, turn: Turn) -> str:
    pins = enumerate(zip(found.would_earn, turn.pins, strict=True), start=1)
    hole, pin = next((hole, would) for hole, (would, did) in pins if would is not did)
    text = {
        Pin.BLACK: _("If it were the code, row %(row)d would have a black pin at hole %(hole)d."),
        Pin.WHITE: _("If it were the code, row %(row)d would have a white pin at hole %(hole)d."),
        Pin.NONE: _("If it were the code, row %(row)d would have no pin at hole %(hole)d."),
    }[pin]
    return text % {"row": found.row, "hole": hole}


def one_thing_to_learn(rules: Rules, turns: Sequence[Turn], names: PegNames) -> str:
    """The slip that is easiest to see. Empty if every row could have been the secret."""
    slips = [(found, row) for row, found in enumerate(misfits(rules, turns), start=1) if found]
    if not slips:
        return ""
    found, row = min(slips, key=lambda slip: (slip[0].reason, slip[1]))
    if found.reason is Reason.OTHER_PINS:
        found, row = slips[-1]  # An early row may have been meant to try new colours.
        text = _("Row %(later)d did not fit the pins of row %(row)d. Look back before you confirm.")
        return text % {"row": found.row, "later": row}
    return slip_in_words(found, row, rules, turns, names)


def slip_in_words(
    found: Misfit, row: int, rules: Rules, turns: Sequence[Turn], names: PegNames
) -> str:
    values = {"row": found.row, "later": row, "peg": names.peg(found.peg), "hole": found.hole}
    if found.reason is Reason.SAME_ROW:
        return _("Row %(later)d was row %(row)d again. Each new row can tell you more.") % values
    if found.reason is Reason.HOLE_EARNED_NO_BLACK:
        text = _("Row %(row)d had ruled out %(peg)s in hole %(hole)d, but row %(later)d tried it.")
        return text % values
    if found.hole:
        return _("Row %(row)d had ruled out %(peg)s, but row %(later)d used it.") % values
    start = _("Row %(later)d could not be the code.") % values
    return f"{start} {why_not(found, rules, turns)}"


def row_that_did_most(codes: Sequence[int]) -> str:
    """`codes` are those that fitted at the start, and after each row that did not win."""
    steps = [(row, *pair) for row, pair in enumerate(pairwise(codes), start=1)]
    if not steps:
        return _("The chance of that was 1 in %(codes)s.") % {"codes": wording.number(codes[0])}
    row, before, after = max(steps, key=lambda step: step[1] / step[2])
    text = _("Row %(row)d did the most: %(before)s codes down to %(after)s.")
    return text % {"row": row, "before": wording.number(before), "after": wording.number(after)}
