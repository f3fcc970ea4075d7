"""What the daily games add up to: a player's day and streak, and everyone's results."""

from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Case, Q, When
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.statistics import Bar, statistics_of
from games.models import Game, GameQuerySet, Player
from games.modes.daily.models import RULES
from games.rules.presets import Type
from games.rules.state import Outcome

ONE_DAY = timedelta(days=1)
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


class Day(NamedTuple):
    tiles: list[Tile]
    streak: Streak


class Results(NamedTuple):
    bars: list[Bar]
    standing: str


def day_of(player: Player, day: date) -> Day:
    tries = {game.rules: game for game in Game.objects.of(player).counted().filter(daily__day=day)}
    tiles = [
        Tile(name, str(wording.TYPES[name]), tries.get(rules)) for name, rules in RULES.items()
    ]
    return Day(tiles, streak(player, day))


def streak(player: Player, today: date) -> Streak:
    wins = Game.objects.of(player).won_without_help().filter(daily__isnull=False)
    run_up_to: dict[date, int] = {}
    for day in sorted(set(wins.values_list("daily__day", flat=True))):
        run_up_to[day] = run_up_to.get(day - ONE_DAY, 0) + 1
    # Today's game may still be played, and tomorrow's has been if the player has flown west.
    alive = [run for day, run in run_up_to.items() if day >= today - ONE_DAY]
    return Streak(current=alive[-1] if alive else 0, best=max(run_up_to.values(), default=0))


def results(game: Game) -> Results:
    """How everyone did on the secret of this finished game, which is one that counts."""
    (totals,) = statistics_of(Game.objects.finished().filter(daily=game.daily_id))
    others, beaten = totals.games - 1, totals.beaten_by(game)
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
    return Results(totals.bars(own=game), text % {"others": others, "beaten": beaten})


def by_name(game: Game) -> GameQuerySet:
    """At home, the tries of all who have a name, the best first."""
    if settings.SITE_URL:
        return Game.objects.none()
    tries = Game.objects.finished().counted().filter(daily=game.daily_id)
    named = tries.filter(Q(player__user__is_active=True) | ~Q(player__name=""))
    not_won = Case(When(outcome=Outcome.WON, then=0), default=1)
    listed = named.filter(player__on_leaderboards=True).select_related("player__user")
    return listed.order_by(not_won, "helped", "rows_used", "ended_at")[:NAMES_SHOWN]
