"""What a member may see of a room's finished rounds: the totals, and one page of matches."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.utils.functional import cached_property

from games.board import wording
from games.models import names
from games.modes.rooms import standings
from games.modes.rooms.models import MatchResult, Room, Seat, TeamRound
from games.modes.rooms.scene.person import Person, about_a_result
from games.modes.rooms.scene.scores import StandingRow
from games.modes.rooms.team.wording import TeamScore

MATCHES_A_PAGE = 10


class Total(NamedTuple):
    seat: Person
    played: int
    won: int
    points: int


class Match(NamedTuple):
    number: int
    began_at: datetime | None
    rules: str
    rows: list[StandingRow]


class Guesses(NamedTuple):
    impossible: int
    of: int


class Results:
    def __init__(self, room: Room, viewer: Seat, page: str | None = None) -> None:
        self._room, self._viewer = room, viewer
        self.is_host = viewer.pk == room.host_id
        self._finished = room.rounds.filter(team=None).exclude(ended_at=None)
        numbers = self._finished.order_by("-match").values_list("match", flat=True).distinct()
        self.page = Paginator(numbers, MATCHES_A_PAGE).get_page(page)
        self._numbers = list(self.page)

    @cached_property
    def _seats(self) -> list[Seat]:
        return sorted(self._room.seats.members(), key=lambda seat: names.key(seat.name))

    @cached_property
    def team_score(self) -> TeamScore | None:
        score = TeamScore.of(TeamRound.objects.filter(round__room=self._room))
        return score if any(score) else None

    @cached_property
    def totals(self) -> list[Total]:
        """The most points first."""
        stored = MatchResult.objects.filter(seat__in=self._seats).values_list("seat")
        sums = {seat: rest for seat, *rest in stored.annotate(Count("match"), Sum("points"))}
        rows = [
            Total(self._person(seat), sums[seat.pk][0], seat.matches_won, sums[seat.pk][1])
            for seat in self._seats
            if seat.pk in sums
        ]
        return sorted(rows, key=lambda row: (-row.points, -row.won))

    @cached_property
    def matches(self) -> list[Match]:
        """The latest first."""
        firsts = {
            one.match: one for one in self._finished.filter(match__in=self._numbers, number=1)
        }
        return [
            Match(
                number,
                firsts[number].starts_at,
                wording.rules_in_full(firsts[number].rules),
                list(map(self._row, rows)),
            )
            for number, rows in standings.of_matches(self._room, self._numbers).items()
        ]

    @cached_property
    def guesses(self) -> list[tuple[Person, list[Guesses | None]]]:
        """For the host alone: each person's, in the order of `matches`."""
        if not self.is_host:
            return []
        people = [seat for seat in self._seats if not seat.strength]
        stored = MatchResult.objects.filter(seat__in=people, match__in=self._numbers, guesses__gt=0)
        found: dict[int, dict[int, Guesses]] = defaultdict(dict)
        for seat, match, *counts in stored.values_list(
            "seat", "match", "impossible_guesses", "guesses"
        ):
            found[seat][match] = Guesses(*counts)
        return [
            (self._person(seat), [found[seat.pk].get(match.number) for match in self.matches])
            for seat in people
            if seat.pk in found
        ]

    def _row(self, row: standings.Standing) -> StandingRow:
        place = row.place if row.points else None
        return StandingRow(place, self._person(row.seat), row.points, None, row.time)

    def _person(self, seat: Seat) -> Person:
        is_own = seat == self._viewer
        return Person.of(seat, is_own=is_own, about=about_a_result(seat, is_own=is_own))
