"""Leaderboards. One lucky guess is not skill, so players are ranked by their recent average."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Game, Player
from games.rules import Rules
from games.rules.state import Outcome
from games.storing import hold_player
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
    # So that no bad game can be made to vanish, one that is set aside counts as lost meanwhile.
    played = ~Q(outcome=Outcome.UNPLAYED) | Q(helped=True)
    settled = Q(ended_at__isnull=False) | Q(in_hand=False)
    games = player.games.filter(played, settled, ranked=True, rules_key=rules.key)
    rows = [
        game.rows_used if counts_for_records(game) else rules.rows + 1
        for game in games.order_by("-started_at")[:RECENT_GAMES]
    ]
    if rows:
        figures = {"average": sum(rows) / len(rows), "games": len(rows)}
        Standing.objects.update_or_create(player=player, rules_key=rules.key, defaults=figures)
    else:
        Standing.objects.filter(player=player, rules_key=rules.key).delete()


@transaction.atomic
def strike(*, player: Player) -> None:
    """Take all that a player has played so far off the leaderboards, for good."""
    hold_player(player)
    player.games.filter(ranked=True).update(ranked=False)
    Standing.objects.filter(player=player).delete()


def top(rules: Rules, viewer: Player) -> list[Entry]:
    """Equal averages share a place."""
    best = _listed(rules).select_related("player__user").order_by("average", "pk")[:PLACES_SHOWN]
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
    return Standing.objects.filter(
        rules_key=rules.key,
        games__gte=FEWEST_GAMES,
        player__on_leaderboards=True,
        player__user__is_active=True,
    )


def _entry(standing: Standing, place: int | None, viewer: Player) -> Entry:
    player = standing.player
    return Entry(place, str(player), standing.average, standing.games, player.pk == viewer.pk)
