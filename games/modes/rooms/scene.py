"""What one viewer may see of a room. Its templates get a `Scene`, and never a round or an entry."""

import math
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from games.board import wording
from games.board.board import Secret, shown_secret
from games.board.live_boards import LiveBoard, live_board
from games.board.wording import PegNames
from games.modes.rooms import awards, claims, emoji, podium, solo
from games.modes.rooms.calls import Call, call_of
from games.modes.rooms.models import (
    Clock,
    Room,
    RoundEntry,
    Seat,
    SeatStatus,
    Stage,
    Strength,
    TimesLeft,
    Way,
    read_turns,
)
from games.modes.rooms.snapshots import Snapshot, snapshot_of
from games.modes.rooms.spotlight import Spotlight, spotlight_of
from games.modes.rooms.standings import Standing
from games.modes.rooms.team.scene import TeamScene
from games.rules import Rules, read_code
from games.rules.race import End

_CROWDS = ((6, "few"), (12, "some"), (24, "many"), (math.inf, "full"))
_AFTER_A_ROUND = (Stage.REVEAL, Stage.PODIUM)


# These are plain values, so that a worker draws each once and then remembers it.


class Person(NamedTuple):
    """Whoever has a seat, a computer player too."""

    pk: int
    own_name: str
    initial: str
    face: str
    has_aligned_hints: bool
    head_start_rows: int
    has_no_clock: bool
    is_own: bool
    about: str

    @classmethod
    def of(cls, seat: Seat, *, is_own: bool, about: Iterable[str]) -> "Person":
        looks = seat.own_name, seat.initial, seat.face
        helps = seat.has_aligned_hints, seat.head_start_rows, seat.has_no_clock
        return cls(seat.pk, *looks, *helps, is_own, " · ".join(about))


class ShownClaim(NamedTuple):
    pk: int
    seat: Person
    number: int
    is_contested: bool


class Rival(NamedTuple):
    seat: Person
    board: LiveBoard

    @property
    def call(self) -> Call:
        return call_of(self.board)


class ShownAward(NamedTuple):
    seat: Person
    title: str
    why: str


class StandingRow(NamedTuple):
    place: int | None
    seat: Person
    points: int
    gained: int | None  # in the last round, if there was one before it
    time: str


