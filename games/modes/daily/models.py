from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import ROW_LENGTH
from games.rules import Rules
from games.rules.presets import Preset, Type

RULES: dict[Type, Rules] = {game_type: Preset(game_type).rules for game_type in Type}
ON_TIME, LATE = "daily", "late_daily"  # the names of the two kinds


class Daily(models.Model):
    """One day's secret for one type. It is drawn when the first player asks for it."""

    day = models.DateField(_("day"))
    rules_key = models.CharField(_("rules"), max_length=64)
    secret = models.CharField(max_length=ROW_LENGTH)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["day", "rules_key"], name="one_secret_a_day"),
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.rules_key}"
