"""Codes and rows, and how they are written down.

A row is written as it is typed on the board, one character a hole: 1-9 and 0 (or A-J) for the
ten colours, "-" for the Empty peg, "." for a hole that is still open. Forms and the database
both use this notation.
"""

from functools import lru_cache
from random import SystemRandom
from typing import TypeAlias

from games.rules import errors
from games.rules.ruleset import EMPTY, Rules

Code: TypeAlias = tuple[int, ...]
Row: TypeAlias = tuple[int | None, ...]  # None is an open hole

DIGITS = "1234567890"
LETTERS = "ABCDEFGHIJ"
SIGNS = DIGITS + "-."

_SIGN_OF: dict[int | None, str] = {None: ".", EMPTY: "-", **dict(enumerate(DIGITS, start=1))}
_PEG_OF: dict[str, int | None] = {
    **{sign: peg for peg, sign in _SIGN_OF.items()},
    **{sign: peg for peg, sign in enumerate(LETTERS, start=1)},
    **{sign: peg for peg, sign in enumerate(LETTERS.lower(), start=1)},
}


def write_peg(peg: int | None) -> str:
    return _SIGN_OF[peg]


def write_row(row: Row) -> str:
    return "".join(map(write_peg, row))


def read_row(text: str, rules: Rules) -> Row:
    if len(text) != rules.pegs:
        raise errors.WrongLength(pegs=rules.pegs, given=len(text))
    allowed = (None, *rules.palette)
    for hole, sign in enumerate(text, start=1):
        if sign not in _PEG_OF or _PEG_OF[sign] not in allowed:
            raise errors.NotInPalette(hole=hole)
    return tuple(_PEG_OF[sign] for sign in text)


@lru_cache(maxsize=4096)  # Every move reads all of its game's rows again.
def read_code(text: str, rules: Rules) -> Code:
    return as_code(read_row(text, rules), rules)


def as_code(row: Row, rules: Rules) -> Code:
    """The code that a row stands for. An open hole counts as empty if the rules allow that."""
    if None in row and not rules.empty:
        raise errors.HoleOpen(hole=row.index(None) + 1)
    return tuple(EMPTY if peg is None else peg for peg in row)


def open_row(rules: Rules) -> Row:
    return (None,) * rules.pegs


def toggle_peg(row: Row, *, hole: int, colour: int) -> Row:
    """A tap on a hole, counted from 1: put the colour there, or take it out if it is there."""
    peg = None if row[hole - 1] == colour else colour
    return (*row[: hole - 1], peg, *row[hole:])


def draw_secret(rules: Rules) -> Code:
    """One of the legal codes, each as likely as any other."""
    random = SystemRandom()
    if rules.repeats:
        return tuple(random.choice(rules.palette) for _ in range(rules.pegs))
    return tuple(random.sample(rules.palette, rules.pegs))
