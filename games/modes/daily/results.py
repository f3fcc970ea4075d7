"""What the daily games add up to: a player's day and streak, and everyone's results."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Case, Q, When
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.statistics import Bar, statistics_of
from games.days import ONE_DAY, DayResult, start_of
from games.models import Game, GameQuerySet, Player
from games.modes.daily.models import LATE, ON_TIME, RULES
from games.rules.presets import Type
from games.rules.state import Outcome

NAMES_SHOWN = 50


class Streak(NamedTuple):
    """Days in a row with a daily game, of any type, won with no help."""

    current: int
    best: int

    @property
    def in_words(self) -> str:
        text = ngettext("%(days)d day in a row", "%(days)d days in a row", self.current)
        return text % {"days": self.current} if self.current else ""


class Tile(NamedTuple):
    type: Type
    name: str
    game: Game | None

    @property
    def pegs(self) -> str:
        """For its picture: as many as the code has."""
        return "123456"[: RULES[self.type].pegs]

    @property
    def is_late(self) -> bool:
        return self.game is not None and self.game.kind_name == LATE


class Day(NamedTuple):
    tiles: list[Tile]
    streak: Streak


class Results(NamedTuple):
    bars: list[Bar]
    standing: str


def day_of(player: Player, day: date) -> Day:
    return Day(tiles_of(player, day), streak(player, day))


def tiles_of(player: Player, day: date) -> list[Tile]:
    tries = {game.rules: game for game in Game.objects.of(player).counted().filter(daily__day=day)}
    return [Tile(name, str(wording.TYPES[name]), tries.get(rules)) for name, rules in RULES.items()]


def best_by_day(player: Player, days: Sequence[date]) -> dict[date, DayResult]:
    tries = Game.objects.of(player).counted().filter(daily__day__in=days)
    best: dict[date, DayResult] = {}
    for day, outcome, kind_name in tries.values_list("daily__day", "outcome", "kind_name"):
        result = DayResult.of(
            is_over=bool(outcome), is_solved=outcome == Outcome.WON, is_late=kind_name == LATE
        )
        best[day] = min(result, best.get(day, result), key=list(DayResult).index)
    return best


def when_the_next_comes(day: date) -> str:
    """Nothing, if the game that follows that day's has come."""
    wait = start_of(day + ONE_DAY, timezone.get_current_timezone()) - timezone.now()
    hours = wait / timedelta(hours=1)
    if hours <= 0:
        return ""
    if hours < 1:
        return _("The next games come at midnight, in less than an hour.")
    text = ngettext(
        "The next games come at midnight, in about %(hours)d hour.",
        "The next games come at midnight, in about %(hours)d hours.",
        round(hours),
    )
    return text % {"hours": round(hours)}


def streak(player: Player, today: date) -> Streak:
    wins = Game.objects.of(player).won_without_help().filter(kind_name=ON_TIME)
    run_up_to: dict[date, int] = {}
    for day in sorted(set(wins.values_list("daily__day", flat=True))):
        run_up_to[day] = run_up_to.get(day - ONE_DAY, 0) + 1
    # Today's game may still be played, and tomorrow's has been if the player has flown west.
    alive = [run for day, run in run_up_to.items() if day >= today - ONE_DAY]
    return Streak(current=alive[-1] if alive else 0, best=max(run_up_to.values(), default=0))


def results(game: Game) -> Results:
    """How everyone did on the secret of this finished game, which is no second try."""
    is_late, found = game.kind_name == LATE, statistics_of(_finished_on_time(game))
    if not found:
        return Results([], _("Nobody has finished it in time."))
    totals = found[0]
    others, beaten = totals.games - (not is_late), totals.beaten_by(game)
    if not others:
        return Results([], _("You are the first to finish."))
    text = ngettext(
        "%(others)d other player has finished.", "%(others)d other players have finished.", others
    )
    if beaten:
        text += " " + ngettext(
            "You did better than %(beaten)d of them.",
            "You did better than %(beaten)d of them.",
            beaten,
        )
    if is_late:
        text += " " + _("Your late game is not counted among them.")
    return Results(
        totals.bars(own=None if is_late else game), text % {"others": others, "beaten": beaten}
    )


def by_name(game: Game) -> GameQuerySet:
    """At home, the tries of all who have a name, the best first."""
    if settings.SITE_URL:
        return Game.objects.none()
    named = _finished_on_time(game).filter(Q(player__user__is_active=True) | ~Q(player__name=""))
    not_won = Case(When(outcome=Outcome.WON, then=0), default=1)
    listed = named.filter(player__on_leaderboards=True).select_related("player__user")
    return listed.order_by(not_won, "helped", "rows_used", "ended_at")[:NAMES_SHOWN]


def _finished_on_time(game: Game) -> GameQuerySet:
    return Game.objects.finished().counted().filter(daily=game.daily_id, kind_name=ON_TIME)
