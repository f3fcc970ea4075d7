"""Working out what each row lost, and keeping that."""

from contextlib import suppress

from django.db import IntegrityError

from games import coach
from games.full_disk import saved_if_possible
from games.models import Game, RowReview
from games.rules.findings import Reviewed


def review_rows(game: Game, *, skip: int = 0) -> dict[int, Reviewed]:
    """Of the rows after the first `skip` and any head start, by number.

    It is slow for those that are not stored.
    """
    reviewed, turns = RowReview.objects.by_row(game), game.state.turns
    done = max(reviewed, default=max(skip, game.head_start))
    if done >= len(turns):
        return reviewed
    added = dict(enumerate(coach.review(game.rules, turns, skip=done), start=done + 1))
    # Another tab may have been quicker, or the game may have been deleted meanwhile.
    with suppress(IntegrityError), saved_if_possible():
        guesses = game.guesses.filter(row__in=added).order_by("row").values_list("pk", "row")
        rows = [_to_store(guess, added[row]) for guess, row in guesses]
        RowReview.objects.bulk_create(rows, ignore_conflicts=True)
    return reviewed | added


def _to_store(guess_id: int, reviewed: Reviewed) -> RowReview:
    details = reviewed._asdict()
    return RowReview(guess_id=guess_id, rows_lost=details.pop("rows_lost"), details=details)
