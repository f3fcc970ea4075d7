"""Finding players and games by name, whatever its case."""

import re
import unicodedata

from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.utils import translation

from games import registry
from games.models import Game, Player
from games.models.queries import any_of
from games.models.search import containing


def games_with(name: str) -> QuerySet[Game]:
    """Those that name someone other than their player."""
    conditions = (kind.named_with(name) for kind in registry.kinds.values())
    return Game.objects.filter(any_of(filter(None, conditions)))


def name_in_english(player: Player) -> str:
    with translation.override("en"):
        return str(player)


def players_called(term: str) -> QuerySet[Player, int]:
    """Their ids. Any guest is also found as "Guest 12" or as "12"."""
    key = unicodedata.normalize("NFKC", term).casefold()  # SQLite folds only ASCII.
    players = Player.objects.values_list("pk", flat=True)
    accounts = players.filter(user__in=get_user_model().objects.filter(name_key__contains=key))
    guests = Player.objects.named_guests().filter(containing(term, "name"))
    # Joined by OR, these would have PostgreSQL read every player.
    called = accounts.union(guests.values_list("pk", flat=True), all=True)
    digits = re.search(r"[0-9]{1,15}", term)
    if digits:
        guest = Player(pk=int(digits[0]))
        if term.casefold() in (digits[0], str(guest).casefold(), name_in_english(guest).casefold()):
            return called.union(players.filter(pk=guest.pk, user=None), all=True)
    return called
