from django.db import models

from games.models import Game


class Look(models.Model):
    """The shield was opened in a game for two. The device cannot know who held it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="looks")
    row = models.PositiveSmallIntegerField(null=True, blank=True)  # Release 0.2.0 stored none.

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "row"], name="one_look_per_row")]

    def __str__(self) -> str:
        return f"A look at row {self.row}"
