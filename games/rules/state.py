"""A game at one moment, as an immutable value."""

from dataclasses import dataclass, field
from enum import StrEnum

from games.rules.codes import Code, Row
from games.rules.ruleset import Rules
from games.rules.scoring import Pin, Score


class Phase(StrEnum):
    GUESSING = "guessing"
    OVER = "over"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave_up"
    ABANDONED = "abandoned"  # a new game was started over it; counts as lost
    UNPLAYED = "unplayed"  # the same before any guess; counts as nothing


@dataclass(frozen=True, slots=True)
class Hand:
    """The row being filled, and the colours that are pinned for the rows to come.

    The stamp grows with each placement, so that a late one can be told from a new one. It is 0
    in a row that nobody has touched.
    """

    pegs: Row
    pinned: Row
    stamp: int = 0


@dataclass(frozen=True, slots=True)
class Turn:
    """A guess and the pins that answer it."""

    guess: Code
    pins: tuple[Pin, ...]

    @property
    def score(self) -> Score:
        return Score.of(self.pins)


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    secret: Code = field(repr=False)  # so that no log or traceback shows it
    hand: Hand
    turns: tuple[Turn, ...] = ()
    phase: Phase = Phase.GUESSING
    outcome: Outcome | None = None
    shield_open: bool = False
    helped: bool = False

    @property
    def row(self) -> int:
        """The number of the row that is played next."""
        return len(self.turns) + 1

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER
