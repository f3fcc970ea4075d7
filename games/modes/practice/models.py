from django.db import models

from games.models import Game, Guess
from games.rules.codes import DIGITS


class PracticeGame(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="practice")
    given_rows = models.PositiveSmallIntegerField()
    # Those of rows that were pasted, one for each colour.
    symbols = models.CharField(max_length=len(DIGITS), blank=True, default="", db_default="")
    # The row of a past game that it tries again.
    retries = models.ForeignKey(
        Guess, models.SET_NULL, null=True, blank=True, related_name="retries"
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Practice from row {self.given_rows + 1}"
