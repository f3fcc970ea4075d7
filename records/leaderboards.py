"""Leaderboards. A lucky hint is not skill, so players are ranked by their rows without luck."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.models import Game, GameQuerySet, Player
from games.rules import Rules
from games.rules.state import Outcome
from records import ranking
from records.models import LeaderboardEntry, RowsWithoutLuck

FEWEST_GAMES = 10
PLACES_SHOWN = 50
DAYS_LISTED = 30  # after a player's last game


class Recent(NamedTuple):
    """A player's last games on one board."""

    average: float
    games: int
    missing: list[UUID]  # the wins that still count by their rows
    last_played_at: datetime


class Place(NamedTuple):
    place: int | None
    player: Player
    average: float
    games: int
    is_own: bool
    is_away: bool


def note_result(*, game: Game, **signal: Any) -> None:
    """Receives `game_ended`."""
    if game.ranked:
        update_entry(game.player, game.rules)


def update_entry(player: Player, rules: Rules) -> None:
    """The caller holds the player's lock."""
    recent, entry = ranked_games(player, rules), entry_of(player, rules)
    if recent is None:
        entry.delete()
        return
    values = recent._asdict() | {"missing": len(recent.missing)}
    if not entry.update(**values):
        key = ranking.board_of(rules).key
        LeaderboardEntry.objects.create(player=player, rules_key=key, **values)


def update_entries(player: Player) -> None:
    """The same for every board that they have played on."""
    for board in {ranking.board_of(rules) for rules in _rules_in(player.games.all())}:
        update_entry(player, board)


def entry_of(player: Player, rules: Rules) -> QuerySet[LeaderboardEntry]:
    key = ranking.board_of(rules).key
    return LeaderboardEntry.objects.filter(player=player.lookup_id, rules_key=key)


def ranked_games(player: Player, rules: Rules) -> Recent | None:
    return _recent(Game.objects.of(player).on_leaderboards().order_by("-started_at"), rules)


def own_games(player: Player, rules: Rules) -> Recent | None:
    """Those that are ranked. For a player who has none, those that would have been."""
    solo = Game.objects.of(player).in_history().of_kinds(lambda kind: kind.is_ranked)
    return ranked_games(player, rules) or _recent(solo, rules)


def boards() -> list[Rules]:
    """Those that have someone on them."""
    return ranking.in_order(_rules_in(_listed()))


def top(rules: Rules, viewer: Player) -> list[Place]:
    """Equal averages share a place."""
    in_order = _listed_on(rules).order_by("average", "-games", "player")
    best = in_order.select_related("player__user")[:PLACES_SHOWN]
    averages = [entry.average for entry in best]
    return [_place_of(entry, averages.index(entry.average) + 1, viewer) for entry in best]


def own_place(rules: Rules, viewer: Player) -> Place | None:
    """It has no place if the player has too few games, has been away, or has opted out."""
    entry = entry_of(viewer, rules).first()
    if entry is None:
        return None
    unlisted = _place_of(entry, None, viewer)
    if entry.games < FEWEST_GAMES or unlisted.is_away or not viewer.on_leaderboards:
        return unlisted
    return unlisted._replace(place=_listed_on(rules).filter(average__lt=entry.average).count() + 1)


def shown_to(viewer: Player, rules: Rules) -> Q:
    """Of entries: those that the figures and the order on this leaderboard's page depend on."""
    listed = Q(games__gte=FEWEST_GAMES, last_played_at__gt=_listed_since())
    return Q(rules_key=ranking.board_of(rules).key) & (listed | Q(player=viewer.lookup_id))


def _recent(newest_first: GameQuerySet, rules: Rules) -> Recent | None:
    # With a join, SQLite would read all of a player's games to find the last of three levels.
    figure = Subquery(RowsWithoutLuck.objects.filter(game=OuterRef("pk")).values("rows"))
    games = newest_first.filter(rules_key__in=ranking.keys_sharing(rules)).values_list(
        "pk", "outcome", "helped", "rows_used", figure, "started_at", "ended_at"
    )
    results, times = {}, []
    for pk, outcome, helped, rows, without_luck, started, ended in games[: ranking.RECENT_GAMES]:
        won_in = rows if outcome == Outcome.WON and not helped else None
        results[pk] = ranking.Result(won_in, without_luck)
        times.append(ended or started)
    if not results:
        return None
    missing = [pk for pk, result in results.items() if result.is_missing_its_figure]
    return Recent(ranking.average_of(results.values()), len(results), missing, max(times))


def _rules_in(rows: QuerySet[Any]) -> list[Rules]:
    return [Rules.from_key(key) for key in rows.values_list("rules_key", flat=True).distinct()]


def _listed_on(rules: Rules) -> QuerySet[LeaderboardEntry]:
    return _listed().filter(rules_key=ranking.board_of(rules).key)


def _listed() -> QuerySet[LeaderboardEntry]:
    """Those who are left out are few, so they are looked up, and not each player's row."""
    inactive = get_user_model().objects.filter(is_active=False)
    listed = (
        LeaderboardEntry.objects.filter(games__gte=FEWEST_GAMES, last_played_at__gt=_listed_since())
        .exclude(player__in=Player.objects.filter(on_leaderboards=False))
        .exclude(player__in=Player.objects.filter(user__in=inactive))
    )
    # A guest's name was for the house, in case the site has been given an address since.
    return listed.exclude(player__in=Player.objects.named_guests()) if settings.SITE_URL else listed


def _listed_since() -> datetime:
    return timezone.now() - timedelta(days=DAYS_LISTED)


def _place_of(entry: LeaderboardEntry, place: int | None, viewer: Player) -> Place:
    is_own, is_away = entry.player_id == viewer.pk, entry.last_played_at <= _listed_since()
    return Place(place, entry.player, entry.average, entry.games, is_own, is_away)
