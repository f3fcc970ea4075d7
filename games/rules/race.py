"""A round in which several play one secret at once: when it is over, and what each earns."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class End(StrEnum):
    SOLVED = "solved"
    OUT_OF_ROWS = "out_of_rows"
    GAVE_UP = "gave_up"
    LEFT = "left"  # the room
    REMOVED = "removed"  # by the host
    TIME_UP = "time_up"
    STOPPED = "stopped"  # the round was ended by hand
    CONCEDED = "conceded"  # by ending the round for everyone


class Result(StrEnum):
    """For a team, against the computer."""

    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Run(NamedTuple):
    """How far one seat has come."""

    rows: int
    end: End | None


class Total(NamedTuple):
    points: int
    milliseconds: int | None  # None for a person with no clock, and for a computer player
    is_a_person: bool = True


def is_over(people: Sequence[Run]) -> bool:
    return all(run.end for run in people)


def is_last_call(people: Sequence[Run]) -> bool:
    """Giving up does not count towards it, or one could hurry the others by quitting."""
    done = sum(run.end in (End.SOLVED, End.OUT_OF_ROWS) for run in people)
    return done > 0 and 2 * done >= sum(run.end not in (End.LEFT, End.REMOVED) for run in people)


def points(run: Run, *, rows: int) -> int:
    return rows + 1 - run.rows if run.end is End.SOLVED else 0


def codemakers_points(others: Sequence[Run], *, rows: int) -> int:
    """The average of the rows that the others used, with halves rounded up.

    Whoever was removed is left out, or a host could earn points by removing them.
    """
    counted = [run for run in others if run.end is not End.REMOVED]
    used = [run.rows if run.end in (End.SOLVED, End.STOPPED) else rows + 1 for run in counted]
    return (2 * sum(used) + len(used)) // (2 * len(used)) if used else 0


def unmatched_turns(codemakers: Sequence[int]) -> list[int]:
    """In a match for two, given who hid each code: the turns that the other had no answer to."""
    each = min(map(codemakers.count, codemakers)) if len(set(codemakers)) == 2 else 0
    return [turn for turn, who in enumerate(codemakers) if codemakers[:turn].count(who) >= each]


def places(totals: Sequence[Total]) -> list[int]:
    """The place of each, from 1. Those whom nothing parts share one.

    A person wins a tie against a computer player. Less time parts people with equal points, unless
    one of them has no clock.
    """
    untimed = {one.points for one in totals if one.is_a_person and one.milliseconds is None}
    orders = [
        (-one.points, not one.is_a_person, 0 if one.points in untimed else one.milliseconds or 0)
        for one in totals
    ]
    in_order = sorted(orders)
    return [1 + in_order.index(order) for order in orders]


def result_against(own_rows: int | None, rivals_rows: int | None) -> Result:
    """None is for one who did not find the code."""
    own, rivals = own_rows or math.inf, rivals_rows or math.inf
    return Result.DRAWN if own == rivals else Result.WON if own < rivals else Result.LOST
