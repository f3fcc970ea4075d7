"""How a match stands: its points, its podium and its awards."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.modes.rooms import awards, podium
from games.modes.rooms.models import Room, Seat
from games.modes.rooms.scene.person import Person, is_here, person_in
from games.modes.rooms.snapshots import lineup_of
from games.modes.rooms.standings import Standing


class StandingRow(NamedTuple):
    place: int | None
    seat: Person
    points: int
    gained: int | None  # in the last round, if there was one before it
    time: str


class Step(NamedTuple):
    """Of the podium. Those who share it have the same points, but may differ in the rest."""

    place: int
    seats: list[Person]
    points: int
    gained: int | None = None
    time: str = ""


class ShownAward(NamedTuple):
    seat: Person
    title: str
    why: str


class Scores:
    def __init__(self, room: Room, seat: Seat | None) -> None:
        self._room, self._seat, self._lineup = room, seat, lineup_of(room)

    @cached_property
    def standings(self) -> list[StandingRow]:
        return [self._row(row) for row in self._lineup.standings]

    @property
    def own_standing(self) -> StandingRow | None:
        return next((row for row in self.standings if row.seat.is_own), None)

    @cached_property
    def podium(self) -> list[Step]:
        return list(self._steps(podium.on_the_podium(self._lineup.standings)))

    @cached_property
    def leaders(self) -> list[Step]:
        """For the big screen."""
        return list(self._steps(podium.leaders(self._lineup.standings)))

    @property
    def others(self) -> list[Person]:
        """Than the leaders, in the order of their seats."""
        everyone = {row.seat for row in self.standings}
        return sorted(everyone - {seat for step in self.leaders for seat in step.seats})

    @property
    def has_a_step_for_all(self) -> bool:
        return len(self.standings) <= podium.PLACES

    @property
    def under_the_leaders(self) -> list[Person]:
        """One who stood there alone would plainly be last, so then all stand with them."""
        others = self.others
        return sorted(row.seat for row in self.standings) if len(others) == 1 else others

    @property
    def time_parts_the_leaders(self) -> bool:
        by_place = {row.place: row.points for row in self.standings}
        points = list(by_place.values())[: len(self.leaders) + 1]
        return len(set(points)) < len(points)

    @property
    def tie_with_a_computer(self) -> str:
        is_one = podium.has_won_a_tie_with_a_computer(self._lineup.standings)
        return _("A person wins a tie against the computer.") if is_one else ""

    @property
    def matches_won(self) -> str:
        return podium.matches_won(self._lineup.seats)

    @cached_property
    def awards(self) -> list[ShownAward]:
        people = {row.seat.pk: row.seat for row in self.standings}
        given = [award for award in awards.given_in(self._room) if award.seat in people]
        return [ShownAward(people[award.seat], *awards.in_words(award)) for award in given]

    @property
    def asks_for_awards(self) -> bool:
        """The big screen does, and one seat: forty would fill the solver's queue."""
        if not awards.are_due(self._room):
            return False
        here = [seat for seat in self._lineup.seats if is_here(seat) and not seat.strength]
        host = self._room.host
        return self._seat in (None, host if host in here else next(iter(here), None))

    @property
    def verdict(self) -> str:
        winners = [row.seat.own_name for row in self.standings if row.place == 1 and row.points]
        if len(winners) == 1:
            return _("%(name)s wins!") % {"name": winners[0]}
        if 1 < len(winners) < len(self.standings):
            return _("%(count)d share first place!") % {"count": len(winners)}
        return _("A draw")

    def _steps(self, standings: list[Standing]) -> Iterator[Step]:
        for place, sharing in groupby(standings, key=lambda row: row.place):
            first, *rest = rows = list(map(self._row, sharing))
            step = Step(place, [row.seat for row in rows], first.points)
            yield step if rest else step._replace(gained=first.gained, time=first.time)

    def _row(self, row: Standing) -> StandingRow:
        played = self._room.round
        gained = row.gained if played and played.number > 1 else None
        person = person_in(self._room, row.seat, viewer=self._seat)
        return StandingRow(row.place, person, row.points, gained, row.time)
