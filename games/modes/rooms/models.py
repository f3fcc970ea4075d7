"""A room, its seats and its rounds. The database holds all of it, so any worker can answer."""

import math
import uuid
from collections.abc import Iterable
from copy import copy
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import NAME_LENGTH, ROW_LENGTH, Game, Player
from games.modes.rooms import keys, names
from games.rules import Rules, Score, read_code, write_row
from games.rules.presets import NEWCOMER
from games.rules.race import End, Run
from games.rules.state import Turn

# The names of the two kinds of game, whose classes are built on the rest of this mode.
SEATS_GAME, CODEMAKERS_GAME = "room", "room_draft"

MOST_ROOMS = 30  # of one host
MOST_SEATS = 40
MOST_SEATS_KEPT = 100  # with those who have left or were removed
MOST_CLAIMS = 60
MOST_TAKING_TURNS = 8
MILLISECOND = timedelta(milliseconds=1)
COUNTDOWN = timedelta(seconds=3)
LAST_CALL = timedelta(seconds=90)
PRESENCE_EVERY = timedelta(seconds=20)
AWAY_AFTER = timedelta(seconds=60)
# With no move for so long, a round ends, and only those who have a seat get in.
QUIET_AFTER = timedelta(days=1)
CLAIM_WAITS_FOR = timedelta(minutes=30)
# After its last game, until `prune` deletes it.
KEPT_FOR = timedelta(days=366)
SOLO_KEPT_FOR = timedelta(days=30)


class Way(models.TextChoices):
    RACE = "race", _("Race")
    TURNS = "turns", _("Take turns")
    CLASS = "class", _("The host sets the code")


class Clock(models.TextChoices):
    LAST_CALL = "last_call", _("Last call")
    TWO_MINUTES = "2", _("2 minutes")
    FIVE_MINUTES = "5", _("5 minutes")
    NONE = "none", _("No clock")


class Strength(models.TextChoices):
    CARELESS = "careless", _("Careless")
    CAREFUL = "careful", _("Careful")
    EXPERT = "expert", _("Expert")


class SeatStatus(models.TextChoices):
    SEATED = "seated"
    LEFT = "left"
    REMOVED = "removed"  # and stays out until the host lets it back


class Stage(StrEnum):
    LOBBY = "lobby"
    PLACING = "placing"
    COUNTDOWN = "countdown"
    OPEN = "open"
    REVEAL = "reveal"
    PODIUM = "podium"


class TimesLeft(NamedTuple):
    """In milliseconds. A page counts from these, and not from its own time of day."""

    countdown: int | None = None
    clock: int | None = None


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
    is_locked = models.BooleanField(_("locked"), default=False)
    made_up_names_only = models.BooleanField(default=False)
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

    # `version` grows with every change, and `layout` with all but a new row. `step` grows as the
    # match moves on, and buttons name it, so that two presses move it on once.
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

    def is_closed_to(self, seat: "Seat | None") -> bool:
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
    def unfinished_round(self) -> "Round | None":
        return self.round if self.round and not self.round.ended_at else None

    @property
    def overdue_since(self) -> datetime | None:
        """When the round should have ended, if that has passed and it has not."""
        if (latest := self.unfinished_round) is None:
            return None
        due = min(filter(None, (latest.deadline, self.last_move_at + QUIET_AFTER)))
        return due if due <= timezone.now() else None

    def may_be_led_by(self, seat: "Seat") -> bool:
        """While the host is away the others need not wait, unless they are the host's class."""
        if self.host_id == seat.pk:
            return True
        return self.way != Way.CLASS and self.host is not None and not self.host.is_present

    @property
    def waits_for_an_absent_codemaker(self) -> bool:
        played = self.round if self.way == Way.TURNS and self.stage is Stage.PLACING else None
        return bool(played and played.codemaker and not played.codemaker.is_present)


class SeatQuerySet(models.QuerySet["Seat"]):
    def of(self, player: Player) -> Self:
        return self.filter(player_id=player.lookup_id)

    def seated(self) -> Self:
        """The one who has been seated longest comes first."""
        return self.filter(status=SeatStatus.SEATED).order_by("seated_at", "pk")

    def members(self) -> Self:
        return self.exclude(status=SeatStatus.REMOVED).exclude(name="")

    def people(self) -> Self:
        return self.seated().filter(strength="")

    def people_in_match(self) -> Self:
        return self.people().filter(is_in_match=True)

    def present(self) -> Self:
        return self.filter(seen_at__gt=timezone.now() - AWAY_AFTER)

    def claimable(self) -> Self:
        """Those of people who are not here, but never a host's."""
        absent = Q(status=SeatStatus.LEFT) | Q(seen_at__lte=timezone.now() - AWAY_AFTER)
        return self.members().filter(absent, strength="").exclude(room__host=F("pk"))


