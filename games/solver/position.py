"""What is known after some rows: the codes that still fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeAlias

import numpy as np

from games.rules import Code, Row, Rules, Score, errors
from games.rules.scoring import Feedback, read_pins, realign
from games.solver import aligned, book, search
from games.solver.packed import BLOCK, Array, Codes, answer_of, answers, every_code, fitting, parts

Hint: TypeAlias = Sequence[int] | Sequence[str]  # (black, white), or aligned pins such as "b.w."
History: TypeAlias = Iterable[tuple[Sequence[int], Hint]]  # (guess, hint)


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    left: Codes
    rows: tuple[tuple[tuple[int, ...], int], ...] = ()  # symbols, and the number of the answer

    @classmethod
    def opening(cls, rules: Rules) -> Self:
        return cls(rules, every_code(*_board(rules)))

    @classmethod
    def of(cls, rules: Rules, history: History) -> "Position":
        position: Position = cls.opening(rules)
        for guess, hint in history:
            position = position.after(guess, hint)
        return position

    @classmethod
    def checked(cls, rules: Rules, history: History) -> "Position":
        """Raises `NoCodeFits`, with the row, if the hints contradict."""
        position: Position = cls.opening(rules)
        for row, (guess, hint) in enumerate(history, start=1):
            position = position.after(guess, hint)
            if not len(position.left):
                raise errors.NoCodeFits(row=row)
        return position

    @property
    def is_last_row(self) -> bool:
        return len(self.rows) + 1 == self.rules.last_row

    def after(self, guess: Sequence[int], hint: Hint) -> "Position":
        symbols, feedback = self._symbols(guess), read_hint(guess, hint)
        if isinstance(feedback, Score):
            answer = answer_of(*feedback)
            left = fitting(self.left, Codes.of([symbols]), answer)
        else:
            answer = answer_of(*Score.of(feedback))
            left = aligned.fitting(self.left, Codes.of([symbols]), feedback)
        return Position(self.rules, left, (*self.rows, (symbols, answer)))

    def with_pegs(self, row: Row) -> "Position":
        """Only the codes that have all these pegs. An open hole fits any colour."""
        codes = self.left
        for hole, peg in enumerate(row):
            if peg is not None:
                codes = codes[codes.hole(hole) == self.rules.palette.index(peg)]
        return Position(self.rules, codes, self.rows)

    def parts(self, guess: Code) -> Array:
        """How many of the codes that are left would give each answer. All black is the last."""
        split = aligned.parts if self.rules.aligned else parts
        sizes: Array = split(Codes.of([self._symbols(guess)]), self.left)[0]
        return sizes

    def code_giving(self, guess: Code, answer: int) -> Code:
        """The first of the codes in that one of `parts`."""
        answer_to = aligned.answers if self.rules.aligned else answers
        packed = Codes.of([self._symbols(guess)])
        found = (block[answer_to(packed, block)[0] == answer] for block in self.left.blocks(BLOCK))
        return self.code_of(next(filter(len, found)).first())

    def codes(self, most: int) -> list[Code]:
        return list(map(self.code_of, self.left[:most].symbols().tolist()))

    def possible_colours(self) -> tuple[tuple[int, ...], ...]:
        """For each hole."""
        palette = self.rules.palette
        seen = np.zeros((self.rules.pegs, len(palette)), bool)
        # An even spread usually shows every colour, where there is a great deal to go through.
        for block in (self.left.sample(1000), *self.left.blocks(BLOCK)):
            for hole in np.flatnonzero(~seen.all(axis=1)).tolist():
                seen[hole, block.hole(hole)] = True
        return tuple(self.code_of(np.flatnonzero(row).tolist()) for row in seen)

    def suggestion(self) -> Code:
        return self.code_of(self._best_symbols())

    def code_of(self, symbols: Sequence[int]) -> Code:
        palette = self.rules.palette
        return tuple(palette[symbol] for symbol in symbols)

    def _best_symbols(self) -> tuple[int, ...]:
        rules, board = self.rules, _board(self.rules)
        if self.is_last_row:  # Nothing that it could tell would be of use any more.
            return self.left.first()
        if rules.aligned:
            return aligned.best_guess(self.left, len(rules.palette), strict=rules.strict).first()
        if symbols := book.look_up(book.Book(*board, rules.strict), self.rows):
            return symbols
        if not self.rows:
            return _opening(*board)
        return search.best_guess(self.left, len(rules.palette), strict=rules.strict).first()

    def _symbols(self, guess: Sequence[int]) -> tuple[int, ...]:
        palette = self.rules.palette
        if len(guess) != self.rules.pegs:
            raise errors.WrongLength(pegs=self.rules.pegs, given=len(guess))
        for hole, peg in enumerate(guess, start=1):
            if peg not in palette:
                raise errors.NotInPalette(hole=hole)
        return tuple(map(palette.index, guess))


def fitting_code(rules: Rules, history: History, share: float) -> Code:
    """The code that lies this share of the way, from 0 to under 1, through those that fit."""
    position = Position.of(rules, history)
    place = int(share * len(position.left))
    return position.code_of(position.left[place : place + 1].first())


def read_hint(guess: Sequence[int], hint: Hint) -> Feedback:
    counts = [part for part in hint if not isinstance(part, str)]
    if not counts:
        if len(hint) != len(guess):
            raise errors.WrongLength(pegs=len(guess), given=len(hint))
        return realign(guess, read_pins("".join(map(str, hint)), gaps=True))
    if min(counts) < 0 or sum(counts) > len(guess):
        raise errors.TooManyPins(holes=len(guess))
    return Score(*counts)


def _board(rules: Rules) -> tuple[int, int, bool]:
    return rules.pegs, len(rules.palette), rules.repeats


@lru_cache(maxsize=128)
def _opening(pegs: int, symbols: int, repeats: bool) -> tuple[int, ...]:
    return search.best_opening(every_code(pegs, symbols, repeats), symbols).first()
