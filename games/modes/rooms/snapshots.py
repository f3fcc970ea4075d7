"""What all who look at one version of a room have in common, read once in each worker.

When a round of forty starts or ends, every device asks for all forty in the same second. Whatever
changes a seat or an entry gives the room a new version, so none of this can be out of date.
"""

from functools import lru_cache
from uuid import UUID

from django.utils.functional import cached_property

from games.modes.rooms import standings
from games.modes.rooms.models import Claim, Room, RoundEntry, Seat, SeatStatus


class Snapshot:
    """Threads share it, so nothing in it may be changed. It has colours, and is for no template."""

    room: Room

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.room.seats.order_by("seated_at", "pk"))

    @cached_property
    def claims(self) -> list[Claim]:
        return list(self.room.claims.waiting().select_related("seat").order_by("seat__name", "pk"))

    @cached_property
    def entries(self) -> list[RoundEntry]:
        return entries_since(self.room, version=0)

    @cached_property
    def standings(self) -> list[standings.Standing]:
        return standings.of_match(self.room, self.seats)


def snapshot_of(room: Room) -> Snapshot:
    snapshot = _snapshot(room.token, room.version)
    snapshot.room = room
    return snapshot


@lru_cache(maxsize=64)
def _snapshot(token: UUID, version: int) -> Snapshot:
    return Snapshot()


def entries_since(room: Room, *, version: int) -> list[RoundEntry]:
    changed = RoundEntry.objects.filter(round=room.round_id, version__gt=version).select_related(
        "seat"
    )
    return list(changed.exclude(seat__status=SeatStatus.REMOVED).order_by("seat"))
