import uuid
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import NAME_LENGTH
from games.modes.rooms import keys
from games.modes.rooms.models.rounds import Round
from games.modes.rooms.models.seats import Seat
from games.modes.rooms.models.terms import (
    AWAY_AFTER,
    PRESENCE_EVERY,
    QUIET_AFTER,
    TEAM_AWAY_AFTER,
    TEAM_PRESENCE_EVERY,
    Clock,
    Stage,
    Way,
)
from games.rules import Rules
from games.rules.presets import NEWCOMER


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> Self:
        return self.filter(is_closed=False, last_move_at__gt=timezone.now() - QUIET_AFTER)

    def unused_for(self, span: timedelta) -> Self:
        """With no game in that time, and nobody gathering for one."""
        now = timezone.now()
        games = Round.objects.filter(room=OuterRef("pk"), starts_at__gte=now - span)
        quiet = self.filter(opened_at__lt=now - span, last_move_at__lte=now - QUIET_AFTER)
        return quiet.exclude(Exists(games))

    def hosted_by(self, player_id: int | None) -> Self:
        return self.listed().filter(host__player=player_id or 0)

    def listed(self) -> Self:
        return self.filter(is_solo=False)

    def with_its_state(self) -> Self:
        return self.select_related("round", "host")


class Room(models.Model):
    key = models.CharField(_("key"), max_length=keys.LENGTH, unique=True, default=keys.draw_key)
    # Pages ask for news by this, which cannot be guessed and so needs no rate limit.
    token = models.UUIDField(unique=True, default=uuid.uuid4, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True, default="")
    way = models.CharField(_("Way to play"), max_length=8, choices=Way, default=Way.RACE)
    rules_key = models.CharField(_("rules"), max_length=64, default=NEWCOMER.rules.key)
    rounds_wanted = models.PositiveSmallIntegerField(default=3)
    games_for_two = models.PositiveSmallIntegerField(default=2)  # who take turns
    clock = models.CharField(_("Clock"), max_length=10, choices=Clock, default=Clock.LAST_CALL)
    host_chooses = models.BooleanField(default=False)  # every row of a team game
    is_locked = models.BooleanField(_("locked"), default=False)
    made_up_names_only = models.BooleanField(default=False)
    has_no_emoji = models.BooleanField(default=False)
    latest_emoji = models.JSONField(default=list, blank=True)  # each an `emoji.Sent`
    # To all who have no seat, until its host opens it again. `is_open` also looks at the time.
    is_closed = models.BooleanField(default=False)
    # Opened by "Race the computer", and nobody has joined. Its player's next race replaces it.
    is_solo = models.BooleanField(default=False)

    host = models.ForeignKey("Seat", models.SET_NULL, null=True, blank=True, related_name="+")
    # The present match: its latest round, and how many it will have in all.
    match = models.PositiveIntegerField(default=1)
    round = models.ForeignKey("Round", models.SET_NULL, null=True, blank=True, related_name="+")
    length = models.PositiveSmallIntegerField(default=0)
    is_for_two = models.BooleanField(default=False)  # and so scored as a match at one screen
    is_match_over = models.BooleanField(default=False)
    # The board of the latest round that the host has put on the big screen, and its chosen row.
    shown_entry = models.ForeignKey(
        "RoundEntry", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    shown_row = models.PositiveSmallIntegerField(default=0)

    # `version` grows with every change, and `layout` with all but a rival's move, a proposal or an
    # emoji. `step` grows as the match moves on. Buttons name it, so two presses move it on once.
    version = models.PositiveBigIntegerField(default=1)
    layout = models.PositiveBigIntegerField(default=1)
    step = models.PositiveIntegerField(default=1)
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)
    last_move_at = models.DateTimeField(_("last move"), default=timezone.now, db_index=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        default_permissions = ("view",)
        permissions = [("close_room", "Can close a room")]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.read_at = timezone.now()

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("games:room", args=[self.key])

    @property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key)

    @property
    def is_open(self) -> bool:
        return not self.is_closed and timezone.now() < self.last_move_at + QUIET_AFTER

    def is_closed_to(self, seat: Seat | None) -> bool:
        return not self.is_open and not (seat and seat.is_member)

    @property
    def stage(self) -> Stage:
        now, latest = timezone.now(), self.round
        if latest is None:
            return Stage.LOBBY
        if latest.ended_at:
            return Stage.PODIUM if self.is_match_over else Stage.REVEAL
        if latest.starts_at is None:
            return Stage.PLACING
        return Stage.COUNTDOWN if now < latest.starts_at else Stage.OPEN

    @property
    def unfinished_round(self) -> Round | None:
        return self.round if self.round and not self.round.ended_at else None

    @property
    def overdue_since(self) -> datetime | None:
        """When the round should have ended, if that has passed and it has not."""
        if (latest := self.unfinished_round) is None:
            return None
        due = min(filter(None, (latest.running_deadline, self.last_move_at + QUIET_AFTER)))
        return due if due <= timezone.now() else None

    @property
    def is_a_computer_row_due(self) -> bool:
        due = self.unfinished_round.next_computer_row_at if self.unfinished_round else None
        return due is not None and due <= timezone.now()

    def next_change_at(self, *, on_a_board: bool = False) -> datetime | None:
        """When time alone next changes what a page shows. A wait for news ends then.

        It counts from `read_at`, so a moment that passes meanwhile is not missed. Whoever reads the
        room again after catching it up keeps the first `read_at`.
        """
        moments: list[datetime | None] = [self.last_move_at + QUIET_AFTER]
        if self.host:
            moments.append(self.host.seen_at + AWAY_AFTER)
        if played := self.unfinished_round:
            moments += [played.running_deadline, played.next_computer_row_at]
            if not on_a_board:  # A board opens by its own timer.
                moments.append(played.starts_at)
            if played.starts_at is None and played.codemaker:
                moments.append(played.codemaker.seen_at + AWAY_AFTER)
        return min((moment for moment in moments if moment and moment > self.read_at), default=None)

    @property
    def presence_every(self) -> timedelta:
        """How often a seat's page shows that it is here."""
        return TEAM_PRESENCE_EVERY if self._choosing_in_turn_since else PRESENCE_EVERY

    @property
    def away_after(self) -> timedelta:
        """A team's shorter wait holds once its pages have had that long to show themselves."""
        since = self._choosing_in_turn_since
        is_shorter = since is not None and timezone.now() - since >= TEAM_AWAY_AFTER
        return TEAM_AWAY_AFTER if is_shorter else AWAY_AFTER

    @property
    def _choosing_in_turn_since(self) -> datetime | None:
        played = self.unfinished_round if self.way == Way.TEAM and not self.host_chooses else None
        return played.starts_at if played else None

    def awaits_last_call(self, played: Round) -> bool:
        return self.clock == Clock.LAST_CALL and played.deadline is None

    @property
    def is_a_class(self) -> bool:
        return self.way == Way.CLASS or (self.way == Way.TEAM and self.host_chooses)

    @property
    def has_a_codemaker(self) -> bool:
        return self.way in (Way.TURNS, Way.CLASS)

    def may_be_led_by(self, seat: Seat) -> bool:
        """While the host is away the others need not wait, unless they are the host's class."""
        if self.host_id == seat.pk:
            return True
        return not self.is_a_class and self.host is not None and not self.host.is_present

    @property
    def waits_for_an_absent_codemaker(self) -> bool:
        played = self.round if self.way == Way.TURNS and self.stage is Stage.PLACING else None
        return bool(played and played.codemaker and not played.codemaker.is_present)
