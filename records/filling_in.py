"""Filling in finished games' rows without luck. The solver runs first, and then a lock is taken."""

import time
from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Case, Q, QuerySet, When

from games import coach
from games.full_disk import saved_if_possible
from games.models import Game, Player
from games.rules import Rules
from records import leaderboards
from records.models import LeaderboardEntry, RowsWithoutLuck

SECONDS_PER_VISIT = 0.05
ENTRIES_PER_VISIT = 20


def figure_of(game: Game) -> RowsWithoutLuck:
    """It is not stored yet."""
    rows = coach.rows_without_luck(game.rules, game.state.turns)
    return RowsWithoutLuck(game_id=game.pk, rows=rows)


def figures_until(ends_at: float, ids: Iterable[UUID]) -> list[RowsWithoutLuck]:
    """Of the newest of those games, and of one at least."""
    figures = []
    for game in Game.objects.filter(pk__in=ids).order_by("-ended_at"):
        figures.append(figure_of(game))
        if time.monotonic() >= ends_at:
            break
    return figures


def store(figures: list[RowsWithoutLuck], *, player_id: int, rules: Rules) -> None:
    """Meanwhile another worker may have stored them, or the games may have been deleted."""
    with suppress(IntegrityError), transaction.atomic():
        player = Player.objects.select_for_update().filter(pk=player_id).first()
        RowsWithoutLuck.objects.bulk_create(figures, ignore_conflicts=True)
        # A player who is being deleted has games for a while, and must not get an entry back.
        if player and leaderboards.entry_of(player, rules).exists():
            leaderboards.update_entry(player, rules)


def waiting_entries() -> QuerySet[LeaderboardEntry]:
    return LeaderboardEntry.objects.filter(missing__gt=0)


def fill_in_entries(*, viewer: Player, rules: Rules) -> bool:
    """One batch. Returns whether it could be stored.

    The viewer comes first, then the leaderboard that they look at from its top, then the others.
    """
    ends_at = time.monotonic() + SECONDS_PER_VISIT
    shown = leaderboards.shown_to(viewer, rules)
    urgency = Case(When(shown & Q(player=viewer.lookup_id), 0), When(shown, 1), default=2)
    entries = waiting_entries().select_related("player").order_by(urgency, "average", "pk")
    is_stored = False
    for entry in entries[:ENTRIES_PER_VISIT]:
        recent = leaderboards.ranked_games(entry.player, entry.rules)
        figures = figures_until(ends_at, recent.missing if recent else [])
        with saved_if_possible():
            store(figures, player_id=entry.player_id, rules=entry.rules)
            is_stored = True
        if time.monotonic() >= ends_at:
            break
    return is_stored
