"""The boards of a round: their counts of pins, and their colours for a viewer who may see them."""

from datetime import datetime, timedelta
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.board.live_boards import LiveBoard, live_board
from games.board.wording import PegNames
from games.modes.rooms.calls import Call, call_of
from games.modes.rooms.models import Room, RoundEntry, Seat, read_turns
from games.modes.rooms.scene.person import Person, person_in
from games.modes.rooms.snapshots import lineup_of, snapshot_of
from games.rules import Rules
from games.rules.race import End

_IN_ONE_MOVE = timedelta(seconds=3)


class Rival(NamedTuple):
    seat: Person
    board: LiveBoard

    @property
    def call(self) -> Call:
        return call_of(self.board)


class Race:
    def __init__(self, room: Room, seat: Seat | None, *, marks: str | None) -> None:
        """With no marks, the boards have no colours."""
        self._room, self._seat, self._shared = room, seat, snapshot_of(room)
        self._marks, self._rules = marks, room.rules

    @cached_property
    def rivals(self) -> list[Rival]:
        return sorted(map(self._rival, self._shared.entries), key=lambda rival: rival.board.rank)

    def rivals_since(self, version: int) -> list[Rival]:
        return [self._rival(entry) for entry in self._shared.entries_since(version)]

    @cached_property
    def lanes(self) -> list[tuple[Rival, int]]:
        """In the order of the seats, so that none jumps about, each with its points so far."""
        points = {row.seat.pk: row.points for row in lineup_of(self._room).standings}
        in_order = sorted(self.rivals, key=lambda rival: rival.seat.pk)
        return [(rival, points.get(rival.seat.pk, 0)) for rival in in_order]

    @cached_property
    def last_home(self) -> Rival | None:
        """After a round: the person who ended it by finding the code, if one did."""
        ended = [entry for entry in self._shared.entries if entry.ended_at and not entry.strength]
        last, played = max(ended, key=attrgetter("ended_at"), default=None), self._room.round
        if not (last and last.end == End.SOLVED and last.ended_at and played and played.ended_at):
            return None
        # It may have ended when someone was removed, who is not among the entries.
        return self._rival(last) if played.ended_at - last.ended_at < _IN_ONE_MOVE else None

    @property
    def how_it_ended(self) -> str:
        """Someone with no clock may have ended it after the others' time was up."""
        entries = self._shared.entries
        ends = {entry.end for entry in entries if entry.seat == self._seat or not self.last_home}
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
            entry.had_a_late_row for entry in self._shared.entries if entry.seat == self._seat
        )

    def _rival(self, entry: RoundEntry) -> Rival:
        seat = entry.seat
        board = _board(
            seat.own_name,
            self._rules,
            " ".join(entry.rows.split()[: entry.rows_shown]),
            marks=self._marks,
            is_over=bool(entry.end),
            since=None if seat.strength else entry.ended_at or seat.seated_at,
            language=get_language(),
        )
        return Rival(person_in(self._room, seat, viewer=self._seat), board)


@lru_cache(maxsize=256)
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
