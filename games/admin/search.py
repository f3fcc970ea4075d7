"""Finding players and games by name, whatever its case."""

import re
import unicodedata

from django.db.models import Q, QuerySet
from django.utils import translation

from games import registry
from games.models import Player
from games.models.queries import any_of
from games.models.search import containing


def games_naming(name: str) -> Q:
    """Picks those that name someone other than their player."""
    conditions = (kind.named_with(name) for kind in registry.kinds.values())
    return any_of(filter(None, conditions))


def name_in_english(player: Player) -> str:
    with translation.override("en"):
        return str(player)


def players_called(term: str) -> QuerySet[Player]:
    """Any guest is also found as "Guest 12" or as "12"."""
    key = unicodedata.normalize("NFKC", term).casefold()  # SQLite folds only ASCII.
    called = Q(user__name_key__contains=key) | containing(term, "name")
    if digits := re.search(r"[0-9]{1,15}", term):
        guest = Player(pk=int(digits[0]))
        if term.casefold() in (digits[0], str(guest).casefold(), name_in_english(guest).casefold()):
            called |= Q(pk=guest.pk, user=None)
    return Player.objects.filter(called)
