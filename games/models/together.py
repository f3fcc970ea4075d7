"""What ties games together: a match, a day's secret, a challenge."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.rows import ROW_LENGTH
from games.rules.match import Lineup

NAME_LENGTH = 20


class Match(models.Model):
    """Two people at one player's device, who take turns as codemaker. The first named begins."""

    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="matches")
    first_name = models.CharField(max_length=NAME_LENGTH)
    second_name = models.CharField(max_length=NAME_LENGTH)
    length = models.PositiveSmallIntegerField(_("games"))

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")

    def __str__(self) -> str:
        return " – ".join(self.names)

    @property
    def names(self) -> tuple[str, str]:
        return self.first_name, self.second_name

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.first_name, self.second_name, self.length)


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


class Challenge(models.Model):
    """A link to the rules and secret of its `source`: a game that was played, or a draft."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    source = models.OneToOneField("Game", on_delete=models.CASCADE, related_name="sent_as")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.source_id)

    def get_absolute_url(self) -> str:
        return reverse("games:challenge", args=[self.pk])
