"""Leaderboards. One lucky guess is not skill, so players are ranked by their recent average."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db.models import Case, QuerySet, When

from games.models import Game, Player
from games.rules import Rules
from games.rules.state import Outcome
from records.models import LeaderboardEntry

RECENT_GAMES = 20
FEWEST_GAMES = 10
PLACES_SHOWN = 50


class Place(NamedTuple):
    place: int | None
    name: str
    average: float
    games: int
    is_own: bool


def note_result(*, game: Game, **signal: Any) -> None:
    """Receives `game_ended`."""
    if game.ranked:
        update_entry(game.player, game.rules)


def update_entry(player: Player, rules: Rules) -> None:
    """The caller holds the player's lock."""
    games = player.games.filter(rules_key=rules.key).on_leaderboards().order_by("-started_at")
    if_won = Case(When(outcome=Outcome.WON, helped=False, then="rows_used"))
    recent = games.values_list(if_won, flat=True)[:RECENT_GAMES]
    rows = [rules.rows + 1 if won_in is None else won_in for won_in in recent]
    entry = LeaderboardEntry.objects.filter(player=player, rules_key=rules.key)
    if not rows:
        entry.delete()
        return
    average_and_games = {"average": sum(rows) / len(rows), "games": len(rows)}
    if not entry.update(**average_and_games):
        LeaderboardEntry.objects.create(player=player, rules_key=rules.key, **average_and_games)


def top(rules: Rules, viewer: Player) -> list[Place]:
    """Equal averages share a place."""
    in_order = _listed(rules).order_by("average", "-games", "player")
    best = in_order.select_related("player__user")[:PLACES_SHOWN]
    averages = [entry.average for entry in best]
    return [_place_of(entry, averages.index(entry.average) + 1, viewer) for entry in best]


def own_place(rules: Rules, viewer: Player) -> Place | None:
    """It has no place if the player has too few games, or has opted out."""
    entry = LeaderboardEntry.objects.filter(player_id=viewer.lookup_id, rules_key=rules.key).first()
    if entry is None:
        return None
    if entry.games < FEWEST_GAMES or not viewer.on_leaderboards:
        return _place_of(entry, None, viewer)
    return _place_of(entry, _listed(rules).filter(average__lt=entry.average).count() + 1, viewer)


def _listed(rules: Rules) -> QuerySet[LeaderboardEntry]:
    """Those who are left out are few, so they are looked up, and not each player's row."""
    inactive = get_user_model().objects.filter(is_active=False)
    listed = (
        LeaderboardEntry.objects.filter(rules_key=rules.key, games__gte=FEWEST_GAMES)
        .exclude(player__in=Player.objects.filter(on_leaderboards=False))
        .exclude(player__in=Player.objects.filter(user__in=inactive))
    )
    # A guest's name was for the house, in case the site has been given an address since.
    return listed.exclude(player__in=Player.objects.named_guests()) if settings.SITE_URL else listed


def _place_of(entry: LeaderboardEntry, place: int | None, viewer: Player) -> Place:
    player = entry.player
    return Place(place, str(player), entry.average, entry.games, player.pk == viewer.pk)