class Scene:
    def __init__(
        self, room: Room, seat: Seat | None, marks: str, *, on_a_board: bool = False
    ) -> None:
        """The big screen has no seat. A board shows only counts, whatever its seat may see."""
        self._room, self._round, self._marks = room, room.round, marks
        self.seat, self.stage = seat, room.stage
        self.key, self.token, self.step, self.version = (
            room.key,
            room.token,
            room.step,
            room.version,
        )
        self.name, self.is_open = room.name, room.is_open
        self.is_host = bool(seat and seat.pk == room.host_id)
        self.may_lead = bool(seat and room.may_be_led_by(seat))
        knows = bool(seat and room.round_id and seat.knows_id == room.round_id)
        self.sees_colours = not on_a_board and (knows or self.stage in _AFTER_A_ROUND)

    @property
    def layout(self) -> str:
        """While this stays the same, a page needs only the boards that have changed."""
        bits = f"{self.may_lead:d}{self.may_stand_in:d}{self.sees_colours:d}{self.is_open:d}"
        return f"{self._room.layout}-{self.stage}-{self.seat.pk if self.seat else 0}-{bits}"

    @property
    def left(self) -> TimesLeft:
        if self._round is None:
            return TimesLeft()
        entries = self._shared.entries if self.seat and self._round.deadline else []
        has_no_clock = any(one.has_no_clock and one.seat == self.seat for one in entries)
        return self._round.times_left(has_no_clock=has_no_clock)

    @cached_property
    def may_stand_in(self) -> bool:
        """For the codemaker."""
        return self.may_lead and self._room.waits_for_an_absent_codemaker

    # The game

    @cached_property
    def rules(self) -> Rules:
        return self._room.rules

    @property
    def title(self) -> str:
        return f"{Way(self._room.way).label} · {wording.rules_in_full(self.rules)}"

    @property
    def terms(self) -> str:
        room, rounds = self._room, self._room.rounds_wanted
        length = ngettext("%(rounds)d round", "%(rounds)d rounds", rounds) % {"rounds": rounds}
        if room.way == Way.TURNS:
            length = _("Everyone hides a code")
        if self.team and room.clock == Clock.LAST_CALL:  # All of a team finish at once.
            return f"{length} · {self.team.opponent}"
        clock = str(Clock(room.clock).label)
        return " · ".join([length, clock, *([self.team.opponent] if self.team else [])])

    @cached_property
    def team(self) -> TeamScene | None:
        room = self._room
        return TeamScene(room, self.seat, self._marks) if room.way == Way.TEAM else None

    @cached_property
    def spotlight(self) -> Spotlight | None:
        """For the big screen."""
        return spotlight_of(self._room, self._marks)

    @property
    def takes_turns(self) -> bool:
        return self._room.way == Way.TURNS

    @property
    def is_locked(self) -> bool:
        return self._room.is_locked

    @property
    def number(self) -> int:
        return self._round.number if self._round else 0

    @property
    def round_name(self) -> str:
        return _("Round %(number)d of %(length)d") % {
            "number": self.number,
            "length": self._room.length,
        }

    @cached_property
    def codemaker(self) -> Seat | None:
        return self._round.codemaker if self._round else None

    @property
    def secret(self) -> Secret | None:
        played = self._round
        if not (self.sees_colours and played and played.secret):
            return None
        return shown_secret(read_code(played.secret, played.rules), PegNames(self._marks))

    # The players

    @cached_property
    def _shared(self) -> Snapshot:
        return snapshot_of(self._room)

    @cached_property
    def here(self) -> list[Person]:
        """While a round is on, as they are in it."""
        entries = self._shared.entries if self._room.unfinished_round else []
        playing = {entry.seat_id: entry.seat.as_in(entry) for entry in entries}
        seats = filter(_is_here, self._shared.seats)
        return [self._person(playing.get(seat.pk, seat)) for seat in seats]

    @cached_property
    def absent(self) -> list[Person]:
        seats = [seat for seat in self._shared.seats if seat.is_member and seat.name]
        return [self._person(seat) for seat in seats if not _is_here(seat)]

    @cached_property
    def claims(self) -> list[ShownClaim]:
        """For the host, between rounds."""
        if not self.is_host or self._room.unfinished_round:
            return []
        waiting = self._shared.claims
        clear = set(claims.uncontested(waiting))
        return [
            ShownClaim(claim.pk, self._person(claim.seat), claim.number, claim not in clear)
            for claim in waiting
        ]

    @property
    def uncontested_claims(self) -> list[int]:
        return [claim.pk for claim in self.claims if not claim.is_contested]

    @property
    def has_results(self) -> bool:
        return self._room.match > 1 or self.number > 1 or self.stage in _AFTER_A_ROUND

    @cached_property
    def crowd(self) -> str:
        """For the big screen, which has a layout for each."""
        count = max(len(self.here), len(self.standings))
        return next(name for most, name in _CROWDS if count <= most)

    @property
    def removed(self) -> list[Seat]:
        return [
            seat
            for seat in self._shared.seats
            if seat.status == SeatStatus.REMOVED and seat.player_id
        ]

    @property
    def host(self) -> Seat | None:
        return self._room.host

    @cached_property
    def standings(self) -> list[StandingRow]:
        return [self._row(row, shows_gain=self.number > 1) for row in self._shared.standings]

    @property
    def podium(self) -> list[StandingRow]:
        return [row for row in self.standings[: podium.PLACES] if row.points]

    @property
    def own_standing(self) -> StandingRow | None:
        return next((row for row in self.standings if row.seat.is_own), None)

    @cached_property
    def leaders(self) -> list[StandingRow]:
        """For the big screen."""
        rows = podium.leaders(self._shared.standings)
        return [self._row(row, shows_gain=self.number > 1) for row in rows]

    @property
    def others(self) -> list[Person]:
        """Than the leaders, in the order of their seats."""
        everyone = {row.seat for row in self.standings}
        return sorted(everyone - {row.seat for row in self.leaders})

    @property
    def time_parts_the_leaders(self) -> bool:
        points = [row.points for row in self.standings[: len(self.leaders) + 1]]
        return len(set(points)) < len(points)

    @property
    def matches_won(self) -> str:
        return podium.matches_won(self._shared.seats)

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
        here = [seat for seat in self._shared.seats if _is_here(seat) and not seat.strength]
        return self.seat in (None, self.host if self.host in here else next(iter(here), None))

    @property
    def emoji_to_send(self) -> list[tuple[str, object]]:
        is_on = self.stage in emoji.STAGES and not self._room.has_no_emoji
        return list(emoji.EMOJI.items()) if is_on else []

    def emoji_since(self, version: int) -> list[tuple[emoji.Sent, Person]]:
        sent = emoji.sent_since(self._room, version=version)
        seats = self._room.seats.seated().in_bulk([one.seat for one in sent])
        return [(one, self._person(seats[one.seat])) for one in sent if one.seat in seats]

    @cached_property
    def stronger_rival(self) -> Strength | None:
        return solo.stronger_rival(self._room) if self.is_host else None

    @property
    def match_for_two_ended_early(self) -> bool:
        return self._room.is_for_two and self.number < self._room.games_for_two

    @property
    def verdict(self) -> str:
        if self.team:
            return self.team.verdict
        winners = [row.seat.own_name for row in self.standings if row.place == 1 and row.points]
        if len(winners) == 1:
            return _("%(name)s wins!") % {"name": winners[0]}
        return _("A draw")

    @cached_property
    def rivals(self) -> list[Rival]:
        return sorted(map(self._rival, self._shared.entries), key=lambda rival: rival.board.rank)

    @cached_property
    def lanes(self) -> list[tuple[Rival, int]]:
        """In the order of the seats, so that none jumps about, each with its points so far."""
        points = {row.seat.pk: row.points for row in self.standings}
        in_order = sorted(self.rivals, key=lambda rival: rival.seat.pk)
        return [(rival, points.get(rival.seat.pk, 0)) for rival in in_order]

    @property
    def how_it_ended(self) -> str:
        ends = {entry.end for entry in self._shared.entries}
        if End.TIME_UP in ends:
            return _("The time is up. This was the code.")
        return (
            _("The round was ended. This was the code.")
            if ends & {End.STOPPED, End.CONCEDED}
            else _("This was the code.")
        )

    @property
    def had_a_late_row(self) -> bool:
        return any(
            entry.had_a_late_row for entry in self._shared.entries if entry.seat == self.seat
        )

    def rivals_since(self, version: int) -> list[Rival]:
        return [self._rival(entry) for entry in self._shared.entries_since(version)]

    def _rival(self, entry: RoundEntry) -> Rival:
        seat = entry.seat.as_in(entry)
        board = _board(
            seat.own_name,
            self.rules,
            " ".join(entry.rows.split()[: entry.rows_shown]),
            marks=self._marks if self.sees_colours else None,
            is_over=bool(entry.end),
            since=None if seat.strength else entry.ended_at or seat.seated_at,
            language=get_language(),
        )
        return Rival(self._person(seat), board)

    def _row(self, row: Standing, *, shows_gain: bool) -> StandingRow:
        gained = row.gained if shows_gain else None
        return StandingRow(row.place, self._person(row.seat), row.points, gained, row.time)

    def _person(self, seat: Seat) -> Person:
        is_own = seat == self.seat
        about = _about(seat, is_own=is_own, is_host=seat.pk == self._room.host_id)
        return Person.of(seat, is_own=is_own, about=about)


