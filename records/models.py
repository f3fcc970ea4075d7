from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import wording
from games.models import NAME_LENGTH, Game, Player
from games.rules import Rules


class Category(models.Model):
    """What a record hangs on: a player, a set of rules and the number of players."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, verbose_name=_("player"))
    rules_key = models.CharField(_("rules"), max_length=64)
    players = models.PositiveSmallIntegerField(
        _("players"), choices={1: _("1 player"), 2: _("2 players")}
    )

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["player", "rules_key", "players"], name="one_%(class)s_per_category"
            ),
        ]

    @staticmethod
    def of(game: Game) -> dict[str, Any]:
        return {"player_id": game.player_id, "rules_key": game.rules_key, "players": game.players}

    @property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key)


class Record(Category):
    """The lowest row on which a player has solved a game, with no help."""

    rows = models.PositiveSmallIntegerField(_("rows"))
    previous_rows = models.PositiveSmallIntegerField(_("previous record"), null=True, blank=True)
    game = models.OneToOneField(Game, on_delete=models.CASCADE, verbose_name=_("game"))
    codebreaker = models.CharField(_("codebreaker"), max_length=NAME_LENGTH, blank=True)
    set_at = models.DateTimeField(_("date"), db_index=True)

    class Meta(Category.Meta):
        verbose_name = _("record")
        verbose_name_plural = _("records")
        default_permissions = ("view", "delete")
        permissions = [("rebuild_record", "Can rebuild records from games")]

    def __str__(self) -> str:
        return f"{wording.rules_in_full(self.rules)}: {self.rows}"


class Deletion(Category):
    """A player's own deletion of a record. Games that had ended by then never set it again."""

    deleted_at = models.DateTimeField()

    class Meta(Category.Meta):
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rules_key} {self.deleted_at}"
