"""What is known after some rows: the codes that still fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeAlias

import numpy as np

from games.rules import Code, Row, Rules, errors
from games.solver import book, search
from games.solver.packed import Array, Codes, answer_of, every_code, fitting, parts

History: TypeAlias = Iterable[tuple[Sequence[int], Sequence[int]]]  # (guess, (black, white))


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    left: Codes
    rows: tuple[tuple[tuple[int, ...], int], ...] = ()  # symbols, and the number of the answer

    @classmethod
    def opening(cls, rules: Rules) -> Self:
        return cls(rules, every_code(*_board(rules)))

    @property
    def is_last_row(self) -> bool:
        return len(self.rows) + 1 == self.rules.rows

    def after(self, guess: Sequence[int], hint: Sequence[int]) -> "Position":
        black, white = hint
        if min(black, white) < 0 or black + white > self.rules.pegs:
            raise errors.TooManyPins(holes=self.rules.pegs)
        symbols, answer = self._symbols(guess), answer_of(black, white)
        left = fitting(self.left, Codes.of([symbols]), answer)
        return Position(self.rules, left, (*self.rows, (symbols, answer)))

    def with_pegs(self, row: Row) -> "Position":
        """Only the codes that have all these pegs. An open hole fits any colour."""
        codes = self.left
        for hole, peg in enumerate(row):
            if peg is not None:
                codes = codes[codes.hole(hole) == self.rules.palette.index(peg)]
        return Position(self.rules, codes, self.rows)

    def colours_by_hole(self) -> list[set[int]]:
        """The colours that each hole may still hold."""
        palette, holes = self.rules.palette, range(self.rules.pegs)
        if not self.rows:
            return [set(palette) for _hole in holes]
        masks = [np.bitwise_or.reduce(np.uint16(1) << self.left.hole(hole)) for hole in holes]
        return [{peg for symbol, peg in enumerate(palette) if mask >> symbol & 1} for mask in masks]

    def parts(self, guess: Code) -> Array:
        """How many of the codes that are left would give each answer. All black is the last."""
        sizes: Array = parts(Codes.of([self._symbols(guess)]), self.left)[0]
        return sizes

    def suggestion(self) -> Code:
        if self.is_last_row:  # Nothing that it could tell would be of use any more.
            return tuple(self.rules.palette[symbol] for symbol in self.left.first())
        board = _board(self.rules)
        symbols = book.look_up(self.rows) if board == book.BOARD else None
        if symbols is None and self.rows:
            symbols = search.best_guess(self.left, len(self.rules.palette)).first()
        return tuple(self.rules.palette[symbol] for symbol in symbols or _opening(*board))

    def _symbols(self, guess: Sequence[int]) -> tuple[int, ...]:
        palette = self.rules.palette
        if len(guess) != self.rules.pegs:
            raise errors.WrongLength(pegs=self.rules.pegs, given=len(guess))
        for hole, peg in enumerate(guess, start=1):
            if peg not in palette:
                raise errors.NotInPalette(hole=hole)
        return tuple(map(palette.index, guess))


def _board(rules: Rules) -> tuple[int, int, bool]:
    return rules.pegs, len(rules.palette), rules.repeats


@lru_cache(maxsize=128)
def _opening(pegs: int, symbols: int, repeats: bool) -> tuple[int, ...]:
    return search.best_opening(every_code(pegs, symbols, repeats), symbols).first()
