"""The points and times of a room's matches, from their finished rounds."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from django.utils.formats import number_format

from games.modes.rooms.models import Room, Round, RoundEntry, Seat, SeatStatus, Way
from games.rules import race
from games.rules.race import End, Total


class Standing(NamedTuple):
    place: int
    seat: Seat  # as it was in the last round that it played
    points: int
    gained: int  # in the last of those rounds
    milliseconds: int | None

    @property
    def is_first(self) -> bool:
        return self.place == 1 and self.points > 0

    @property
    def time(self) -> str:
        return "" if self.milliseconds is None else as_clock(self.milliseconds)


def of_match(room: Room, all_seats: Iterable[Seat] | None = None) -> list[Standing]:
    """The present one, with those who are here and have yet to play in it."""
    played = list(room.rounds.filter(match=room.match).exclude(ended_at=None).order_by("number"))
    seats = list(all_seats or room.seats.order_by("seated_at", "pk"))
    to_come = {seat.pk for seat in seats if _will_play(room, seat)}
    return _of_rounds(played, seats, to_come)


def of_matches(room: Room, numbers: Iterable[int]) -> dict[int, list[Standing]]:
    """By the match's number, the latest first."""
    seats = list(room.seats.order_by("seated_at", "pk"))
    rounds = room.rounds.filter(match__in=numbers).exclude(ended_at=None)
    rounds = rounds.order_by("-match", "number")
    by_match = groupby(rounds, key=lambda played: played.match)
    return {match: _of_rounds(list(played), seats, set()) for match, played in by_match}


def places_after_each_round(room: Room) -> list[dict[int, int]]:
    """In the present match, by seat."""
    played = list(room.rounds.filter(match=room.match).exclude(ended_at=None).order_by("number"))
    seats = list(room.seats.order_by("seated_at", "pk"))
    return [
        {row.seat.pk: row.place for row in _of_rounds(played[: last + 1], seats, set())}
        for last in range(len(played))
    ]


def _of_rounds(played: list[Round], all_seats: list[Seat], to_come: set[int]) -> list[Standing]:
    """The best first. A round that a seat did not solve, or did not play, counts in full."""
    stored = RoundEntry.objects.filter(round__in=played).defer("rows")
    entries = {(entry.round_id, entry.seat_id): entry for entry in stored}
    seats = []
    for seat in all_seats:
        shown = _as_last_played(seat, played, entries) or (seat if seat.pk in to_come else None)
        if shown and seat.status != SeatStatus.REMOVED:
            seats.append(shown)

    points, gained, time = Counter[int](), Counter[int](), Counter[int]()
    for one in played:
        # The wait for someone with no clock is not held against the others.
        whole_round = min(filter(None, (one.ended_at, one.deadline)))
        for seat in seats:
            entry = entries.get((one.pk, seat.pk))
            if seat.pk == one.codemaker_id:
                gained[seat.pk] = one.codemakers_points or 0
            else:
                gained[seat.pk] = entry.points if entry else 0
                solved_at = entry.ended_at if entry and entry.end == End.SOLVED else None
                time[seat.pk] += one.milliseconds_until(solved_at or whole_round)
            points[seat.pk] += gained[seat.pk]

    untimed = {entry.seat_id for entry in entries.values() if entry.has_no_clock}
    untimed |= {seat.pk for seat in seats if seat.strength}
    totals = [
        Total(points[seat.pk], None if seat.pk in untimed else time[seat.pk], not seat.strength)
        for seat in seats
    ]
    rows = [
        Standing(place, seat, total.points, gained[seat.pk], total.milliseconds)
        for place, seat, total in zip(race.places(totals), seats, totals, strict=True)
    ]
    return sorted(rows, key=lambda row: row.place)


def as_clock(milliseconds: int) -> str:
    """With tenths, since they may part two players."""
    minutes, tenths = divmod(milliseconds // 100, 600)
    return f"{minutes}:{number_format(tenths / 10, 1):0>4}"


def _as_last_played(
    seat: Seat, played: list[Round], entries: dict[tuple[int, int], RoundEntry]
) -> Seat | None:
    for one in reversed(played):
        if entry := entries.get((one.pk, seat.pk)):
            return seat.as_in(entry)
        if one.codemaker_id == seat.pk and one.codemakers_points is not None:
            return seat.as_codemaker_of(one)
    return None


def _will_play(room: Room, seat: Seat) -> bool:
    sets_the_codes = room.way == Way.CLASS and seat.pk == room.host_id
    is_in = seat.status == SeatStatus.SEATED and seat.is_in_match and not seat.is_away
    return is_in and not (sets_the_codes or room.is_match_over)
