"""Makes books, by branch and bound: `python -m games.solver.book_search [4x7 4x6-strict ...]`.

Only the most promising guesses are tried in each position, so the search proves no minimum.
"""

import json
import math
import sys

import numpy as np

from games.solver.book import BOOKS, Book, Node, as_text
from games.solver.packed import Array, answers, every_code, parts

GUESSES_TRIED = 20
STRICT_GUESSES_TRIED = 40


class Search:
    """Codes and guesses are numbers here: their places among all the rows that can be played."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.codes = every_code(book.pegs, book.symbols, True)
        self.answers = np.vstack([answers(some, self.codes) for some in self.codes.blocks(256)])
        self.fewest_rows = _fewest_rows(book.pegs, len(self.codes))
        self.mix = np.random.default_rng(0).integers(2**50, size=self.codes.all_black + 1)
        self.solved: dict[tuple[bytes, bytes], tuple[float, Node | None]] = {}

    def run(self) -> tuple[float, Node | None]:
        secrets = every_code(self.book.pegs, self.book.symbols, self.book.repeats)
        left = np.flatnonzero(np.isin(self.codes.lanes, secrets.lanes))
        return self._solve(left, np.arange(len(self.codes)), math.inf)

    def _solve(self, left: Array, allowed: Array, ceiling: float) -> tuple[float, Node | None]:
        """The fewest rows, summed over the codes left, and how; or no node if not under ceiling."""
        position = (left.tobytes(), allowed.tobytes() if self.book.strict else b"")
        known, node = self.solved.get(position, (0, None))
        if node or known >= ceiling:
            return known, node
        fewest, best = ceiling, None
        for guess, sizes in self._promising(left, allowed):
            floors = self.fewest_rows[sizes]
            total = len(left) + floors.sum()
            if total >= fewest:
                break
            got = self.answers[guess]
            tried: Node = {"guess": as_text(self.codes[guess : guess + 1].first())}
            for answer in np.argsort(-floors, kind="stable"):
                if total >= fewest or sizes[answer] <= 2:
                    break
                total -= floors[answer]
                still_allowed = allowed[got[allowed] == answer] if self.book.strict else allowed
                part = left[got[left] == answer]
                rows, tried[str(answer)] = self._solve(part, still_allowed, fewest - total)
                total += rows
            if total < fewest:
                fewest, best = total, tried
        self.solved[position] = fewest, best
        return fewest, best

    def _promising(self, left: Array, allowed: Array) -> list[tuple[int, Array]]:
        """Guesses, the lowest bound first, each with the sizes of its parts but for all black."""
        sizes = parts(self.codes[allowed], self.codes[left])
        # Guesses with parts of the same sizes are mostly mirror images of each other.
        _keys, kinds = np.unique(sizes @ self.mix, return_index=True)
        kinds = kinds[sizes[kinds].max(axis=1) < len(left)]
        bounds = self.fewest_rows[sizes[kinds, :-1]].sum(axis=1)
        order = np.lexsort((kinds, (sizes[kinds] ** 2).sum(axis=1), bounds))
        tried = STRICT_GUESSES_TRIED if self.book.strict else GUESSES_TRIED
        return [(allowed[kind], sizes[kind, :-1]) for kind in kinds[order][:tried]]


def _fewest_rows(pegs: int, most_codes: int) -> Array:
    """For each number of codes, a total of rows that no play can beat.

    A guess finds at most one code. With four pegs it has 13 other answers, so at most 13 codes are
    found on the second row, 169 on the third, and so on.
    """
    other_answers = pegs * (pegs + 3) // 2 - 1
    rows = np.repeat(np.arange(1, 6), other_answers ** np.arange(5))
    return np.cumsum([0, *rows[:most_codes]])


if __name__ == "__main__":
    by_name = {book.name: book for book in BOOKS}
    if not set(sys.argv[1:]) <= by_name.keys():
        sys.exit(f"The books are: {', '.join(by_name)}.")
    for name in sys.argv[1:] or by_name:
        total_rows, tree = Search(by_name[name]).run()
        text = json.dumps(tree, sort_keys=True, separators=(",", ":"))
        by_name[name].file.write_text(text + "\n")
        sys.stdout.write(f"{name}: {total_rows} rows for all secrets\n")