def _is_here(seat: Seat) -> bool:
    return seat.status == SeatStatus.SEATED and not seat.is_away


@lru_cache(maxsize=1024)
def _board(
    name: str,
    rules: Rules,
    rows: str,
    *,
    marks: str | None,
    is_over: bool,
    since: datetime | None,
    language: str,
) -> LiveBoard:
    names = PegNames(marks) if marks else None
    return live_board(
        name, rules, read_turns(rows, rules), names=names, is_over=is_over, since=since
    )


def about_a_result(seat: Seat, *, is_own: bool, is_host: bool = False) -> Iterator[str]:
    if is_own:
        yield pgettext("in a list of players", "You")
    if is_host:
        yield _("Host")
    if seat.strength:
        yield str(Strength(seat.strength).label)
    if seat.has_aligned_hints:
        yield _("Aligned hints")
    if seat.head_start_rows:
        yield _("Head start")
    if seat.has_no_clock:
        yield _("No clock")


def _about(seat: Seat, *, is_own: bool, is_host: bool) -> Iterator[str]:
    yield from about_a_result(seat, is_own=is_own, is_host=is_host)
    if seat.status == SeatStatus.LEFT:
        yield _("Has left")
    elif seat.is_away:
        yield _("Away")
    if matches := seat.matches_won:
        text = ngettext("%(matches)s match won", "%(matches)s matches won", matches)
        yield text % {"matches": matches}
