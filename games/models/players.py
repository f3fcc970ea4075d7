import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.models.games import Game
from games.models.preferences import Preferences
from games.models.queries import GameQuerySet
from games.rules.presets import NEWCOMER


class Player(Preferences):
    """A guest, known by the hash of the token in a browser's cookie, or a user."""

    token_hash = models.CharField(max_length=64, unique=True, null=True, blank=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, null=True, blank=True
    )
    on_leaderboards = models.BooleanField(_("on the leaderboards"), default=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    last_move_on = models.DateField(_("last move"), default=timezone.localdate)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(
                fields=["id"], condition=Q(on_leaderboards=False), name="unlisted_players"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(token_hash__isnull=False) ^ Q(user__isnull=False),
                name="player_is_guest_or_user",
            ),
        ]

    def __str__(self) -> str:
        return str(self.user) if self.user else _("Guest %(number)s") % {"number": self.pk}

    def first_game(self) -> Game:
        """The unsaved game that a newcomer is shown.

        Its id follows from the token or the user, so every tab is on the same game before
        anything is stored.
        """
        who = self.token_hash or f"user {self.user_id}"
        game_id = uuid.uuid5(uuid.NAMESPACE_OID, f"first game of {who}")
        kind = kinds.DEFAULT
        return Game.new(player=self, kind=kind, state=kind.start(NEWCOMER.rules), id=game_id)

    def current_game(self) -> Game:
        """The game at /. A finished game stays there until the next one starts."""
        if self.pk is None:
            return self.first_game()
        return self.games.current().get()

    def games_set_aside(self) -> GameQuerySet:
        """The newest first. Only signing in brings a second game to a board."""
        if self.user_id is None:
            return Game.objects.none()
        return Game.objects.of(self).set_aside().order_by("-started_at")
