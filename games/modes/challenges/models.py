import uuid
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.board import wording
from games.models import NAME_LENGTH, Game, GameQuerySet, Player
from games.rules.state import Outcome, Phase


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def sent(self) -> Self:
        """All but those whose secret is still being placed."""
        return self.filter(source__phase=Phase.OVER).select_related("source")


class Challenge(models.Model):
    """A link to the rules and secret of its `source`: a game that was played, or placed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    source = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="sent_as")
    sent_at = models.DateTimeField(default=timezone.now)
    sender_name = models.CharField(max_length=NAME_LENGTH, blank=True, default="", db_default="")
    # Nobody else can take it up. Friends who have begun can finish.
    is_withdrawn = models.BooleanField(default=False, db_default=False)
    # The sender's own try at another challenge, whose sender gets this one back.
    answers = models.ForeignKey(
        Game, on_delete=models.SET_NULL, null=True, blank=True, related_name="answered_by"
    )

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.source_id)

    def get_absolute_url(self) -> str:
        return reverse("games:challenge", args=[self.pk])

    @property
    def sender(self) -> str:
        return self.sender_name or _("A friend")

    @property
    def senders_result(self) -> str:
        """Empty if the secret was placed, and not played."""
        source = self.source
        if source.outcome == Outcome.UNPLAYED:
            return ""
        return wording.result_of(source, source.codebreaker or self.sender)

    @property
    def sent_back_to(self) -> str:
        """The name of whoever finds this one waiting as an answer to theirs, if anyone does."""
        answered = Challenge.objects.filter(games=self.answers_id, games__removal=None)
        first = answered.first() if self.answers_id and not self.is_withdrawn else None
        return first.sender if first else ""

    def tries(self) -> GameQuerySet:
        """Those on the sender's list."""
        return Game.objects.counted().filter(challenge=self, removal=None)

    def game_of(self, player: Player) -> Game | None:
        return Game.objects.of(player).counted().filter(challenge=self).first()


class Removal(models.Model):
    """A try that the sender has taken off their list. The friend keeps it, and gets no other."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.game_id)
