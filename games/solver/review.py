"""What each guess of a game was worth. docs/coach.md defines skill and luck."""

from typing import NamedTuple

import numpy as np

from games.rules import Code, Rules
from games.rules.scoring import Feedback, fits
from games.solver.packed import Array
from games.solver.position import History, Position, read_hint


class Reviewed(NamedTuple):
    before: int
    after: int
    skill: int
    luck: int
    suggestion: Code
    ruled_out_by: int | None  # the first row that the guess does not fit; 0 for the rules
    wrong_hole: int | None  # a hole, from 1, whose peg that row had ruled out there by itself


def review(rules: Rules, history: History) -> list[Reviewed]:
    position, rows = Position.opening(rules), []
    past: list[tuple[Code, Feedback]] = []
    seen = [position.colours_by_hole()]
    for guess, hint in ((tuple(guess), read_hint(guess, hint)) for guess, hint in history):
        suggestion, sizes = position.suggestion(), position.parts(guess)
        following = position.after(guess, hint)
        rows.append(
            Reviewed(
                len(position.left),
                len(following.left),
                _skill(position, sizes, position.parts(suggestion)),
                _luck(sizes, 0 if fits(guess, guess, hint) else len(following.left)),
                suggestion,
                *_fault(rules, guess, past, seen),
            )
        )
        position = following
        past.append((guess, hint))
        seen.append(position.colours_by_hole())
    return rows


def _skill(position: Position, sizes: Array, coachs: Array) -> int:
    def worth(sizes: Array) -> float:
        chance_to_win = float(sizes[-1] / sizes.sum())
        return chance_to_win if position.is_last_row else chance_to_win + _information(sizes)

    return min(100, round(100 * worth(sizes) / worth(coachs)))


def _information(sizes: Array) -> float:
    shares = sizes[sizes > 0] / sizes.sum()
    return float(-(shares * np.log2(shares)).sum())


def _luck(sizes: Array, left: int) -> int:
    to_find = np.append(sizes[:-1], 0)  # A win leaves nothing to find.
    worse, alike = sizes[to_find > left].sum(), sizes[to_find == left].sum()
    return round(100 * float(worse + alike / 2) / float(sizes.sum()))


def _fault(
    rules: Rules, guess: Code, past: list[tuple[Code, Feedback]], seen: list[list[set[int]]]
) -> tuple[int | None, int | None]:
    for row, holes in enumerate(seen):
        for hole, (peg, colours) in enumerate(zip(guess, holes, strict=True), start=1):
            if peg not in colours:
                return row, hole
    for row, (earlier, hint) in enumerate(past, start=1):
        if not fits(guess, earlier, hint):
            return row, None
    return (None if rules.repeats or len(set(guess)) == len(guess) else 0), None
