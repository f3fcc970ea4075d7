"""A puzzle's page in a browser, and what its forms send."""

import re
from functools import cache

from games.rules import write_row
from games.rules.puzzles import write_rows
from games.solver import make_puzzle

_made = cache(make_puzzle)


def address_of(level=2, seed=7):
    return f"/puzzles/{level}/{write_rows(_made(level, seed).history)}/"


def moves_on(page):
    """The address under which the moves of this page lie."""
    return re.search(r'action="(/puzzles/.+?/)place/"', page.text)[1]


class Tab:
    def __init__(self, browser, level=2, seed=7):
        self.browser, self.address, self.puzzle = (
            browser,
            address_of(level, seed),
            _made(level, seed),
        )
        self.answer = write_row(self.puzzle.answer)
        self.moves = moves_on(self.look())

    def look(self):
        return self.browser.get(self.address)

    def move(self, name, query="", *, htmx=True, **fields):
        headers = {"HX-Request": "true"} if htmx else {}
        return self.browser.post(f"{self.moves}{name}/{query}", fields, headers=headers)

    def place(self, pegs, move="place", **fields):
        return self.move(move, row=0, pegs=pegs, pinned="." * len(pegs), **fields)

    def check(self, pegs, **fields):
        return self.place(pegs, "check", **fields)

    def solve(self):
        return self.check(self.answer)

    def start_again(self):
        answer = self.move("again")
        self.moves = moves_on(answer)
        return answer

    def step(self, number, **options):
        return self.move("explain-step", f"?step={number}", **options)

    def cross_out(self, spot, **fields):
        return self.move("note", spot=spot, mark="out", **fields)
