from django.db import models

from games.models.games import Game


class Explanation(models.Model):
    """How far the coach has explained a game."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True)
    told = models.JSONField(default=list)  # a `games.rules.steps.Told`

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.game_id)
