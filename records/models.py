from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.board import wording
from games.models import NAME_LENGTH, Game, Player
from games.rules import Rules

REASON_LENGTH = 200


class Record(models.Model):
    """The lowest row on which a player has solved a game, with no help."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, verbose_name=_("player"))
    rules_key = models.CharField(_("rules"), max_length=64)
    players = models.PositiveSmallIntegerField(
        _("players"), choices={1: _("1 player"), 2: _("2 players")}
    )
    rows = models.PositiveSmallIntegerField(_("rows"))
    previous_rows = models.PositiveSmallIntegerField(_("previous record"), null=True, blank=True)
    game = models.OneToOneField(Game, on_delete=models.CASCADE, verbose_name=_("game"))
    codebreaker = models.CharField(_("codebreaker"), max_length=NAME_LENGTH, blank=True)
    set_at = models.DateTimeField(_("date"), db_index=True)

    class Meta:
        verbose_name = _("record")
        verbose_name_plural = _("records")
        default_permissions = ("view", "delete")
        permissions = [("rebuild_record", "Can rebuild records from games")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "rules_key", "players"], name="one_record_per_player_and_rules"
            ),
        ]

    def __str__(self) -> str:
        return f"{wording.rules_in_full(self.rules)}: {self.rows}"

    @property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key)


class WaivedWin(models.Model):
    """A win that sets no record in a rebuild, because the player deleted the record after it."""

    game = models.OneToOneField(
        Game, on_delete=models.CASCADE, primary_key=True, related_name="waived"
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.game_id)


class LeaderboardEntry(models.Model):
    """A player's recent rows without luck on one board, kept up as games end and are worked out.

    The three levels of a board share the key of the normal one.
    """

    player = models.ForeignKey(Player, on_delete=models.CASCADE, verbose_name=_("player"))
    rules_key = models.CharField(_("rules"), max_length=64)
    average = models.FloatField(_("rows without luck"))
    games = models.PositiveSmallIntegerField(_("games"))
    # How many of those games still count by their rows.
    missing = models.PositiveSmallIntegerField(_("games to work out"), default=0)
    last_played_at = models.DateTimeField(_("last game"), default=timezone.now)

    class Meta:
        verbose_name = _("leaderboard entry")
        verbose_name_plural = _("leaderboard entries")
        default_permissions = ("view",)
        permissions = [("strike_leaderboardentry", "Can strike results from the leaderboards")]
        indexes = [
            # With all that a place is counted from, so that no row has to be read for it.
            models.Index(
                fields=["rules_key", "average", "-games", "player", "last_played_at"], name="places"
            ),
            models.Index(
                fields=["missing"], condition=models.Q(missing__gt=0), name="waiting_entries"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "rules_key"], name="one_standing_per_player_and_rules"
            ),
        ]

    def __str__(self) -> str:
        return f"{wording.rules_in_full(self.rules)}: {self.average:.2f}"

    @property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key)


class Strike(models.Model):
    """A game that an admin has struck from the leaderboards. Those struck together share a time.

    Release 0.2.0 did not note which games had counted. Its strikes are on the newest game of each
    leaderboard, have no time, and cannot be undone.
    """

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True)
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH, blank=True, default="")
    struck_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.game_id)


class RowsWithoutLuck(models.Model):
    """Of a finished game that had no help. It is worked out when a page first needs it."""

    game = models.OneToOneField(
        Game, on_delete=models.CASCADE, primary_key=True, related_name="without_luck"
    )
    rows = models.FloatField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rows:.2f}"
