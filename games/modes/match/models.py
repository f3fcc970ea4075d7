from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import NAME_LENGTH, Game, GameQuerySet, Player
from games.modes.match.points import codemaker_side


class Match(models.Model):
    """Two people at one player's device, who take turns as codemaker. The first named begins."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="matches")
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
    def games(self) -> GameQuerySet:
        return Game.objects.filter(in_match__match=self)


class GameInMatch(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="in_match")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_game_for_each_number"),
        ]

    def __str__(self) -> str:
        return f"Game {self.number} of {self.match}"

    @property
    def codebreaker(self) -> str:
        return self.match.names[1 - codemaker_side(self.number)]


class Look(models.Model):
    """The shield was opened in a game for two. The device cannot know who held it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="looks")
    row = models.PositiveSmallIntegerField(null=True, blank=True)  # Release 0.2.0 stored none.

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "row"], name="one_look_per_row")]

    def __str__(self) -> str:
        return f"A look at row {self.row}"
