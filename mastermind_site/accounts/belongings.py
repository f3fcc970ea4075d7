"""What a guest has, in words, for the questions about whose it is."""

from django.utils.translation import ngettext

from games.models import Game, Player
from games.models.preferences import PREFERENCE_NAMES
from games.modes.challenges.models import Challenge
from games.modes.puzzles.models import Attempt
from games.modes.rooms.models import Seat


def of(player: Player) -> list[str]:
    games = Game.objects.of(player)
    listed = games.of_kinds(lambda kind: kind.is_in_history)
    finished, unfinished = games.in_history().count(), listed.under_way().count()
    lessons = games.filter(lesson__isnull=False).values("lesson__number").distinct().count()
    puzzles = Attempt.objects.of(player).count()
    challenges = Challenge.objects.sent().filter(source__in=games).count()
    rooms = Seat.objects.of(player).count()
    counted = (
        (finished, ngettext("%(count)d finished game", "%(count)d finished games", finished)),
        (
            unfinished,
            ngettext("%(count)d unfinished game", "%(count)d unfinished games", unfinished),
        ),
        (lessons, ngettext("%(count)d lesson", "%(count)d lessons", lessons)),
        (puzzles, ngettext("%(count)d puzzle", "%(count)d puzzles", puzzles)),
        (challenges, ngettext("%(count)d challenge", "%(count)d challenges", challenges)),
        (rooms, ngettext("%(count)d seat in a room", "%(count)d seats in rooms", rooms)),
    )
    return [words % {"count": count} for count, words in counted if count]


def has_own_settings(player: Player) -> bool:
    usual = Player()
    return any(getattr(player, name) != getattr(usual, name) for name in PREFERENCE_NAMES)
