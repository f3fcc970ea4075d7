"""What all who look at one version of a room have in common, read once in each worker.

When a round of forty starts or ends, every device asks for all forty in the same second. Whatever
changes a seat or an entry gives the room a new version, so none of this can be out of date.
"""

from functools import lru_cache
from operator import attrgetter
from uuid import UUID

from django.utils.functional import cached_property

from games.models import get_or_none
from games.modes.rooms import standings
from games.modes.rooms.models import Claim, Room, RoundEntry, Seat, SeatStatus

MOST_VERSIONS = 8  # that a snapshot remembers the changes since


class Snapshot:
    """Threads share it, so nothing in it may be changed. It has colours, and is for no template."""

    room: Room

    def __init__(self) -> None:
        self._entries_since: dict[int, list[RoundEntry]] = {}

    @cached_property
    def seats(self) -> list[Seat]:
        return sorted(self.room.seats.all(), key=attrgetter("seated_at", "pk"))

    @cached_property
    def seated(self) -> dict[int, Seat]:
        return {seat.pk: seat for seat in self.seats if seat.status == SeatStatus.SEATED}

    @cached_property
    def seats_with_no_clock(self) -> set[int]:
        """In the present round."""
        entries = RoundEntry.objects.filter(round=self.room.round_id, has_no_clock=True)
        return set(entries.values_list("seat", flat=True))

    @cached_property
    def claims(self) -> list[Claim]:
        return list(self.room.claims.waiting().select_related("seat").order_by("seat__name", "pk"))

    @property
    def entries(self) -> list[RoundEntry]:
        return self.entries_since(0)

    def entries_since(self, version: int) -> list[RoundEntry]:
        """Each with its seat as it is in the round.

        The pages that are woken together have mostly seen the same version.
        """
        if version not in self._entries_since:
            changed = RoundEntry.objects.filter(round=self.room.round_id, version__gt=version)
            shown = changed.exclude(seat__status=SeatStatus.REMOVED).select_related("seat")
            entries = sorted(shown, key=attrgetter("seat_id"))
            for entry in entries:
                entry.seat = entry.seat.as_in(entry)
            if len(self._entries_since) >= MOST_VERSIONS:
                return entries
            self._entries_since[version] = entries
        return self._entries_since[version]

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


@lru_cache(maxsize=64)
def room_as_of(token: UUID, version: str) -> Room | None:
    """That version or a later one. Threads share it, and its host may have been seen since."""
    return get_or_none(Room.objects.with_its_state().filter(token=token))
