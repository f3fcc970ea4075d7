"""Whether a player is getting better: their games' rows without luck, as a chart and in words."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from statistics import mean, variance
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import coach
from games.models import Game, GameQuerySet, Player
from games.rules import Rules
from games.rules.luck import coachs_average
from records.models import RowsWithoutLuck

GAMES_SHOWN = 200
SECONDS_AT_A_TIME = 0.1  # Then others have their turn at the solver.
SMOOTHED_OVER = 8
FEWEST_TO_COMPARE, MOST_TO_COMPARE = 3, 20  # of the first games, and as many of the last
SMALLEST_CHANGE = 0.2  # rows

WIDTH, HEIGHT, MARGIN = 300, 120, 8


class Point(NamedTuple):
    x: int
    y: int


class Chart(NamedTuple):
    games: list[Point]
    trend: list[Point]
    scale: list[tuple[int, int]]  # rows, and their height
    coach: int | None  # None for rules that the formula was not fitted to


class Progress(NamedTuple):
    rules_key: str
    games: int
    missing: int
    verdict: str
    chart: Chart | None


def progress_of(player: Player, rules: Rules) -> Progress | None:
    stored = list(_shown(player, rules).values_list("without_luck__rows", flat=True))
    if not stored:
        return None
    figures = [rows for rows in reversed(stored) if rows is not None]
    missing = len(stored) - len(figures)
    verdict = "" if missing else _verdict(figures)
    return Progress(rules.key, len(stored), missing, verdict, _chart(figures, rules))


def work_out_some(player: Player, rules: Rules) -> None:
    """The newest that are missing, and at least one."""
    ids = [pk for pk, rows in _shown(player, rules).values_list("pk", "without_luck") if not rows]
    ends_at = time.monotonic() + SECONDS_AT_A_TIME
    for game in Game.objects.filter(pk__in=ids).order_by("-ended_at"):
        work_out(game)
        if time.monotonic() >= ends_at:
            return


def work_out(game: Game) -> None:
    rows = coach.rows_without_luck(game.rules, game.state.turns)
    # Another tab may have been quicker, or the game may have been deleted meanwhile.
    with suppress(IntegrityError), transaction.atomic():
        RowsWithoutLuck.objects.create(game_id=game.pk, rows=rows)


def in_tenths(rows: float) -> str:
    return number_format(round(rows, 1), 1)


def _shown(player: Player, rules: Rules) -> GameQuerySet:
    return Game.objects.of(player).showing_progress().played_with(rules, players=1)[:GAMES_SHOWN]


def _verdict(figures: Sequence[float]) -> str:
    count = min(MOST_TO_COMPARE, max(len(figures) // 3, min(len(figures) // 2, FEWEST_TO_COMPARE)))
    if count < FEWEST_TO_COMPARE:
        to_play = 2 * FEWEST_TO_COMPARE - len(figures)
        return ngettext(
            "Play %(games)d more game to see whether you are getting better.",
            "Play %(games)d more games to see whether you are getting better.",
            to_play,
        ) % {"games": to_play}
    first, last = figures[:count], figures[-count:]
    chance = 1.5 * math.sqrt((variance(first) + variance(last)) / count)
    change = mean(last) - mean(first)
    if abs(change) < max(SMALLEST_CHANGE, chance):
        text = _("You are playing steadily, at about %(now)s rows.")
    elif change < 0:
        text = _("You are getting better: from %(then)s rows to %(now)s.")
    else:
        text = _("Your last games took more rows: %(now)s, up from %(then)s.")
    return text % {"then": in_tenths(mean(first)), "now": in_tenths(mean(last))}


def _chart(figures: Sequence[float], rules: Rules) -> Chart | None:
    if not figures:
        return None
    coachs = coachs_average(rules)
    low, high = math.floor(min(*figures, coachs - 0.3)), math.ceil(max(*figures, coachs + 0.3))

    def height(rows: float) -> int:
        return round(MARGIN + (HEIGHT - 2 * MARGIN) * (high - rows) / (high - low))

    def points(values: Sequence[float]) -> list[Point]:
        step = (WIDTH - 2 * MARGIN) / max(1, len(values) - 1)
        return [Point(round(MARGIN + step * n), height(rows)) for n, rows in enumerate(values)]

    half = max(SMOOTHED_OVER, len(figures) // 10) // 2
    trend = [mean(figures[max(0, n - half) : n + half + 1]) for n in range(len(figures))]
    scale = [(rows, height(rows)) for rows in range(low, high + 1, math.ceil((high - low) / 5))]
    has_a_line = rules.repeats and not rules.aligned
    return Chart(points(figures), points(trend), scale, height(coachs) if has_a_line else None)
