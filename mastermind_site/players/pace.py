"""The time that a player takes over a row, which is how a cheat shows."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from uuid import UUID

from django.db.models import F

from games.models import Game, Guess


def seconds_per_row(games: Iterable[Game]) -> dict[UUID, list[float]]:
    """From each row to the next. A first row has no time: a game starts when it is dealt."""
    own = [
        game.pk
        for game in games
        if game.kind.player_guesses and game.players == 1 and not game.kind.shares_its_rows
    ]
    guesses = Guess.objects.filter(game__in=own, row__gt=F("game__head_start")).order_by("row")
    times: dict[UUID, list[datetime]] = defaultdict(list)
    for game_id, made_at in guesses.values_list("game", "made_at"):
        times[game_id].append(made_at)
    return {
        game_id: [(later - earlier).total_seconds() for earlier, later in pairwise(made)]
        for game_id, made in times.items()
    }
