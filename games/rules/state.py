"""A game at one moment, as an immutable value."""

from dataclasses import dataclass, field
from enum import StrEnum

from games.rules.codes import Code, Row
from games.rules.ruleset import Rules
from games.rules.scoring import Feedback, Pin, Score

SECRET_ROW = 0


class Phase(StrEnum):
    PLACING = "placing"  # two players: the codemaker places the secret
    HANDOVER = "handover"  # two players: the device goes to the codebreaker
    GUESSING = "guessing"
    SCORING = "scoring"  # two players: the codemaker answers a guess
    OVER = "over"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave_up"
    ABANDONED = "abandoned"  # a new game was started over it; counts as lost
    UNPLAYED = "unplayed"  # the same before any guess or help; counts as nothing


@dataclass(frozen=True, slots=True)
class DraftRow:
    """What is not confirmed yet: the row, the colours locked for later rows, a hint's pins.

    The stamp grows with each placement, so that a late one can be told from a new one. It is 0
    in a row that nobody has touched, so pins with that stamp are an answer that was taken back.
    """

    pegs: Row
    locked: Row
    stamp: int = 0
    pins: tuple[Pin, ...] = ()


@dataclass(frozen=True, slots=True)
class Turn:
    """A guess and the pins that answer it."""

    guess: Code
    pins: tuple[Pin, ...]
    by_person: bool = False

    @property
    def score(self) -> Score:
        return Score.of(self.pins)

    def feedback(self, rules: Rules) -> Feedback:
        return self.pins if rules.aligned else self.score


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    # Empty until it is placed. Neither is printed, so that no log or traceback shows a secret.
    secret: Code = field(repr=False)
    draft: DraftRow = field(repr=False)
    turns: tuple[Turn, ...] = ()
    unscored: Code | None = None  # the guess that waits for the codemaker's hint
    # Answers that the code shown to the computer has undone. They return if that code is changed.
    undone: tuple[Turn, ...] = ()
    two_players: bool = False
    computer_guesses: bool = False
    shield_can_open: bool = True  # before the end
    allows_coach: bool = True
    phase: Phase = Phase.GUESSING
    outcome: Outcome | None = None
    shield_open: bool = False
    helped: bool = False  # by the coach, or by a look behind the shield
    coached: bool = False
    codebreaker_looked: bool = False  # the shield was opened on the codebreaker's turn

    @property
    def row(self) -> int:
        """The number of the row that is being filled or scored."""
        return SECRET_ROW if self.phase is Phase.PLACING else len(self.turns) + 1

    @property
    def guesses(self) -> tuple[Code, ...]:
        scored = tuple(turn.guess for turn in self.turns)
        return (*scored, self.unscored) if self.unscored else scored

    @property
    def has_rows_to_lose(self) -> bool:
        return not self.over and bool(self.turns if self.computer_guesses else self.guesses)

    @property
    def in_progress(self) -> bool:
        """Whether starting over would count against the player."""
        return self.has_rows_to_lose or (self.helped and not self.over)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER
