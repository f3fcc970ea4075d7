"""What a guest has, in words, for the questions about whose it is."""

from django.utils.translation import ngettext

from games import registry
from games.models import Game, Player
from games.models.preferences import PREFERENCE_NAMES


def of(player: Player) -> list[str]:
    games = Game.objects.of(player).of_kinds(lambda kind: kind.is_in_history)
    named = []
    if count := games.in_history().count():
        words = ngettext("%(count)d finished game", "%(count)d finished games", count)
        named.append(words % {"count": count})
    if count := games.under_way().count():
        words = ngettext("%(count)d unfinished game", "%(count)d unfinished games", count)
        named.append(words % {"count": count})
    return named + [words for mode in registry.modes for words in mode.belongings_of(player)]


def has_own_settings(player: Player) -> bool:
    usual = Player()
    return any(getattr(player, name) != getattr(usual, name) for name in PREFERENCE_NAMES)
