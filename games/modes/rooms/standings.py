"""The points and times of a room's present match, from its finished rounds."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.formats import number_format

from games.modes.rooms.models import Entry, Room, Seat, SeatStatus, Way
from games.rules import race
from games.rules.race import End, Total


class Standing(NamedTuple):
    place: int
    seat: Seat
    points: int
    gained: int  # in the last of those rounds
    milliseconds: int | None

    @property
    def time(self) -> str:
        return "" if self.milliseconds is None else as_clock(self.milliseconds)


def of_match(room: Room, all_seats: Iterable[Seat] | None = None) -> list[Standing]:
    """The best first. A round that a seat did not solve, or did not play, counts in full."""
    played = list(room.rounds.filter(match=room.match).exclude(ended_at=None).order_by("number"))
    columns = ("round_id", "seat_id", "points", "end", "ended_at")
    stored = Entry.objects.filter(round__in=played).values_list(*columns, named=True)
    entries = {(e.round_id, e.seat_id): e for e in stored}
    took_part = {seat for _round, seat in entries}
    took_part |= {one.codemaker_id or 0 for one in played if one.codemakers_points is not None}
    seats = [
        seat
        for seat in all_seats or room.seats.order_by("seated_at", "pk")
        if _counts(room, seat, took_part)
    ]

    points, gained, time = Counter[int](), Counter[int](), Counter[int]()
    for one in played:
        for seat in seats:
            entry = entries.get((one.pk, seat.pk))
            if seat.pk == one.codemaker_id:
                gained[seat.pk] = one.codemakers_points or 0
            else:
                gained[seat.pk] = entry.points if entry else 0
                solved_at = entry.ended_at if entry and entry.end == End.SOLVED else None
                time[seat.pk] += one.milliseconds_until(solved_at or one.ended_at)
            points[seat.pk] += gained[seat.pk]

    totals = [Total(points[seat.pk], None if seat.strength else time[seat.pk]) for seat in seats]
    rows = [
        Standing(place, seat, total.points, gained[seat.pk], total.milliseconds)
        for place, seat, total in zip(race.places(totals), seats, totals, strict=True)
    ]
    return sorted(rows, key=lambda row: row.place)


def as_clock(milliseconds: int) -> str:
    """With tenths, since they may part two players."""
    minutes, tenths = divmod(milliseconds // 100, 600)
    return f"{minutes}:{number_format(tenths / 10, 1):0>4}"


def _counts(room: Room, seat: Seat, took_part: set[int]) -> bool:
    if seat.status == SeatStatus.REMOVED:
        return False
    sets_the_codes = room.way == Way.CLASS and seat.pk == room.host_id
    will_play = seat.status == SeatStatus.SEATED and seat.is_in_match and not sets_the_codes
    return will_play or seat.pk in took_part
