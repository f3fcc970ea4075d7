"""Player links. Each works once and for a short time, and only a keyed hash of it is stored."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import keys
from games.models import Player, PlayerLink
from games.moves.locks import lock_stored_player
from games.rules import errors

LENGTH = 12
MINUTES = 15
SECOND_PRESS = timedelta(seconds=20)
EXPLAINED_FOR = timedelta(days=7)  # For so long, an old link can say that it is old.
MOST_ON_A_SHEET = 200


class LinkRefused(errors.Refusal):
    pass


class UnknownLink(LinkRefused):
    template = errors.gettext_noop("No link has that key. Check each of its letters.")


class UsedLink(LinkRefused):
    template = errors.gettext_noop("This link has been used, and each works only once.")


class OldLink(LinkRefused):
    template = errors.gettext_noop(
        "This link has run out. Each works for %(minutes)d minutes at most."
    )


class NewLink(NamedTuple):
    """The only place where its key is ever known."""

    player: Player | None
    key: str

    @property
    def path(self) -> str:
        return reverse("open_link", args=[self.key])

    @property
    def key_to_type(self) -> str:
        return "-".join(re.findall("....", self.key))


def make(player: Player | None) -> NewLink:
    """With no player, it opens the sheet."""
    return _make([player])[0]


def make_sheet() -> list[NewLink]:
    """For the named guests who were here last, in the order of their names."""
    recent = Player.objects.named_guests().order_by("-last_seen_on", "-pk")[:MOST_ON_A_SHEET]
    return _make(sorted(recent, key=lambda guest: (guest.name_key, guest.name_number)))


def read_key(text: str) -> str | None:
    return keys.read(text, length=LENGTH, in_a_link_after="/link/")


def find(key: str) -> PlayerLink:
    try:
        return PlayerLink.objects.select_related("player__user").get(key_hash=_hash(key))
    except PlayerLink.DoesNotExist as error:
        raise UnknownLink from error


def check(link: PlayerLink, *, device_hash: str) -> None:
    """The second half of a double press finds it used by its own device, and may go on."""
    now = timezone.now()
    if link.used_at and (link.used_by != device_hash or now > link.used_at + SECOND_PRESS):
        raise UsedLink
    if now >= link.expires_at:
        raise OldLink(minutes=MINUTES)


@contextmanager
def using(link: PlayerLink, *, device_hash: str) -> Iterator[None]:
    """A transaction. If what is done within it fails, the link still works."""
    try:
        with transaction.atomic():
            if link.player:  # Whoever takes a device off locks the player, and then the links.
                lock_stored_player(link.player)
            link = PlayerLink.objects.select_for_update().get(pk=link.pk)
            check(link, device_hash=device_hash)
            link.used_at, link.used_by = link.used_at or timezone.now(), device_hash
            link.save()
            yield
    except (Player.DoesNotExist, PlayerLink.DoesNotExist) as error:
        raise UnknownLink from error


def delete_old_ones() -> None:
    PlayerLink.objects.filter(expires_at__lt=timezone.now() - EXPLAINED_FOR).delete()


def _make(players: list[Player] | list[Player | None]) -> list[NewLink]:
    made = [NewLink(one, keys.draw(LENGTH)) for one in players]
    expires_at = timezone.now() + timedelta(minutes=MINUTES)
    PlayerLink.objects.bulk_create(
        PlayerLink(key_hash=_hash(link.key), player=link.player, expires_at=expires_at)
        for link in made
    )
    return made


def _hash(key: str) -> str:
    return salted_hmac("player link", key, algorithm="sha256").hexdigest()
