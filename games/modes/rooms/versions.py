"""How the requests that wait for a room's news learn that it has changed."""

from collections.abc import Collection
from functools import partial

from django.db import transaction

from games import news
from games.modes.rooms.models import Room


def _versions_of(keys: Collection[str]) -> dict[str, str]:
    rooms = Room.objects.filter(pk__in=keys).values_list("pk", "version")
    return {str(pk): str(version) for pk, version in rooms}


ROOMS = news.Source("room", _versions_of, seconds_between_looks=0.1)


def tell_of_a_change(room: Room) -> None:
    transaction.on_commit(partial(news.changed.send, ROOMS, key=str(room.pk)))
