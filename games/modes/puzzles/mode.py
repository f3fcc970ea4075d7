from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import ngettext

from games.board.wording import TYPES
from games.mode import Mode, Offer
from games.models import Player
from games.modes.puzzles.models import Attempt
from games.moves.notes import marks_of
from games.registry import Milestone
from games.rules.puzzles import BOARDS, FIRST_PUZZLE

_FACTS = ("level", "rows", "pegs", "had_a_wrong_check", "is_solved", "started_at", "ended_at")


class Puzzles(Mode):
    """It has no kind of game, since nobody guesses in a puzzle."""

    offer = Offer("learn", "section", "games/modes/puzzles/offer.html")
    board_views = ("games:puzzle",)

    def offer_to(self, player: Player) -> list[tuple[int, object]]:
        return [(level, TYPES[board]) for level, board in BOARDS.items()]

    def has_reached(self, player: Player, milestone: Milestone) -> bool:
        first = Attempt.objects.of(player).filter(**FIRST_PUZZLE)
        if milestone is Milestone.SOLVED_THE_FIRST_PUZZLE:
            return first.filter(is_solved=True).exists()
        if milestone is Milestone.ENDED_THE_FIRST_PUZZLE:
            return first.exclude(ended_at=None).exists()
        return False

    def belongings_of(self, player: Player) -> list[str]:
        count = Attempt.objects.of(player).count()
        words = ngettext("%(count)d puzzle", "%(count)d puzzles", count)
        return [words % {"count": count}] if count else []

    def merge(self, *, guest: Player, into: Player) -> None:
        """Of two tries at one puzzle, a finished one stays, and else not the guest's."""
        same = {"level": OuterRef("level"), "rows": OuterRef("rows")}
        finished = guest.attempts.exclude(ended_at=None).filter(**same)
        into.attempts.filter(Exists(finished), ended_at=None).delete()
        guest.attempts.filter(Exists(into.attempts.filter(**same))).delete()
        guest.attempts.update(player=into)

    def rows_to_delete(self, player: Player) -> list[QuerySet[Any]]:
        return [player.attempts.all()]

    def player_as_data(self, player: Player) -> dict[str, Any]:
        attempts = [
            {
                **{name: getattr(attempt, name) for name in _FACTS},
                "notes": marks_of(attempt.notes),
                "steps": attempt.told.steps,
            }
            for attempt in Attempt.objects.of(player).reverse()
        ]
        return {"puzzles": attempts}
