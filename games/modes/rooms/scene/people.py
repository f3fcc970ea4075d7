"""Who is in a room, who is away, and who asks for a seat back."""

from typing import NamedTuple

from django.utils.functional import cached_property

from games.modes.rooms import claims
from games.modes.rooms.models import Room, Seat, SeatStatus
from games.modes.rooms.scene.person import Person, is_here, person_in
from games.modes.rooms.snapshots import lineup_of, snapshot_of


class ShownClaim(NamedTuple):
    pk: int
    seat: Person
    number: int
    is_contested: bool


class People:
    def __init__(self, room: Room, seat: Seat | None) -> None:
        self._room, self._seat, self._lineup = room, seat, lineup_of(room)

    @cached_property
    def here(self) -> list[Person]:
        """While a round is on, as they are in it."""
        entries = snapshot_of(self._room).entries if self._room.unfinished_round else []
        playing = {entry.seat_id: entry.seat for entry in entries}
        seats = filter(is_here, self._lineup.seats)
        return [self._person(playing.get(seat.pk, seat)) for seat in seats]

    @cached_property
    def absent(self) -> list[Person]:
        seats = [seat for seat in self._lineup.seats if seat.is_member and seat.name]
        return [self._person(seat) for seat in seats if not is_here(seat)]

    @property
    def removed(self) -> list[Seat]:
        return [
            seat
            for seat in self._lineup.seats
            if seat.status == SeatStatus.REMOVED and seat.player_id
        ]

    @cached_property
    def claims(self) -> list[ShownClaim]:
        """For the host, between rounds."""
        is_host = self._seat and self._seat.pk == self._room.host_id
        if not is_host or self._room.unfinished_round:
            return []
        waiting = snapshot_of(self._room).claims
        clear = set(claims.uncontested(waiting))
        return [
            ShownClaim(claim.pk, self._person(claim.seat), claim.number, claim not in clear)
            for claim in waiting
        ]

    @property
    def uncontested_claims(self) -> list[int]:
        return [claim.pk for claim in self.claims if not claim.is_contested]

    def _person(self, seat: Seat) -> Person:
        return person_in(self._room, seat, viewer=self._seat)
