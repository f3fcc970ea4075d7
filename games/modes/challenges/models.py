import uuid
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from games import kinds
from games.models import Game, Player
from games.rules.state import Phase


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def sent(self) -> Self:
        """All but those whose secret is still being placed."""
        return self.filter(source__phase=Phase.OVER).select_related("source")


class Challenge(models.Model):
    """A link to the rules and secret of its `source`: a game that was played, or a draft."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    source = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="sent_as")
    sent_at = models.DateTimeField(default=timezone.now)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.source_id)

    def get_absolute_url(self) -> str:
        return reverse("games:challenge", args=[self.pk])

    def game_of(self, player: Player) -> Game | None:
        return Game.objects.of(player).counted().filter(challenge=self).first()


def link_of(draft: Game) -> str:
    return draft.sent_as.get_absolute_url()


def still_played() -> Q:
    """A link never expires, so this picks every try at a challenge, and every game sent as one."""
    was_sent = Exists(Challenge.objects.filter(source=OuterRef("pk")))
    return Q(kind=kinds.CHALLENGE.name) | Q(was_sent)
