from django.db import models
from django.utils import timezone

from games.models import ROW_LENGTH
from games.modes.rooms.models.rounds import Round, RoundEntry
from games.modes.rooms.models.seats import Seat
from games.modes.rooms.models.terms import Strength
from games.rules.race import Result


class TeamRound(models.Model):
    """What a round has besides, if all play it together. Each person's game has the same rows."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="team")
    rows = models.TextField(blank=True, default="")  # as in an entry
    rivals_strength = models.CharField(max_length=8, choices=Strength)
    rivals_rows = models.PositiveSmallIntegerField(null=True, blank=True)  # None if it failed
    chooser = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    # It grows with each row and each change of chooser, so that a board can tell if it is behind.
    turn = models.PositiveIntegerField(default=1)
    # For the last row: how many had a proposal, and how many of those could have been the code.
    proposals = models.PositiveSmallIntegerField(default=0)
    fitting_proposals = models.PositiveSmallIntegerField(default=0)
    result = models.CharField(max_length=8, blank=True, default="")  # a `Result`, once it is over

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The team in round {self.round_id}"

    @property
    def rows_used(self) -> int:
        return len(self.rows.split())

    @property
    def outcome(self) -> Result | None:
        return Result(self.result) if self.result else None


class Proposal(models.Model):
    """For the team's next row. To back another's is to make the same one."""

    entry = models.OneToOneField(RoundEntry, models.CASCADE, primary_key=True)
    pegs = models.CharField(max_length=ROW_LENGTH)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.pegs
