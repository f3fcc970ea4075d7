"""Leaderboards. One lucky guess is not skill, so players are ranked by their recent average."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import QuerySet

from games.models import Game, Player
from games.moves.locks import lock_stored_player
from games.rules import Rules
from records.keeping import counts_for_records
from records.models import Standing

RECENT_GAMES = 20
FEWEST_GAMES = 10
PLACES_SHOWN = 50


class Entry(NamedTuple):
    place: int | None
    name: str
    average: float
    games: int
    is_own: bool


def note_result(*, game: Game, **signal: Any) -> None:
    """Receives `game_ended`."""
    if game.ranked:
        update_standing(game.player, game.rules)


def update_standing(player: Player, rules: Rules) -> None:
    """The caller holds the player's lock."""
    games = Game.objects.of(player).on_leaderboards().filter(rules_key=rules.key)
    recent = games.only("kind", "match", "outcome", "helped", "rows_used").order_by("-started_at")
    rows = [
        game.rows_used if counts_for_records(game) else rules.rows + 1
        for game in recent[:RECENT_GAMES]
    ]
    standing = Standing.objects.filter(player=player, rules_key=rules.key)
    if not rows:
        standing.delete()
        return
    figures = {"average": sum(rows) / len(rows), "games": len(rows)}
    if not standing.update(**figures):
        Standing.objects.create(player=player, rules_key=rules.key, **figures)


@transaction.atomic
def strike(*, player: Player) -> None:
    """Take all that a player has played so far off the leaderboards, for good."""
    lock_stored_player(player)
    player.games.filter(ranked=True).update(ranked=False)
    Standing.objects.filter(player=player).delete()


def top(rules: Rules, viewer: Player) -> list[Entry]:
    """Equal averages share a place."""
    in_order = _listed(rules).order_by("average", "-games", "player")
    best = in_order.select_related("player__user")[:PLACES_SHOWN]
    averages = [standing.average for standing in best]
    return [_entry(standing, averages.index(standing.average) + 1, viewer) for standing in best]


def own_entry(rules: Rules, viewer: Player) -> Entry | None:
    """It has no place if the player has too few games, or has opted out."""
    standing = Standing.objects.filter(player_id=viewer.pk, rules_key=rules.key).first()
    if standing is None:
        return None
    if standing.games < FEWEST_GAMES or not viewer.on_leaderboards:
        return _entry(standing, None, viewer)
    return _entry(standing, _listed(rules).filter(average__lt=standing.average).count() + 1, viewer)


def _listed(rules: Rules) -> QuerySet[Standing]:
    """Those who are left out are few, so they are looked up, and not each player's row."""
    inactive = get_user_model().objects.filter(is_active=False)
    listed = (
        Standing.objects.filter(rules_key=rules.key, games__gte=FEWEST_GAMES)
        .exclude(player__in=Player.objects.filter(on_leaderboards=False))
        .exclude(player__in=Player.objects.filter(user__in=inactive))
    )
    # A guest's name was for the house, in case the site has been given an address since.
    return listed.exclude(player__in=Player.objects.named_guests()) if settings.SITE_URL else listed


def _entry(standing: Standing, place: int | None, viewer: Player) -> Entry:
    player = standing.player
    return Entry(place, str(player), standing.average, standing.games, player.pk == viewer.pk)
