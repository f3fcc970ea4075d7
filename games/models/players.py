import uuid
from datetime import date
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import registry
from games.models import names
from games.models.devices import Device
from games.models.games import Game
from games.models.names import NAME_LENGTH
from games.models.preferences import Preferences
from games.models.queries import GameQuerySet
from games.rules.presets import NEWCOMER

BEGINNER_GAMES = 3
NAMED = ~Q(name="")


class PlayerQuerySet(models.QuerySet["Player"]):
    def on_device(self, token_hash: str) -> Self:
        """The guests of the browser that has this token."""
        devices = Device.objects.filter(token_hash=token_hash)
        return self.filter(pk__in=devices.values("player")).order_by("pk")

    def forgotten(self, *, since: date) -> Self:
        """Guests with no device that has been here since then. At home a named player never is."""
        in_use = Device.objects.filter(last_seen_on__gte=since).values("token_hash")
        on_those = Device.objects.filter(token_hash__in=in_use).values("player")
        gone = self.filter(user=None, last_seen_on__lt=since).exclude(pk__in=on_those)
        return gone if settings.SITE_URL else gone.exclude(NAMED)

    def called(self, name: str) -> Self:
        """Guests who have that name, however it is cased or spaced."""
        return self.exclude(name_key="").filter(name_key=names.key(name))

    def named_guests(self) -> Self:
        return self.filter(NAMED)


class Player(Preferences):
    """A guest, who is known by their devices, or a user."""

    # A guest's is that of the device they began on, so that two first moves store one player. It
    # is a random one if they were added to a device, or have left that one. It opens nothing.
    token_hash = models.CharField(max_length=64, unique=True, null=True, blank=True)
    name = models.CharField(
        _("name"), max_length=NAME_LENGTH, blank=True, default="", db_default=""
    )
    # `moves.naming` keeps these two. The number tells apart those who share a name.
    name_key = models.CharField(max_length=names.KEY_LENGTH, blank=True, default="", db_default="")
    name_number = models.PositiveIntegerField(default=1, db_default=1)
    face = models.CharField(max_length=1, default="2", db_default="2")  # the sign of a peg
    animal = models.CharField(max_length=1, blank=True, default="", db_default="")  # an emoji
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, null=True, blank=True
    )
    on_leaderboards = models.BooleanField(_("on the leaderboards"), default=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    # A visit counts for all who share the device.
    last_seen_on = models.DateField(_("last seen"), default=timezone.localdate)
    # For so many more games the hints are put into words. Players from before that had none.
    beginner_games = models.PositiveSmallIntegerField(default=BEGINNER_GAMES, db_default=0)
    tips_seen = models.CharField(max_length=100, blank=True, default="", db_default="")

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(
                fields=["id"], condition=Q(on_leaderboards=False), name="unlisted_players"
            ),
            models.Index(fields=["id"], condition=NAMED, name="named_guests"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(token_hash__isnull=False) ^ Q(user__isnull=False),
                name="player_is_guest_or_user",
            ),
            models.UniqueConstraint(
                fields=["name_key", "name_number"],
                condition=~Q(name_key=""),
                name="namesakes_are_numbered",
            ),
        ]

    def __str__(self) -> str:
        """For lists, in which no two may look alike."""
        if self.name and self.name_number > 1:
            return f"{self.name} ({self.name_number})"
        return self.own_name or _("Guest %(number)s") % {"number": self.pk}

    @property
    def own_name(self) -> str:
        """Empty for a guest who has not taken one."""
        return str(self.user) if self.user else self.name

    @property
    def shown_name(self) -> str:
        """A namesake's number is shown only at home, where it is small and means something."""
        if self.name and not settings.SITE_URL:
            return str(self)
        return self.own_name or str(_("Guest"))

    @property
    def initial(self) -> str:
        """What their face shows."""
        return self.animal or self.own_name[:1].upper()[:1]

    @property
    def is_in_first_game(self) -> bool:
        return self.beginner_games == BEGINNER_GAMES

    @property
    def has_public_name(self) -> bool:
        """At home everyone knows who Otter is. A site with an address needs an account."""
        return self.user_id is not None or bool(self.name and not settings.SITE_URL)

    @property
    def lookup_id(self) -> int:
        """For a newcomer, one that no row has. With None, SQLite would read the whole table."""
        return self.pk or 0

    def id_for(self, thing: str) -> uuid.UUID:
        """It follows from the token or the user, so all tabs agree before anything is stored."""
        who = self.token_hash or f"user {self.user_id}"
        return uuid.uuid5(uuid.NAMESPACE_OID, f"{thing} of {who}")

    def first_game(self) -> Game:
        """The unsaved game that a newcomer is shown."""
        game_id = self.id_for("first game")
        kind = registry.first_kind()
        return Game.new(player=self, kind=kind, state=kind.start(NEWCOMER.rules), id=game_id)

    def current_game(self) -> Game:
        """The game at /. A finished game stays there until the next one starts."""
        if self.pk is None:
            return self.first_game()
        return self.games.current().get()

    def games_set_aside(self) -> GameQuerySet:
        """The newest first. Only a merge brings a second game to a board."""
        return Game.objects.of(self).set_aside().order_by("-started_at")
