from copy import copy
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext

from games.models import NAME_LENGTH, Player
from games.modes.rooms import names
from games.modes.rooms.models.rounds import Round, RoundEntry
from games.modes.rooms.models.terms import AWAY_AFTER, CLAIM_WAITS_FOR, SeatStatus, Strength

# What the host can give a person's seat, so that all have a fair chance.
FAIR_FIELDS = ("has_aligned_hints", "head_start_rows", "has_no_clock")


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
    room = models.ForeignKey("Room", models.CASCADE, related_name="seats")
    # None for a computer player, and once its player has been deleted or has taken another seat.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_named_by_host = models.BooleanField(default=False)
    face = models.CharField(max_length=1, default="2")
    animal = models.CharField(max_length=1, blank=True, default="")  # that its player had chosen
    strength = models.CharField(max_length=8, choices=Strength, blank=True, default="")
    status = models.CharField(max_length=8, choices=SeatStatus, default=SeatStatus.SEATED)
    has_aligned_hints = models.BooleanField(default=False)
    head_start_rows = models.PositiveSmallIntegerField(default=0)
    has_no_clock = models.BooleanField(default=False)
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
        if self.strength:
            return "🤖"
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
        seat.head_start_rows, seat.has_no_clock = entry.head_start_rows, entry.has_no_clock
        return seat

    def as_codemaker_of(self, played: "Round") -> Self:
        return self.as_in(RoundEntry(name=played.codemakers_name))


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

    room = models.ForeignKey("Room", models.CASCADE, related_name="claims")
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
