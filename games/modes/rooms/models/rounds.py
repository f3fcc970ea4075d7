import math
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from games.models import NAME_LENGTH, ROW_LENGTH, Game, get_or_none
from games.modes.rooms.models.terms import (
    CODEMAKERS_GAME,
    MILLISECOND,
    TEAMS_GAME,
    Strength,
)
from games.rules import Rules, Score, read_code, write_row
from games.rules.presets import NEWCOMER
from games.rules.race import End, Run
from games.rules.state import Turn


class TimesLeft(NamedTuple):
    """In milliseconds. A page counts from these, and not from its own time of day."""

    countdown: int | None = None
    clock: int | None = None


class Round(models.Model):
    room = models.ForeignKey("Room", models.CASCADE, related_name="rounds")
    match = models.PositiveIntegerField(default=1)
    number = models.PositiveSmallIntegerField(default=1)
    rules_key = models.CharField(max_length=64, default=NEWCOMER.rules.key)
    secret = models.CharField(max_length=ROW_LENGTH, blank=True)
    codemaker = models.ForeignKey("Seat", models.SET_NULL, null=True, blank=True, related_name="+")
    codemakers_name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")  # once over
    codemakers_points = models.PositiveSmallIntegerField(null=True, blank=True)
    # The board on which the codemaker places the secret.
    codemakers_game = models.OneToOneField(
        Game, models.SET_NULL, null=True, blank=True, related_name="placed_for"
    )
    starts_at = models.DateTimeField(null=True, blank=True)  # None until there is a secret
    deadline = models.DateTimeField(null=True, blank=True)
    # All who are still playing have no clock, so the deadline ends nothing.
    is_clock_stopped = models.BooleanField(default=False)
    next_computer_row_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    # Those of its match, if it was the last round, once they are worked out. Each is an `Award`.
    awards = models.JSONField(null=True, blank=True)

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

    @property
    def running_deadline(self) -> datetime | None:
        return None if self.is_clock_stopped else self.deadline

    @property
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    def times_left(self, *, has_no_clock: bool = False) -> "TimesLeft":
        now = timezone.now()
        if self.ended_at or self.starts_at is None:
            return TimesLeft()
        # Rounded up, so that no board opens early.
        countdown = math.ceil((self.starts_at - now) / MILLISECOND)
        deadline = None if has_no_clock else self.running_deadline
        clock = max(0, (deadline - now) // MILLISECOND) if deadline else None
        return TimesLeft(countdown if countdown > 0 else None, clock)


class RoundEntry(models.Model):
    """A seat's part in a round. It has a copy of the rows, and so outlasts a deleted game."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="entries")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="entry")
    # What was so of the seat in this round. The name can change until the round is over.
    name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    strength = models.CharField(max_length=8, choices=Strength, blank=True, default="")
    has_aligned_hints = models.BooleanField(default=False)
    has_no_clock = models.BooleanField(default=False)
    # As in "1122:10 1344:01". A computer player's are all there from the start.
    rows = models.TextField(blank=True, default="")
    # The rows that it was given, which come before its own. No rival may see their pins.
    head_start = models.TextField(blank=True, default="")
    # As in "9400 31250": when each row of a computer player appears, in milliseconds.
    row_times = models.TextField(blank=True, default="")
    rows_shown = models.PositiveSmallIntegerField(default=0)
    impossible_guesses = models.PositiveSmallIntegerField(default=0)  # of a person
    end = models.CharField(max_length=12, blank=True, default="")
    ended_at = models.DateTimeField(null=True, blank=True)
    had_a_late_row = models.BooleanField(default=False)  # which came when the round was over
    points = models.PositiveSmallIntegerField(default=0)  # once the round is over
    reasoning = models.JSONField(null=True, blank=True)  # a `Reasoning`, for the awards
    version = models.PositiveBigIntegerField(default=0)  # of the room, when this last changed

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["round", "seat"], name="one_entry_per_seat"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat_id} in round {self.round_id}"

    @property
    def head_start_rows(self) -> int:
        return len(self.head_start.split())

    @property
    def run(self) -> Run:
        return Run(self.rows_shown, End(self.end) if self.end else None)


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
    return get_or_none(rounds_of(game).select_related("room"))


def entry_of(game: Game) -> RoundEntry | None:
    """With its round, its room and any team. It is then the game's `entry` too."""
    team = ["round__team__chooser"] if game.kind_name == TEAMS_GAME else []
    entries = RoundEntry.objects.select_related("round__room", *team)
    entry = get_or_none(entries.filter(game=game.pk))
    if entry:
        entry.game = game
    return entry


def entry_as_last_read(game: Game) -> RoundEntry | None:
    """For showing a game, which has just been caught up or played."""
    return game.entry if Game.entry.is_cached(game) else entry_of(game)
