"""`Rules`: everything that changes how hard a game is."""

import re
from dataclasses import asdict, dataclass
from typing import Any, Self

from games.rules import errors

PEGS = range(3, 7)
COLOURS = range(2, 11)
ROWS = range(4, 13)

EMPTY = 0

_KEY = re.compile(r"(\d+)x(\d+)x(\d+)(-distinct)?(-empty)?(-aligned)?(-strict)?")


@dataclass(frozen=True, slots=True)
class Rules:
    pegs: int
    colours: int
    rows: int = 10
    repeats: bool = True
    empty: bool = False
    aligned: bool = False  # each pin lies by the peg that earned it
    strict: bool = False  # a guess must fit all earlier hints
    # Scored rows that one player is given, on top of `rows`. They are no part of the key.
    head_start: int = 0

    def __post_init__(self) -> None:
        for value, allowed, error in (
            (self.pegs, PEGS, errors.PegsOutOfRange),
            (self.colours, COLOURS, errors.ColoursOutOfRange),
            (self.rows, ROWS, errors.RowsOutOfRange),
        ):
            if value not in allowed:
                raise error(least=allowed[0], most=allowed[-1])
        if not self.repeats and len(self.palette) < self.pegs:
            raise errors.TooFewColours(pegs=self.pegs)

    @property
    def palette(self) -> tuple[int, ...]:
        """What a hole can hold, in the order the board shows it."""
        colours = tuple(range(1, self.colours + 1))
        return (*colours, EMPTY) if self.empty else colours

    @property
    def last_row(self) -> int:
        return self.head_start + self.rows

    @property
    def key(self) -> str:
        """The stored name of these rules: pegs x colours x rows, then the options.

        Games and records hang on keys, so a key never changes. A rule at its default adds
        nothing to the key, which is what lets a new rule leave the old keys alone.
        """
        options = {
            "distinct": not self.repeats,
            "empty": self.empty,
            "aligned": self.aligned,
            "strict": self.strict,
        }
        size = f"{self.pegs}x{self.colours}x{self.rows}"
        return "-".join([size, *(name for name, on in options.items() if on)])

    def as_chosen(self) -> dict[str, Any]:
        """The fields that anyone can choose for a game, which are those of the key."""
        return {name: value for name, value in asdict(self).items() if name != "head_start"}

    @classmethod
    def from_key(cls, key: str) -> Self:
        match = _KEY.fullmatch(key)
        if match is None:
            raise ValueError(f"{key!r} is not the key of any rules.")
        pegs, colours, rows = map(int, match.groups()[:3])
        distinct, empty, aligned, strict = map(bool, match.groups()[3:])
        return cls(pegs, colours, rows, not distinct, empty, aligned, strict)
