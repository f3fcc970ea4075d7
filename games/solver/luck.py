"""Rows without luck: the rows that a game took, less the luck of each hint."""

import numpy as np

from games.rules import Rules, errors
from games.rules.luck import coachs_average
from games.rules.scoring import fits
from games.solver.packed import Array
from games.solver.position import History, Position, read_hint


def rows_without_luck(rules: Rules, history: History) -> float:
    """For a finished game. One that was not solved starts from the board's rows + 1."""
    position, luck, rows = Position.opening(rules), 0.0, rules.rows + 1
    for row, (guess, hint) in enumerate(history, start=1):
        following, sizes = position.after(guess, hint), position.parts(tuple(guess))
        if not len(following.left):
            raise errors.NoCodeFits(row=row)
        luck -= rows_to_come(rules, sizes)
        if fits(guess, guess, read_hint(guess, hint)):
            rows = row
            break
        luck += float(rows_needed(rules, np.array(len(following.left))))
        position = following
    return rows - luck


def rows_to_come(rules: Rules, sizes: Array) -> float:
    """On average, after a guess with these parts. The last is all black, which needs none."""
    return float((sizes * rows_needed(rules, sizes))[:-1].sum() / sizes.sum())


def rows_needed(rules: Rules, codes: Array) -> Array:
    """1 for one code, 1.5 for two, and then in step with the logarithm."""
    logs = np.log([1, 2, len(rules.palette) ** rules.pegs])
    needed: Array = np.interp(np.log(np.maximum(codes, 1)), logs, [1, 1.5, coachs_average(rules)])
    return needed
