"""The rows of a game. Pegs are kept in the notation of `games.rules.codes`."""

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

ROW_LENGTH = 12


class Guess(models.Model):
    game = models.ForeignKey("Game", on_delete=models.CASCADE, related_name="guesses")
    row = models.PositiveSmallIntegerField(_("row"))
    pegs = models.CharField(_("pegs"), max_length=ROW_LENGTH)
    made_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = _("guess")
        verbose_name_plural = _("guesses")
        constraints = [
            models.UniqueConstraint(fields=["game", "row"], name="one_guess_per_row"),
            models.CheckConstraint(condition=Q(row__gte=1), name="rows_count_from_one"),
        ]

    def __str__(self) -> str:
        return f"{self.row}: {self.pegs}"


class Hint(models.Model):
    guess = models.OneToOneField(Guess, on_delete=models.CASCADE, primary_key=True)
    black = models.PositiveSmallIntegerField(_("black"))
    white = models.PositiveSmallIntegerField(_("white"))
    pins = models.CharField(_("pins"), max_length=ROW_LENGTH)
    by_person = models.BooleanField(_("given by a person"), default=False)

    class Meta:
        verbose_name = _("hint")
        verbose_name_plural = _("hints")
        constraints = [
            models.CheckConstraint(
                condition=Q(black__lte=Length("pins") - F("white")), name="no_more_pins_than_holes"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.black},{self.white}"
