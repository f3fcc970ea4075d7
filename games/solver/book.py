"""Perfect play on the classic board of 4 pegs and 6 colours, from a stored book.

`python -m games.solver.book` makes book.json again. It is a tree: a guess, then for each answer
that leaves more than two codes, the next such node.
"""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from games.solver.packed import Array, answers, every_code, parts

Node: TypeAlias = dict[str, Any]

BOARD = (4, 6, True)  # pegs, symbols, repeats
FILE = Path(__file__).with_name("book.json")
GUESSES_TRIED = 20

# A guess finds at most one code and has 13 other answers, so of n codes at most 1 is found with
# one more row, 13 with two, 169 with three. That bounds the rows for a part of each size.
_FEWEST_ROWS = np.cumsum([0, 1, *[2] * 13, *[3] * 169, *[4] * 1113])
_MIX = np.array([pow(1297, power, 2**50 - 27) for power in range(15)])


def look_up(rows: Iterable[tuple[tuple[int, ...], int]]) -> tuple[int, ...] | None:
    """The book's guess after these guesses and answers, unless they have left the book."""
    node = _stored()
    for guess, answer in rows:
        if node["guess"] != _text(guess) or str(answer) not in node:
            return None
        node = node[str(answer)]
    return tuple(int(digit) - 1 for digit in node["guess"])


def make() -> Node:
    """Branch and bound, over the guesses with the most parts."""
    codes = every_code(*BOARD)
    table, all_black = answers(codes, codes), codes.all_black
    solved: dict[bytes, tuple[float, Node | None]] = {}

    def solve(left: Array, ceiling: float) -> tuple[float, Node | None]:
        """The fewest rows, summed over the codes left, and how; or no node if not under ceiling."""
        known, node = solved.get(left.tobytes(), (0, None))
        if node or known >= ceiling:
            return known, node
        sizes = parts(codes, codes[left])
        floors = _FEWEST_ROWS[sizes[:, :all_black]]
        bounds = len(left) + floors.sum(axis=1)
        # Guesses with parts of the same sizes are mostly mirror images of each other.
        _keys, kinds = np.unique(sizes @ _MIX, return_index=True)
        kinds = kinds[sizes[kinds].max(axis=1) < len(left)]
        order = np.lexsort((kinds, (sizes[kinds] ** 2).sum(axis=1), bounds[kinds]))

        fewest, best = ceiling, None
        for guess in kinds[order][:GUESSES_TRIED]:
            if bounds[guess] >= fewest:
                break
            total, got = bounds[guess], table[guess, left]
            tried: Node = {"guess": _text(codes[guess : guess + 1].first())}
            for answer in np.argsort(-floors[guess], kind="stable"):
                if total >= fewest or sizes[guess, answer] <= 2:
                    break
                total -= floors[guess, answer]
                rows, tried[str(answer)] = solve(left[got == answer], fewest - total)
                total += rows
            if total < fewest:
                fewest, best = total, tried
        solved[left.tobytes()] = fewest, best
        return fewest, best

    return solve(np.arange(len(codes)), math.inf)[1] or {}


@cache
def _stored() -> Node:
    node: Node = json.loads(FILE.read_text())
    return node


def _text(symbols: tuple[int, ...]) -> str:
    return "".join(str(symbol + 1) for symbol in symbols)


if __name__ == "__main__":
    FILE.write_text(json.dumps(make(), sort_keys=True, separators=(",", ":")) + "\n")
