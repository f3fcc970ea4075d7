"""What becomes of a player's puzzles when they sign in, or ask for their data."""

from typing import Any

from django.db.models import Exists, OuterRef

from games.models import Player
from games.modes.puzzles.models import Attempt
from games.moves.notes import marks_of


def merge_attempts(*, guest: Player, account: Player) -> None:
    """Of two tries at one puzzle, a finished one stays, and else the account's.

    The caller holds the locks of both players.
    """
    same = {"level": OuterRef("level"), "rows": OuterRef("rows")}
    finished = guest.attempts.exclude(ended_at=None).filter(**same)
    account.attempts.filter(Exists(finished), ended_at=None).delete()
    guest.attempts.filter(Exists(account.attempts.filter(**same))).delete()
    guest.attempts.update(player=account)


def attempts_as_data(player: Player) -> list[dict[str, Any]]:
    facts = ("level", "rows", "pegs", "had_a_wrong_check", "is_solved", "started_at", "ended_at")
    return [
        {
            **{name: getattr(attempt, name) for name in facts},
            "notes": marks_of(attempt.notes),
            "steps": attempt.told.steps,
        }
        for attempt in Attempt.objects.of(player).reverse()
    ]
