"""Taking a cheat's games off the leaderboards, and putting them back."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from games.models import Game, Player
from games.moves.locks import lock_stored_player
from games.rules import Rules
from records import leaderboards, ranking
from records.models import LeaderboardEntry, Strike


@transaction.atomic
def strike(*, player: Player, reason: str) -> None:
    """All that the player has started so far."""
    lock_stored_player(player)
    games, now = player.games.filter(ranked=True), timezone.now()
    ids = games.values_list("pk", flat=True)
    Strike.objects.bulk_create(
        [Strike(game_id=pk, reason=reason, struck_at=now) for pk in ids],
        # A struck game that was not begun is ranked again when its player is renamed or merged.
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["reason", "struck_at"],
    )
    games.update(ranked=False)
    LeaderboardEntry.objects.filter(player=player).delete()


@transaction.atomic
def undo(*, player: Player, struck_at: datetime) -> bool:
    """Returns whether there was such a strike."""
    lock_stored_player(player)
    games = Game.objects.filter(pk__in=_of(player).filter(struck_at=struck_at).values("game"))
    keys = set(games.values_list("rules_key", flat=True))
    games.update(ranked=True)
    _of(player).filter(struck_at=struck_at).delete()
    for board in {ranking.board_of(Rules.from_key(key)) for key in keys}:
        leaderboards.update_entry(player, board)
    return bool(keys)


def listed(player: Player) -> list[dict[str, Any]]:
    """Each with its `struck_at`, its `reason` and a count of `games`, the newest first."""
    together = _newest_first(player).values("struck_at", "reason")
    return [dict(one) for one in together.annotate(games=Count("game"))]


def latest_on(rules: Rules, player: Player) -> Strike | None:
    return _newest_first(player).filter(game__rules_key__in=ranking.keys_sharing(rules)).first()


def _newest_first(player: Player) -> QuerySet[Strike]:
    return _of(player).order_by(F("struck_at").desc(nulls_last=True))


def _of(player: Player) -> QuerySet[Strike]:
    return Strike.objects.filter(game__player=player.lookup_id)
