"""After a round, the host can put one board on the big screen, and go through its rows."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import coach, slow
from games.board.findings import ShownFindings, how_many_fitted, shown_findings
from games.board.marks import MarkedRow
from games.board.wording import PegNames
from games.modes.rooms import errors
from games.modes.rooms.locks import changing, require_host
from games.modes.rooms.models import Room, RoundEntry, Seat, SeatStatus, Way, read_turns
from games.modes.rooms.screen_boards import ScreenBoard, screen_board
from games.rules import Rules, read_code
from games.rules.findings import Reviewed
from games.rules.scoring import align
from games.rules.state import Turn


class Choice(NamedTuple):
    entry: int
    name: str
    rows: int
    first_row: int = 1  # after its head start

    @property
    def own_rows(self) -> int:
        return self.rows - self.first_row + 1


class Spotlight(NamedTuple):
    name: str
    board: ScreenBoard
    row: MarkedRow
    how_many: str
    found: ShownFindings


def choices_in(room: Room) -> list[Choice]:
    """A team's boards are all alike."""
    if room.round is None or room.round.ended_at is None:
        return []
    entries = room.round.entries.filter(rows_shown__gt=0).exclude(seat__status=SeatStatus.REMOVED)
    entries = entries.select_related("seat")
    if room.way == Way.TEAM:
        fullest = entries.order_by("-rows_shown", "pk")[:1]
        return [Choice(entry.pk, _("The team"), entry.rows_shown) for entry in fullest]
    return [
        Choice(
            entry.pk,
            entry.seat.as_in(entry).own_name,
            rows=entry.head_start_rows + entry.rows_shown,
            first_row=entry.head_start_rows + 1,
        )
        for entry in entries.order_by("seat__name", "pk")
    ]


def shown_in(room: Room) -> Choice | None:
    if room.shown_entry_id is None:
        return None
    return next((one for one in choices_in(room) if one.entry == room.shown_entry_id), None)


def show(*, seat: Seat, entry: int | None, row: int) -> None:
    """With no entry, the big screen goes back to the round's results."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.shown_entry_id = entry
        chosen = shown_in(room)
        if entry and chosen is None:
            raise errors.NoBoardToShow
        room.shown_row = max(chosen.first_row, min(row, chosen.rows)) if chosen else 0


def spotlight_of(room: Room, marks: str) -> Spotlight | None:
    """It is slow for a board that this worker has not shown before."""
    if room.round is None or (chosen := shown_in(room)) is None:
        return None
    entry, names = RoundEntry.objects.get(pk=chosen.entry), PegNames(marks)
    rules, secret = room.round.rules, read_code(room.round.secret, room.round.rules)
    rules = replace(rules, head_start=entry.head_start_rows)
    turns = tuple(read_turns(f"{entry.head_start} {entry.rows}", rules)[: chosen.rows])
    if rules.aligned or entry.has_aligned_hints:
        rules = replace(rules, aligned=True)
        turns = tuple(Turn(turn.guess, align(secret, turn.guess)) for turn in turns)
    reviewed = dict(enumerate(_review(rules, turns), start=chosen.first_row))
    board = screen_board(rules, turns, names, secret=secret)
    rows = [r.marked(reviewed[r.number].mark) if r.number in reviewed else r for r in board.rows]
    row = MarkedRow(room.shown_row, reviewed[room.shown_row], rules, turns, names)
    before = row.reviewed.before
    found = shown_findings(before, rules, names, stands_out=row.could_not_tell_apart)
    how_many = how_many_fitted(before.codes_left, before=row.number)
    return Spotlight(chosen.name, board._replace(rows=rows), row, how_many, found)


@lru_cache(maxsize=16)
def _review(rules: Rules, turns: tuple[Turn, ...]) -> list[Reviewed]:
    slow.wait_for_turn(slow.LAST_GAMES)
    return coach.review(rules, turns, skip=rules.head_start)
