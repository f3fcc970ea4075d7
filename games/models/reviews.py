from typing import TYPE_CHECKING, Self

from django.db import models

from games.models.rows import Guess
from games.rules.findings import LOST_UNDER, Mark, Reviewed

if TYPE_CHECKING:
    from games.models.games import Game


class RowReviewQuerySet(models.QuerySet["RowReview"]):
    def by_row(self, game: "Game") -> dict[int, Reviewed]:
        stored = self.filter(guess__game=game.pk).order_by("guess__row")
        return {
            row: Reviewed.read({**details, "rows_lost": lost})
            for row, lost, details in stored.values_list("guess__row", "rows_lost", "details")
        }

    def blunders(self) -> Self:
        return self.filter(rows_lost__gte=LOST_UNDER[Mark.SLIP])

    def played_well(self) -> Self:
        return self.filter(rows_lost__lt=LOST_UNDER[Mark.NONE])


class RowReview(models.Model):
    """What the coach made of a row. It is worked out when it is first asked for."""

    guess = models.OneToOneField(Guess, models.CASCADE, primary_key=True, related_name="review")
    rows_lost = models.FloatField()
    details = models.JSONField()  # the rest of a `Reviewed`

    objects = RowReviewQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rows_lost:.2f}"