class Seat(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    # None for a computer player, and once its player has been deleted or has taken another seat.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_named_by_host = models.BooleanField(default=False)
    face = models.CharField(max_length=1, default="2")
    animal = models.CharField(max_length=1, blank=True, default="")  # that its player had chosen
    strength = models.CharField(max_length=8, choices=Strength, blank=True, default="")
    status = models.CharField(max_length=8, choices=SeatStatus, default=SeatStatus.SEATED)
    has_aligned_hints = models.BooleanField(default=False)
    # Where they take turns, the seats are fixed when a match starts.
    is_in_match = models.BooleanField(default=True)
    turns_left = models.PositiveSmallIntegerField(default=0)
    # The round whose secret this seat has placed or solved, and whose colours it may so see.
    knows = models.ForeignKey("Round", models.SET_NULL, null=True, blank=True, related_name="+")
    matches_won = models.PositiveIntegerField(default=0)
    seated_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    is_away = models.BooleanField(default=False)  # as the others were last told

    objects = SeatQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "room"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return self.own_name

    @property
    def own_name(self) -> str:
        return self.name or gettext("Someone who left")

    @property
    def shown_name(self) -> str:
        return self.own_name

    @property
    def shown_animal(self) -> str:
        return self.animal or names.emoji_of(self.name)

    @property
    def initial(self) -> str:
        """What its face shows."""
        return self.shown_animal or self.name[:1].upper()[:1]

    @property
    def is_member(self) -> bool:
        """Whoever leaves keeps their seat, and can come back to it."""
        return self.status != SeatStatus.REMOVED

    @property
    def is_present(self) -> bool:
        return self.status == SeatStatus.SEATED and timezone.now() - self.seen_at < AWAY_AFTER

    def as_in(self, entry: "RoundEntry") -> Self:
        """A copy that shows what was so in that round. It is not for saving."""
        seat = copy(self)
        seat.name, seat.strength = entry.name or self.name, entry.strength
        seat.has_aligned_hints = entry.has_aligned_hints
        return seat

    def as_codemaker_of(self, played: "Round") -> Self:
        return self.as_in(RoundEntry(name=played.codemakers_name))


class Round(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds")
    match = models.PositiveIntegerField(default=1)
    number = models.PositiveSmallIntegerField(default=1)
    rules_key = models.CharField(max_length=64, default=NEWCOMER.rules.key)
    secret = models.CharField(max_length=ROW_LENGTH, blank=True)
    codemaker = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    codemakers_name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")  # once over
    codemakers_points = models.PositiveSmallIntegerField(null=True, blank=True)
    # The board on which the codemaker places the secret.
    codemakers_game = models.OneToOneField(
        Game, models.SET_NULL, null=True, blank=True, related_name="placed_for"
    )
    starts_at = models.DateTimeField(null=True, blank=True)  # None until there is a secret
    deadline = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["room", "match", "number"], name="one_round_a_number"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of match {self.match}"

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key)

    def milliseconds_until(self, moment: datetime | None) -> int:
        if moment is None or self.starts_at is None:
            return 0
        return max(0, (moment - self.starts_at) // MILLISECOND)

    def times_left(self) -> "TimesLeft":
        now = timezone.now()
        if self.ended_at or self.starts_at is None:
            return TimesLeft()
        # Rounded up, so that no board opens early.
        countdown = math.ceil((self.starts_at - now) / MILLISECOND)
        clock = max(0, (self.deadline - now) // MILLISECOND) if self.deadline else None
        return TimesLeft(countdown if countdown > 0 else None, clock)


class RoundEntry(models.Model):
    """A seat's part in a round. It has a copy of the rows, and so outlasts a deleted game."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="entries")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="entry")
    # What was so of the seat in this round. The name can change until the round is over.
    name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    strength = models.CharField(max_length=8, choices=Strength, blank=True, default="")
    has_aligned_hints = models.BooleanField(default=False)
    # As in "1122:10 1344:01". A computer player's are all there from the start.
    rows = models.TextField(blank=True, default="")
    rows_shown = models.PositiveSmallIntegerField(default=0)
    impossible_guesses = models.PositiveSmallIntegerField(default=0)  # of a person
    end = models.CharField(max_length=12, blank=True, default="")
    ended_at = models.DateTimeField(null=True, blank=True)
    had_a_late_row = models.BooleanField(default=False)  # which came when the round was over
    points = models.PositiveSmallIntegerField(default=0)  # once the round is over
    version = models.PositiveBigIntegerField(default=0)  # of the room, when this last changed

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["round", "seat"], name="one_entry_per_seat"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat_id} in round {self.round_id}"

    @property
    def run(self) -> Run:
        return Run(self.rows_shown, End(self.end) if self.end else None)


class MatchResult(models.Model):
    """The sums of a seat's finished rounds in a match, so that totals need not read every round."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="results", db_index=False)
    match = models.PositiveIntegerField()
    points = models.PositiveIntegerField(default=0)
    guesses = models.PositiveIntegerField(default=0)
    impossible_guesses = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["seat", "match"], name="one_result_a_match"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat_id} in match {self.match}"


class ClaimQuerySet(models.QuerySet["Claim"]):
    def waiting(self) -> Self:
        return self.filter(asked_at__gt=timezone.now() - CLAIM_WAITS_FOR)


class Claim(models.Model):
    """A player's word that an absent seat is theirs. It gives them nothing till the host agrees."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="claims")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    player = models.ForeignKey(Player, models.CASCADE, related_name="claims", db_index=False)
    # It is on the claimer's screen, so that the host can tell who is asking.
    number = models.PositiveSmallIntegerField()
    asked_at = models.DateTimeField(default=timezone.now)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "room"], name="one_claim_per_player"),
        ]

    def __str__(self) -> str:
        return f"Claim {self.number} of seat {self.seat_id}"


def read_turns(rows: str, rules: Rules) -> list[Turn]:
    """With the pins in order: aligned ones reach others as counts."""
    return [
        Turn(read_code(pegs, rules), Score(*map(int, counts)).pins(holes=rules.pegs))
        for pegs, counts in (row.split(":") for row in rows.split())
    ]


def write_turns(turns: Iterable[Turn]) -> str:
    return " ".join(f"{write_row(t.guess)}:{t.score.black}{t.score.white}" for t in turns)


def rounds_of(game: Game) -> models.QuerySet[Round]:
    if game.kind_name == CODEMAKERS_GAME:
        return Round.objects.filter(codemakers_game=game.pk)
    return Round.objects.filter(entries__game=game.pk)


def round_of(game: Game) -> Round | None:
    """None once its room has been deleted. For a codemaker, also if the turn was passed on."""
    return rounds_of(game).select_related("room").first()
