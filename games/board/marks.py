"""How well each row of a finished game was played. All praise and blame follows from this."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from games.board import teaching
from games.rules import Rules
from games.rules.state import Turn

STRONG_SKILL, FAIR_SKILL = 90, 70


class Mark(IntEnum):
    """The best comes first."""

    WON = 1
    STRONG = 2  # as the coach's own guess always is
    FAIR = 3
    WEAK = 4
    WASTED = 5  # It could not win, and told nothing or came too late to tell anything.

    @property
    def may_be_blamed(self) -> bool:
        return self > Mark.STRONG


def marks_of(
    rules: Rules, turns: Sequence[Turn], reviewed: Sequence[Mapping[str, Any]]
) -> list[Mark]:
    """`reviewed` has the fields of `solver.review.Reviewed` for each row."""
    marks = []
    rows = zip(turns, reviewed, teaching.misfits(rules, turns), strict=True)
    for number, (turn, row, misfit) in enumerate(rows, start=1):
        if turn.score.black == rules.pegs:
            marks.append(Mark.WON)
        elif number == rules.rows:
            marks.append(Mark.WASTED if misfit else Mark.STRONG)
        elif row["after"] == row["before"]:
            marks.append(Mark.WASTED)
        elif row["skill"] >= STRONG_SKILL:
            marks.append(Mark.STRONG)
        else:
            marks.append(Mark.FAIR if row["skill"] >= FAIR_SKILL else Mark.WEAK)
    return marks
