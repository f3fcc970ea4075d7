"""Why a guess could not have been the secret, in a way that one earlier row shows by itself."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from games.rules.codes import Code
from games.rules.ruleset import Rules
from games.rules.scoring import Pin, align, fits
from games.rules.state import Turn


class StepReason(IntEnum):
    """The easiest to see comes first."""

    SAME_ROW = 1
    COLOUR_EARNED_NO_PIN = 2
    COLOUR_NOT_IN_A_FULL_ROW = 3  # every peg of that row earned a pin
    HOLE_EARNED_NO_BLACK = 4
    REPEATS = 5  # which the rules do not let the secret do
    OTHER_PINS = 6


class Misfit(NamedTuple):
    reason: StepReason
    row: int = 0  # the earlier row, from 1
    hole: int = 0  # of the guess, from 1
    peg: int = 0
    would_earn: tuple[Pin, ...] = ()  # that row, had the guess been the secret


def misfit(rules: Rules, guess: Code, earlier: Sequence[Turn]) -> Misfit | None:
    """None if the guess fits all that was known."""
    found = [
        one
        for row, turn in enumerate(earlier, start=1)
        if not fits(guess, turn.guess, turn.feedback(rules))
        for one in _against(rules, guess, turn, row)
    ]
    if not rules.repeats and len(set(guess)) < len(guess):
        found.append(Misfit(StepReason.REPEATS))
    easiest = min(found, default=None)
    if easiest and easiest.reason is StepReason.OTHER_PINS:
        return easiest._replace(would_earn=align(guess, earlier[easiest.row - 1].guess))
    return easiest


def _against(rules: Rules, guess: Code, turn: Turn, row: int) -> Iterator[Misfit]:
    yield Misfit(StepReason.OTHER_PINS, row)
    if guess == turn.guess:
        yield Misfit(StepReason.SAME_ROW, row)
    of_colour = of_hole = set(turn.pins)  # Pins that lie anywhere may each belong to any peg.
    for hole, peg in enumerate(guess):
        if rules.aligned:
            pairs = zip(turn.pins, turn.guess, strict=True)
            of_colour, of_hole = {pin for pin, other in pairs if other == peg}, {turn.pins[hole]}
        if peg in turn.guess and of_colour == {Pin.NONE}:
            yield Misfit(StepReason.COLOUR_EARNED_NO_PIN, row, hole + 1, peg)
        elif peg not in turn.guess and Pin.NONE not in turn.pins:
            yield Misfit(StepReason.COLOUR_NOT_IN_A_FULL_ROW, row, hole + 1, peg)
        elif peg == turn.guess[hole] and Pin.BLACK not in of_hole:
            yield Misfit(StepReason.HOLE_EARNED_NO_BLACK, row, hole + 1, peg)
