import uuid
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.models import ROW_LENGTH, Player
from games.rules import Rules, puzzles
from games.rules.state import Turn
from games.rules.steps import Told

CLEAN_FOR_THE_NEXT_LEVEL = 3


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, player: Player) -> Self:
        """The newest first. It also works for a newcomer who is not stored yet."""
        return self.filter(player_id=player.lookup_id).order_by("-started_at")

    def unfinished(self) -> Self:
        return self.filter(ended_at=None)


class Attempt(models.Model):
    """A player's work on one puzzle. It is stored with their first move."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    level = models.PositiveSmallIntegerField()
    rows = models.CharField(max_length=80)  # as `puzzles.write_rows` has them
    pegs = models.CharField(max_length=ROW_LENGTH)  # the code's row. Once it is over, the answer
    stamp = models.PositiveBigIntegerField(default=0)
    notes = models.JSONField(default=dict)  # as in a game, and "3@2" for colour 3 in hole 2
    explained = models.JSONField(default=list)  # a `Told`
    had_a_wrong_check = models.BooleanField(default=False)
    is_solved = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["player", "-started_at"], name="attempts_of_a_player")]
        constraints = [
            models.UniqueConstraint(fields=["player", "level", "rows"], name="one_try_at_a_puzzle"),
        ]

    def __str__(self) -> str:
        return f"{self.level}/{self.rows}"

    def get_absolute_url(self) -> str:
        """It is the same for everyone, and so is also the link for a friend."""
        return reverse("games:puzzle", args=[self.level, self.rows])

    @classmethod
    def of(cls, player: Player, *, level: int, rows: str) -> "Attempt":
        """The stored one, or else one that is not saved yet."""
        if stored := Attempt.objects.of(player).filter(level=level, rows=rows).first():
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
    def is_clean(self) -> bool:
        return self.is_solved and not (self.had_a_wrong_check or self.told.steps)

    def clean_in_a_row(self) -> int:
        """At this level and up to this one, as far as it takes to be offered the next level."""
        if self.ended_at is None:
            return 0
        earlier = self.player.attempts.filter(level=self.level, ended_at__lte=self.ended_at)
        last = [one.is_clean for one in earlier.order_by("-ended_at")[:CLEAN_FOR_THE_NEXT_LEVEL]]
        return [*last, False].index(False)
