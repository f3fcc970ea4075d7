from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.days import DayResult
from games.mode import CalendarPart, Mode, Offer
from games.models import Player
from games.modes.puzzles import daily
from games.modes.puzzles.models import Attempt
from games.modes.puzzles.progress import Level, levels_of
from games.moves.notes import marks_of
from games.registry import Milestone
from games.rules.puzzles import FIRST_PUZZLE

OFFER = "games/modes/puzzles/offer.html"
_FACTS = (
    *("level", "rows", "pegs", "had_a_wrong_check", "is_solved", "started_at", "ended_at"),
    *("steps", "is_repeat", "day", "is_late"),
)


class PuzzleOfTheDay(NamedTuple):
    level: int
    attempt: Attempt | None


class Puzzles(Mode):
    """It has no kind of game, since nobody guesses in a puzzle."""

    offer = Offer("learn", section=OFFER, tiles=f"{OFFER}#tiles")
    board_views = ("games:puzzle",)

    def offer_to(self, player: Player) -> list[Level]:
        return levels_of(player)

    def next_step(self, details: list[Level]) -> str:
        return f"{OFFER}#next_step"

    def on_calendar(self, player: Player, month: Sequence[date], chosen: date) -> CalendarPart:
        tries = daily.tries_by_day(player, month)
        results = {
            day: DayResult.of(
                is_over=bool(one.ended_at), is_solved=one.is_solved, is_late=one.is_late
            )
            for day, one in tries.items()
        }
        details = PuzzleOfTheDay(daily.level_of(chosen), tries.get(chosen))
        template = "games/modes/puzzles/on_calendar.html"
        return CalendarPart(_("Puzzle of the day"), "square", results, template, details)

    def has_reached(self, player: Player, milestone: Milestone) -> bool:
        first = Attempt.objects.of(player).filter(**FIRST_PUZZLE)
        if milestone is Milestone.SOLVED_THE_FIRST_PUZZLE:
            return first.filter(is_solved=True).exists()
        if milestone is Milestone.ENDED_THE_FIRST_PUZZLE:
            return first.exclude(ended_at=None).exists()
        return False

    def belongings_of(self, player: Player) -> list[str]:
        count = Attempt.objects.of(player).first_tries().count()
        words = ngettext("%(count)d puzzle", "%(count)d puzzles", count)
        return [words % {"count": count}] if count else []

    def merge(self, *, guest: Player, into: Player) -> None:
        """Of two tries at one puzzle, the first to end counts, and the other becomes a repeat.

        An unfinished one gives way to one that is over, and else the guest's does.
        """
        same = {"level": OuterRef("level"), "rows": OuterRef("rows")}
        own, brought = into.attempts.first_tries(), guest.attempts.first_tries()
        finished = brought.exclude(ended_at=None).filter(**same)
        own.unfinished().filter(Exists(finished)).delete()
        guest.attempts.unfinished().filter(Exists(own.filter(**same))).delete()
        own.filter(Exists(finished.filter(ended_at__lt=OuterRef("ended_at")))).update(
            is_repeat=True
        )
        brought.filter(Exists(own.filter(**same))).update(is_repeat=True)
        guest.attempts.update(player=into)

    def rows_to_delete(self, player: Player) -> list[QuerySet[Any]]:
        return [player.attempts.all()]

    def player_as_data(self, player: Player) -> dict[str, Any]:
        attempts = [
            {
                **{name: getattr(attempt, name) for name in _FACTS},
                "notes": marks_of(attempt.notes),
            }
            for attempt in Attempt.objects.of(player).with_their_days().reverse()
        ]
        return {"puzzles": attempts}
