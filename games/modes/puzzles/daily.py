"""The puzzle of each day, and a player's tries at them."""

from collections.abc import Sequence
from datetime import date

from django.utils.crypto import salted_hmac

from games import coach
from games.days import FURTHEST_EAST, end_everywhere, has_ended_everywhere, start_of
from games.full_disk import saved_if_possible
from games.models import Player
from games.modes.puzzles.models import Attempt, DailyPuzzle
from games.rules.puzzles import SEEDS, write_rows

LEVEL_BY_WEEKDAY = (1, 2, 2, 3, 3, 4, 5)  # from Monday


def level_of(day: date) -> int:
    return LEVEL_BY_WEEKDAY[day.weekday()]


def puzzle_of(day: date) -> DailyPuzzle:
    """It may ask the solver, so no lock may be held."""
    if stored := DailyPuzzle.objects.filter(day=day).first():
        return stored
    made = coach.puzzle(level_of(day), seed=_seed_of(day))
    puzzle = DailyPuzzle(day=day, level=made.level, rows=write_rows(made.history))
    with saved_if_possible():
        DailyPuzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
    return puzzle


def tries_by_day(player: Player, days: Sequence[date]) -> dict[date, Attempt]:
    tries = Attempt.objects.of(player).first_tries()
    _make_those_that_were_played(player, days)
    puzzles = DailyPuzzle.objects.filter(day__in=days)
    found = tries.filter(rows__in=puzzles.values("rows")).with_their_days()
    return {attempt.day: attempt for attempt in found if attempt.day}


def _seed_of(day: date) -> int:
    """Secret until the day is over, or `?seed=` would open its puzzle and print its answer early.

    After that it is the date, which is how release 0.2.0 chose the puzzles of its players' tries.
    """
    if has_ended_everywhere(day):
        return int(f"{day:%Y%m%d}")
    digest = salted_hmac("puzzle of the day", day.isoformat(), algorithm="sha256").digest()
    return int.from_bytes(digest) % SEEDS.stop


def _make_those_that_were_played(player: Player, days: Sequence[date]) -> None:
    """Release 0.2.0 stored tries, but not which puzzle a day had."""
    span = start_of(days[0], FURTHEST_EAST), end_everywhere(days[-1])
    tries = Attempt.objects.of(player).filter(started_at__range=span)
    begun = list(tries.values_list("level", "started_at"))
    known = DailyPuzzle.objects.filter(day__in=days).values_list("day", flat=True)
    for day in {*days} - {*known}:
        start, end = start_of(day, FURTHEST_EAST), end_everywhere(day)
        if any(level == level_of(day) and start <= moment < end for level, moment in begun):
            puzzle_of(day)
