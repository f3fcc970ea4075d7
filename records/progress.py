"""Whether a player is getting better: their games' rows without luck, as a chart and in words."""

import math
import time
from collections.abc import Iterable, Sequence
from statistics import mean, variance
from typing import NamedTuple
from uuid import UUID

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Player
from games.rules import Rules
from games.rules.luck import coachs_average, is_fitted_to
from games.rules.state import Outcome
from records import filling_in, leaderboards, ranking

GAMES_SHOWN = 200
SECONDS_AT_A_TIME = 0.1  # Then others have their turn at the solver.
FEWEST_TO_COMPARE, MOST_TO_COMPARE = 3, 20  # games, in the mean at each point of the trend
SMALLEST_CHANGE, STEADY_WITHIN = 0.2, 0.5  # rows
PLAYED_OUT = (Outcome.WON, Outcome.LOST)

WIDTH, HEIGHT, MARGIN = 300, 120, 8


class Stored(NamedTuple):
    pk: UUID
    outcome: str
    without_luck: float | None

    @property
    def rows(self) -> float | None:
        """What it counts as in the figure over the chart, or None until that is worked out."""
        if self.outcome != Outcome.WON:
            return ranking.LOSS
        return None if self.without_luck is None else min(self.without_luck, ranking.LOSS)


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
    coach: int | None


class Progress(NamedTuple):
    rules_key: str
    missing: int
    verdict: str
    chart: Chart | None
    recent: leaderboards.Recent | None  # as on the leaderboard, and so of every level
    coachs_average: float | None
    board: Rules
    loss: int = ranking.LOSS


def progress_of(player: Player, rules: Rules) -> Progress | None:
    stored = _stored(player, rules)
    recent = leaderboards.own_games(player, rules)
    if not (stored or recent):
        return None
    given_up = [place for place, game in enumerate(stored) if game.outcome not in PLAYED_OUT]
    row_counts = {
        place: game.rows
        for place, game in enumerate(stored)
        if game.outcome in PLAYED_OUT and game.rows is not None
    }
    is_whole = len(given_up) + len(row_counts) == len(stored)
    trend = _trend(list(row_counts.values())) if is_whole else None
    return Progress(
        rules_key=rules.key,
        missing=len(_missing(stored, recent)),
        verdict=_verdict(trend, len(row_counts)) if is_whole else "",
        chart=_chart(row_counts, given_up, trend, rules),
        recent=recent,
        coachs_average=coachs_figure(rules),
        board=ranking.board_of(rules),
    )


def work_out_some(player: Player, rules: Rules) -> None:
    """The newest that are missing, and at least one."""
    if ids := _missing(_stored(player, rules), leaderboards.own_games(player, rules)):
        figures = filling_in.figures_until(time.monotonic() + SECONDS_AT_A_TIME, ids)
        filling_in.store(figures, player_id=player.pk, rules=rules)


def coachs_figure(rules: Rules) -> float | None:
    """None for rules that the formula was not fitted to."""
    return coachs_average(rules) if is_fitted_to(rules) else None


def in_tenths(rows: float) -> str:
    return number_format(round(rows, 1), 1)


def _stored(player: Player, rules: Rules) -> list[Stored]:
    """The games of the chart, oldest first."""
    games = Game.objects.of(player).showing_progress().played_with(rules, players=1)
    newest_first = games.values_list("pk", "outcome", "without_luck__rows")[:GAMES_SHOWN]
    return [Stored(*values) for values in newest_first][::-1]


def _missing(stored: list[Stored], recent: leaderboards.Recent | None) -> set[UUID]:
    in_chart = {game.pk for game in stored if game.rows is None}
    return in_chart.union(recent.missing if recent else ())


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
        coach=height(coachs) if coachs_figure(rules) else None,
    )
