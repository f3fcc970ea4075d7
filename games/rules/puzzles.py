"""A puzzle as a value: a few scored rows that just one code fits."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

from games.rules import errors
from games.rules.codes import Code, read_code, write_row
from games.rules.presets import Preset, Type
from games.rules.ruleset import Rules
from games.rules.scoring import Score

Rows: TypeAlias = tuple[tuple[Code, Score], ...]

BOARDS = {1: Type.NANO, 2: Type.MINI, 3: Type.MINI, 4: Type.SUPER, 5: Type.SUPER}
LEVELS = range(1, len(BOARDS) + 1)
SEEDS = range(2**63)
MOST_ROWS = 6  # With the notes, no more fit a small phone.
# The last lesson, as its link has it.
FIRST_PUZZLE = {"level": 1, "rows": "221.00-133.20-445.10"}

_ROW = re.compile(r"([0-9a-j]+)\.([0-9])([0-9])", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True, slots=True)
class Puzzle:
    level: int
    rules: Rules
    history: Rows
    answer: Code = field(repr=False)


def rules_of(level: int) -> Rules:
    if level not in BOARDS:
        raise errors.NoSuchLevel(least=LEVELS[0], most=LEVELS[-1])
    return Preset(BOARDS[level]).rules


def write_rows(rows: Rows) -> str:
    """As in "1122.10-3456.02", for a link and for the database."""
    return "-".join(f"{write_row(guess)}.{black}{white}" for guess, (black, white) in rows)


def read_rows(text: str, rules: Rules) -> Rows:
    found = [row for part in text.split("-") if (row := _ROW.fullmatch(part))]
    if not text.count("-") + 1 == len(found) <= MOST_ROWS:
        raise errors.NotAPuzzle
    try:
        rows = tuple((read_code(row[1], rules), Score(int(row[2]), int(row[3]))) for row in found)
    except errors.Malformed as error:
        raise errors.NotAPuzzle from error
    if any(sum(score) > rules.pegs or score.black == rules.pegs for _guess, score in rows):
        raise errors.NotAPuzzle
    return rows
