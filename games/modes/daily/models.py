from datetime import timedelta

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.models import ROW_LENGTH, Game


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


def still_played() -> Q:
    """Picks the daily games whose secret someone can still start on, or has not finished."""
    yesterday = timezone.now().date() - timedelta(days=1)  # in UTC; further west it is today
    unfinished = Game.objects.unfinished().filter(daily=OuterRef("daily"))
    return Q(kind=kinds.DAILY.name) & (Q(daily__day__gte=yesterday) | Q(Exists(unfinished)))
