"""What the solver finds in a position, and in a row that was played, as values."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.rules.codes import Code
from games.rules.steps import Fact

CODES_LISTED = 100


class Findings(NamedTuple):
    codes_left: int
    holes: tuple[tuple[int, ...], ...]  # the colours that each can still have
    codes: tuple[Code, ...]  # the first `CODES_LISTED` of those that fit
    suggestion: Code  # empty if no code fits
    contradiction: tuple[int, ...] = ()  # then: rows that no code fits, and all of them needed


class Mark(StrEnum):
    BEST = "best"
    NONE = "none"
    SLIP = "slip"
    BLUNDER = "blunder"

    @classmethod
    def of(cls, rows_lost: float) -> "Mark":
        return next((mark for mark, limit in LOST_UNDER.items() if rows_lost < limit), cls.BLUNDER)

    @property
    def is_a_mistake(self) -> bool:
        return self in (Mark.SLIP, Mark.BLUNDER)


LOST_UNDER = {Mark.BEST: 0.1, Mark.NONE: 0.25, Mark.SLIP: 0.5}


class Mistake(NamedTuple):
    """Why a guess lost what it did."""

    alike: int  # the most codes that would all give it the same hint
    one_of_them: Code
    coachs_alike: int
    known_after: int = 0  # the row after which the player could have known `overlooked`
    overlooked: Fact | None = None


class Reviewed(NamedTuple):
    rows_lost: float
    luck: float  # the rows that its hint saved, against an average hint
    before: Findings
    codes_after: int
    mistake: Mistake | None

    @property
    def mark(self) -> Mark:
        return Mark.of(self.rows_lost)

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        """From JSON, which has lists for tuples."""
        count, holes, codes, suggestion, _contradiction = stored["before"]
        before = Findings(count, _tuples(holes), _tuples(codes), tuple(suggestion))
        if mistake := stored["mistake"]:
            alike, code, coachs_alike, row, fact = mistake
            mistake = Mistake(alike, tuple(code), coachs_alike, row, fact and Fact(*fact))
        return cls(**{**stored, "before": before, "mistake": mistake})


def _tuples(lists: list[list[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, lists))
