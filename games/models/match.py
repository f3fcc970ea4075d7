from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.names import NAME_LENGTH
from games.rules.match import Lineup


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
