"""Whether a player is getting better: their games' rows without luck, as a chart and in words."""

import math
import time
from collections.abc import Iterable, Sequence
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
from games.rules.state import Outcome
from records.models import RowsWithoutLuck

GAMES_SHOWN = 200
SECONDS_AT_A_TIME = 0.1  # Then others have their turn at the solver.
FEWEST_TO_COMPARE, MOST_TO_COMPARE = 3, 20  # games, in the mean at each point of the trend
SMALLEST_CHANGE, STEADY_WITHIN = 0.2, 0.5  # rows
PLAYED_OUT = (Outcome.WON, Outcome.LOST)

WIDTH, HEIGHT, MARGIN = 300, 120, 8


class Point(NamedTuple):
    x: int
    y: int


class Trend(NamedTuple):
    """The one calculation behind both the chart's line and its sentence."""

    line: list[float]  # a running mean, for each game. Its ends share no game
    chance: float  # how far apart those ends may be by chance


class Chart(NamedTuple):
    games: list[Point]
    given_up: list[Point]  # above the scale, which their figures would stretch
    trend: list[Point]
    scale: list[tuple[int, int]]  # rows, and their height
    coach: int | None  # None for rules that the formula was not fitted to


class Progress(NamedTuple):
    rules_key: str
    missing: int
    verdict: str
    chart: Chart | None


def progress_of(player: Player, rules: Rules) -> Progress | None:
    stored = list(_shown(player, rules).values_list("outcome", "without_luck__rows"))[::-1]
    if not stored:
        return None
    given_up = [place for place, (outcome, _rows) in enumerate(stored) if outcome not in PLAYED_OUT]
    row_counts = {
        place: rows
        for place, (outcome, rows) in enumerate(stored)
        if outcome in PLAYED_OUT and rows is not None
    }
    missing = len(stored) - len(given_up) - len(row_counts)
    trend = None if missing else _trend(list(row_counts.values()))
    verdict = "" if missing else _verdict(trend, len(row_counts))
    return Progress(rules.key, missing, verdict, _chart(row_counts, given_up, trend, rules))


def work_out_some(player: Player, rules: Rules) -> None:
    """The newest that are missing, and at least one."""
    shown = _shown(player, rules).values_list("pk", "outcome", "without_luck")
    ids = [pk for pk, outcome, is_stored in shown if outcome in PLAYED_OUT and not is_stored]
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


def _trend(row_counts: Sequence[float]) -> Trend | None:
    if len(row_counts) < 2 * FEWEST_TO_COMPARE:
        return None
    count = min(MOST_TO_COMPARE, max(len(row_counts) // 3, FEWEST_TO_COMPARE))
    starts = (min(max(0, n - count // 2), len(row_counts) - count) for n in range(len(row_counts)))
    chance = 1.5 * math.sqrt((variance(row_counts[:count]) + variance(row_counts[-count:])) / count)
    return Trend([mean(row_counts[start : start + count]) for start in starts], chance)


def _verdict(trend: Trend | None, games: int) -> str:
    if trend is None:
        to_play = 2 * FEWEST_TO_COMPARE - games
        return ngettext(
            "Play %(games)d more game to the end to see whether you are getting better.",
            "Play %(games)d more games to the end to see whether you are getting better.",
            to_play,
        ) % {"games": to_play}
    then, now, best = trend.line[0], trend.line[-1], min(trend.line)
    if abs(now - then) < max(SMALLEST_CHANGE, trend.chance):
        if max(trend.line) - best < STEADY_WITHIN:
            text = _("You are playing steadily, at about %(now)s rows.")
        else:
            text = _(
                "Your line starts at %(then)s rows and ends at %(now)s. That is no clear change."
            )
    elif now > then:
        text = _("Your last games took more rows: %(now)s, up from %(then)s.")
    elif now - best < SMALLEST_CHANGE:
        text = _("You are getting better: from %(then)s rows to %(now)s.")
    else:
        text = _("Your last games took fewer rows: %(now)s, down from %(then)s.")
    return text % {"then": in_tenths(then), "now": in_tenths(now)}


def _chart(
    row_counts: dict[int, float], given_up: list[int], trend: Trend | None, rules: Rules
) -> Chart | None:
    """Games are known by their places in the order of play, from 0."""
    if not (row_counts or given_up):
        return None
    coachs = coachs_average(rules)
    in_view = [*row_counts.values(), coachs - 0.3, coachs + 0.3]
    low, high = math.floor(min(in_view)), math.ceil(max(in_view))
    top = 3 * MARGIN if given_up else MARGIN
    step = (WIDTH - 2 * MARGIN) / max(1, *row_counts, *given_up)

    def across(place: int) -> int:
        return round(MARGIN + step * place)

    def height(rows: float) -> int:
        return round(top + (HEIGHT - MARGIN - top) * (high - rows) / (high - low))

    def points(values: Iterable[float]) -> list[Point]:
        return list(map(Point, map(across, row_counts), map(height, values)))

    return Chart(
        games=points(row_counts.values()),
        given_up=[Point(across(place), MARGIN) for place in given_up],
        trend=points(trend.line if trend else []),
        scale=[(rows, height(rows)) for rows in range(low, high + 1, math.ceil((high - low) / 5))],
        coach=height(coachs) if rules.repeats and not rules.aligned else None,
    )
