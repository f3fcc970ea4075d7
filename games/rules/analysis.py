"""The analysis board as a value: rows that someone has set up, with no secret behind them."""

from dataclasses import dataclass, replace
from typing import Self

from games.rules import errors
from games.rules.codes import Row, as_code, open_row
from games.rules.ruleset import Rules
from games.rules.scoring import Pin, Score, realign
from games.rules.state import Turn

MOST_ROWS = 20


class TooManyRows(errors.IllegalMove):
    template = errors.gettext_noop("There can be at most %(rows)d rows.")


@dataclass(frozen=True, slots=True)
class Analysis:
    rules: Rules
    symbols: str  # that stand for the colours, or "" for the player's own marks
    turns: tuple[Turn, ...]
    # The row that is being placed: one of the turns, which it will replace, or the next.
    row: int
    pegs: Row
    locked: Row
    pins: tuple[Pin, ...] | None = None  # once its pegs are confirmed

    @classmethod
    def of(cls, rules: Rules, symbols: str = "", turns: tuple[Turn, ...] = ()) -> Self:
        return cls(rules, symbols, turns, len(turns) + 1, open_row(rules), open_row(rules))

    @property
    def changes_a_row(self) -> bool:
        return self.row <= len(self.turns)

    def with_turns(self, turns: tuple[Turn, ...]) -> Self:
        return replace(self, turns=turns, row=len(turns) + 1, pegs=self.locked, pins=None)

    def changing(self, row: int) -> Self:
        return replace(self, row=row, pegs=self.turns[row - 1].guess, pins=None)

    def without(self, row: int) -> Self:
        return self.with_turns((*self.turns[: row - 1], *self.turns[row:]))

    def confirmed(self) -> Self:
        """First the row's pegs, and then its pins."""
        if self.row > MOST_ROWS:
            raise TooManyRows(rows=MOST_ROWS)
        if self.pegs == open_row(self.rules):
            raise errors.RowUntouched(row=self.row)
        guess = as_code(self.pegs, self.rules)
        if self.pins is None:
            pins = self.turns[self.row - 1].pins if self.changes_a_row else ()
            placed = pins if self.rules.aligned else tuple(p for p in pins if p is not Pin.NONE)
            return replace(self, pegs=guess, pins=placed)
        if self.rules.aligned:
            turn = Turn(guess, realign(guess, self.pins))
        else:
            turn = Turn(guess, Score.of(self.pins).pins(holes=self.rules.pegs))
        return self.with_turns((*self.turns[: self.row - 1], turn, *self.turns[self.row :]))
