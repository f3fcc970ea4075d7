"""What all who look at a room have in common, read once in each worker.

When a round of forty starts or ends, every device asks for all forty in the same second. Whatever
changes an entry gives the room a new version, and whatever changes a seat gives it a new layout.
Threads share it, so nothing in it may be changed. It has colours, and is for no template.
"""

from collections import defaultdict
from functools import lru_cache
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.utils.functional import cached_property

from games.models import Hint, get_or_none
from games.modes.rooms import standings
from games.modes.rooms.models import Claim, Proposal, Room, RoundEntry, Seat, SeatStatus, TeamRound
from games.rules import Pin

MOST_VERSIONS = 8  # that a snapshot remembers the changes since


class Lineup:
    """Of one layout of a room. Only a seat's `knows` and `seen_at` can be out of date in it."""

    room: Room

    @cached_property
    def seats(self) -> list[Seat]:
        return sorted(self.room.seats.all(), key=attrgetter("seated_at", "pk"))

    @cached_property
    def seated(self) -> dict[int, Seat]:
        return {seat.pk: seat for seat in self.seats if seat.status == SeatStatus.SEATED}

    @cached_property
    def members(self) -> dict[int, Seat]:
        return {seat.pk: seat for seat in self.seats if seat.is_member}

    @cached_property
    def seats_with_no_clock(self) -> set[int]:
        """In the present round."""
        entries = RoundEntry.objects.filter(round=self.room.round_id, has_no_clock=True)
        return set(entries.values_list("seat", flat=True))

    @cached_property
    def standings(self) -> list[standings.Standing]:
        return standings.of_match(self.room, self.seats)

    @cached_property
    def team(self) -> TeamRound:
        """In a team's round, where each row and each turn makes a new layout."""
        return TeamRound.objects.select_related("chooser").get(round=self.room.round_id)

    @cached_property
    def teams_latest_pins(self) -> tuple[Pin, ...]:
        """As they lie on everyone's board. The team's own copy has only their counts."""
        own = {"guess__game__entry__round": self.room.round_id, "guess__row": self.team.rows_used}
        pins = Hint.objects.filter(**own).values_list("pins", flat=True).first()
        return tuple(map(Pin, pins or ""))


class Snapshot:
    """Of one version of a room."""

    room: Room

    def __init__(self) -> None:
        self._entries_since: dict[int, list[RoundEntry]] = {}
        self.shown_proposals: dict[object, tuple[Any, ...]] = {}  # by the way they are shown

    def is_known_to(self, seat: Seat) -> bool:
        """The round's secret. A lineup's seat may have solved it since it was read."""
        if self.room.round_id is None:
            return False
        return seat.knows_id == self.room.round_id or seat.pk in self._seats_that_know

    @cached_property
    def _seats_that_know(self) -> set[int]:
        return set(self.room.seats.filter(knows=self.room.round_id).values_list("pk", flat=True))

    def game_in_play(self, seat: Seat | None) -> UUID | None:
        """That of its board, until it has finished."""
        return self._games_in_play.get(seat.pk) if seat and self.room.unfinished_round else None

    @cached_property
    def _games_in_play(self) -> dict[int, UUID | None]:
        return {entry.seat_id: entry.game_id for entry in self.entries if not entry.end}

    @cached_property
    def claims(self) -> list[Claim]:
        return list(self.room.claims.waiting().select_related("seat").order_by("seat__name", "pk"))

    @cached_property
    def backers(self) -> dict[str, list[int]]:
        """A team's seats, by proposal, the oldest first."""
        made = Proposal.objects.filter(entry__round=self.room.round_id, entry__end="")
        backers = defaultdict(list)
        for pegs, seat in made.order_by("made_at", "pk").values_list("pegs", "entry__seat"):
            backers[pegs].append(seat)
        return backers

    @property
    def entries(self) -> list[RoundEntry]:
        return self.entries_since(0)

    def entries_since(self, version: int) -> list[RoundEntry]:
        """Each with its seat as it is in the round.

        The pages that are woken together have mostly seen the same version.
        """
        if version not in self._entries_since:
            changed = RoundEntry.objects.filter(round=self.room.round_id, version__gt=version)
            # Someone who has come since the seats were read is shown with the next layout.
            members = lineup_of(self.room).members
            entries = [entry for entry in changed if entry.seat_id in members]
            entries.sort(key=attrgetter("seat_id"))
            for entry in entries:
                entry.seat = members[entry.seat_id].as_in(entry)
            if len(self._entries_since) >= MOST_VERSIONS:
                return entries
            self._entries_since[version] = entries
        return self._entries_since[version]


def lineup_of(room: Room) -> Lineup:
    lineup = _lineup(room.token, room.layout)
    lineup.room = room
    return lineup


def snapshot_of(room: Room) -> Snapshot:
    snapshot = _snapshot(room.token, room.version)
    snapshot.room = room
    return snapshot


@lru_cache(maxsize=64)
def _lineup(token: UUID, layout: int) -> Lineup:
    return Lineup()


@lru_cache(maxsize=64)
def _snapshot(token: UUID, version: int) -> Snapshot:
    return Snapshot()


@lru_cache(maxsize=64)
def room_as_of(token: UUID, version: str) -> Room | None:
    """That version or a later one. Threads share it, and its host may have been seen since."""
    return get_or_none(Room.objects.with_its_state().filter(token=token))
