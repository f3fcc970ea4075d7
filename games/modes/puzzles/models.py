import uuid
from datetime import date
from typing import Self

from django.db import models
from django.db.models import F, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.days import end_everywhere
from games.models import ROW_LENGTH, Player
from games.rules import Rules, puzzles
from games.rules.state import Turn
from games.rules.steps import Told

CLEAN_FOR_THE_NEXT_LEVEL = 3


class DailyPuzzle(models.Model):
    """Which puzzle a day has. It is made when the first player asks for it."""

    day = models.DateField(primary_key=True)
    level = models.PositiveSmallIntegerField()
    rows = models.CharField(max_length=80, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.day)


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, player: Player) -> Self:
        """The newest first. It also works for a newcomer who is not stored yet."""
        return self.filter(player_id=player.lookup_id).order_by("-started_at")

    def unfinished(self) -> Self:
        return self.filter(ended_at=None)

    def first_tries(self) -> Self:
        """Only these count: whoever tries again has seen the answer."""
        return self.filter(is_repeat=False)

    def with_their_days(self) -> Self:
        """Works out `day` for all of them in one query."""
        same = DailyPuzzle.objects.filter(level=OuterRef("level"), rows=OuterRef("rows"))
        return self.annotate(day=Subquery(same.order_by("-day").values("day")[:1]))


class Attempt(models.Model):
    """A player's try at one puzzle. It is stored with their first move."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    level = models.PositiveSmallIntegerField()
    rows = models.CharField(max_length=80)  # as `puzzles.write_rows` has them
    pegs = models.CharField(max_length=ROW_LENGTH)  # the code's row. Once it is over, the answer
    stamp = models.PositiveBigIntegerField(default=0)
    notes = models.JSONField(default=dict)  # as in a game, and "3@2" for colour 3 in hole 2
    explained = models.JSONField(default=list)  # a `Told`
    cleared_steps = models.PositiveIntegerField(default=0)  # explained before a fresh start
    is_repeat = models.BooleanField(default=False)  # after a try that is over
    had_a_wrong_check = models.BooleanField(default=False)
    is_solved = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["player", "-started_at"], name="attempts_of_a_player"),
            models.Index(fields=["player", "rows"], name="tries_at_a_puzzle"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "level", "rows"],
                condition=Q(is_repeat=False),
                name="one_first_try_at_a_puzzle",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.level}/{self.rows}"

    def get_absolute_url(self) -> str:
        """It is the same for everyone, and so is also the link for a friend."""
        return reverse("games:puzzle", args=[self.level, self.rows])

    @classmethod
    def of(cls, player: Player, *, level: int, rows: str) -> "Attempt":
        """The latest try, or else one that is not saved yet."""
        tries = Attempt.objects.of(player).filter(level=level, rows=rows)
        if stored := tries.order_by(F("ended_at").desc(nulls_first=True)).first():
            stored.player = player
            return stored
        return cls.new(player, level=level, rows=rows)

    @classmethod
    def new(cls, player: Player, *, level: int, rows: str) -> "Attempt":
        pk, pegs = player.id_for(f"puzzle {level}/{rows}"), "." * puzzles.rules_of(level).pegs
        return cls(pk=pk, player=player, level=level, rows=rows, pegs=pegs)

    @property
    def is_stored(self) -> bool:
        return not self._state.adding

    @cached_property
    def rules(self) -> Rules:
        return puzzles.rules_of(self.level)

    @cached_property
    def history(self) -> puzzles.Rows:
        return puzzles.read_rows(self.rows, self.rules)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(Turn(guess, hint.pins(holes=self.rules.pegs)) for guess, hint in self.history)

    @property
    def told(self) -> Told:
        return Told.read(self.explained)

    @property
    def steps(self) -> int:
        return self.cleared_steps + self.told.steps

    @property
    def is_clean(self) -> bool:
        return self.is_solved and not (self.is_repeat or self.had_a_wrong_check or self.steps)

    @cached_property
    def day(self) -> date | None:
        """If it is a day's puzzle."""
        same = DailyPuzzle.objects.filter(level=self.level, rows=self.rows)
        return same.order_by("-day").values_list("day", flat=True).first()

    @property
    def is_late(self) -> bool:
        if self.is_repeat or self.day is None:
            return False
        return self.started_at >= end_everywhere(self.day)

    def clean_in_a_row(self) -> int:
        """At this level and up to this one, as far as it takes to be offered the next level."""
        if self.ended_at is None:
            return 0
        tries = self.player.attempts.first_tries()
        earlier = tries.filter(level=self.level, ended_at__lte=self.ended_at)
        last = [one.is_clean for one in earlier.order_by("-ended_at")[:CLEAN_FOR_THE_NEXT_LEVEL]]
        return [*last, False].index(False)
