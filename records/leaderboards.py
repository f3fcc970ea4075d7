"""Leaderboards. One lucky guess is not skill, so players are ranked by their recent average."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Case, QuerySet, When

from games.models import Game, Player, prepared
from games.moves.locks import lock_stored_player
from games.rules import Rules
from games.rules.state import Outcome
from records.models import Standing, Strike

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
    recent = _recent_games(player=player.pk, rules=rules.key)
    rows = [rules.rows + 1 if won_in is None else won_in for won_in in recent]
    standing = Standing.objects.filter(player=player, rules_key=rules.key)
    if not rows:
        standing.delete()
        return
    figures = {"average": sum(rows) / len(rows), "games": len(rows)}
    if not standing.update(**figures):
        Standing.objects.create(player=player, rules_key=rules.key, **figures)


@prepared.Prepared
def _recent_games() -> QuerySet[Game, int | None]:
    """The rows of each that was won with no help, and None for each of the others."""
    own = Game.objects.filter(player=prepared.number("player"), rules_key=prepared.text("rules"))
    won_in = Case(When(outcome=Outcome.WON, helped=False, then="rows_used"))
    newest_first = own.on_leaderboards().order_by("-started_at")
    return newest_first.values_list(won_in, flat=True)[:RECENT_GAMES]


@transaction.atomic
def strike(*, player: Player) -> None:
    """Take all that a player has played so far off the leaderboards, for good."""
    lock_stored_player(player)
    standings = Standing.objects.filter(player=player)
    newest_first = player.games.on_leaderboards().order_by("-started_at")
    for key in standings.values_list("rules_key", flat=True):
        if game := newest_first.filter(rules_key=key).first():
            Strike.objects.create(game=game)
    player.games.filter(ranked=True).update(ranked=False)
    standings.delete()


def was_struck(rules: Rules, player: Player) -> bool:
    return Strike.objects.filter(game__player=player.lookup_id, game__rules_key=rules.key).exists()


def top(rules: Rules, viewer: Player) -> list[Entry]:
    """Equal averages share a place."""
    in_order = _listed(rules).order_by("average", "-games", "player")
    best = in_order.select_related("player__user")[:PLACES_SHOWN]
    averages = [standing.average for standing in best]
    return [_entry(standing, averages.index(standing.average) + 1, viewer) for standing in best]


def own_entry(rules: Rules, viewer: Player) -> Entry | None:
    """It has no place if the player has too few games, or has opted out."""
    standing = Standing.objects.filter(player_id=viewer.lookup_id, rules_key=rules.key).first()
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
