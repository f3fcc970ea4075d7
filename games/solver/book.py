"""Stored play for the nano and mini boards. `book_search.py` makes the books.

A book is a tree: a guess, then for each answer that leaves more than two codes, the next such node.
"""

import json
from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

Node: TypeAlias = dict[str, Any]


class Book(NamedTuple):
    """The empty hole is a symbol like any other, so it shares a book with an extra colour."""

    pegs: int
    symbols: int
    repeats: bool
    strict: bool

    @property
    def name(self) -> str:
        options = ("" if self.repeats else "-distinct") + ("-strict" if self.strict else "")
        return f"{self.pegs}x{self.symbols}{options}"

    @property
    def file(self) -> Path:
        return Path(__file__).with_name("books") / f"{self.name}.json"


BOOKS = [
    Book(pegs, symbols, repeats, strict)
    for pegs, symbols in ((3, 5), (3, 6), (3, 7), (4, 6), (4, 7), (4, 8))
    for repeats, strict in product((True, False), (False, True))
]


def look_up(book: Book, rows: Iterable[tuple[tuple[int, ...], int]]) -> tuple[int, ...] | None:
    """The book's guess after these guesses and answers, if there is a book and they keep to it."""
    if book not in BOOKS:
        return None
    node = _stored(book)
    for guess, answer in rows:
        if node["guess"] != as_text(guess) or str(answer) not in node:
            return None
        node = node[str(answer)]
    return tuple(int(digit) - 1 for digit in node["guess"])


def as_text(symbols: tuple[int, ...]) -> str:
    return "".join(str(symbol + 1) for symbol in symbols)


@cache
def _stored(book: Book) -> Node:
    node: Node = json.loads(book.file.read_text())
    return node
