"""What each guess of a game was worth. docs/coach.md defines skill and luck."""

from typing import NamedTuple

import numpy as np

from games.rules import Code, Rules
from games.rules.scoring import fits
from games.solver.packed import Array
from games.solver.position import History, Position, read_hint


class Reviewed(NamedTuple):
    before: int
    after: int
    skill: int
    luck: int
    suggestion: Code


def review(rules: Rules, history: History) -> list[Reviewed]:
    position, rows = Position.opening(rules), []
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
            )
        )
        position = following
    return rows


def narrowing(rules: Rules, history: History) -> list[int]:
    """How many codes fitted at the start, and after each row."""
    position = Position.opening(rules)
    counts = [len(position.left)]
    for guess, hint in history:
        position = position.after(guess, hint)
        counts.append(len(position.left))
    return counts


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
