"""What one viewer may see of a room. Its templates get a `Scene`, and never a round or an entry."""

import math
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.board import Secret, shown_secret
from games.board.live_boards import LiveBoard, live_board
from games.board.wording import PegNames
from games.modes.rooms import standings
from games.modes.rooms.models import Clock, Entry, Room, Seat, Stage, Status, Way
from games.modes.rooms.standings import Standing
from games.rules import Rules, read_code
from games.rules.race import End

_CROWDS = ((6, "few"), (12, "some"), (24, "many"), (math.inf, "full"))
_AFTER_A_ROUND = (Stage.REVEAL, Stage.PODIUM)


class Rival(NamedTuple):
    seat: Seat
    board: LiveBoard
    is_own: bool


class Scene:
    def __init__(
        self, room: Room, seat: Seat | None, names: PegNames, *, on_a_board: bool = False
    ) -> None:
        """The big screen has no seat. A board shows only counts, whatever its seat may see."""
        self._room, self._round, self._names = room, room.round, names
        self.seat, self.stage = seat, room.stage
        self.key, self.token, self.step, self.version = (
            room.key,
            room.token,
            room.step,
            room.version,
        )
        self.is_host = bool(seat and seat.pk == room.host_id)
        self.may_lead = bool(seat and room.may_be_led_by(seat))
        knows = bool(seat and room.round_id and seat.knows_id == room.round_id)
        self.sees_colours = not on_a_board and (knows or self.stage in _AFTER_A_ROUND)

    @property
    def layout(self) -> str:
        """While this stays the same, a page needs only the boards that have changed."""
        bits = f"{self.may_lead:d}{self.sees_colours:d}"
        return f"{self._room.layout}-{self.stage}-{self.seat.pk if self.seat else 0}-{bits}"

    @property
    def milliseconds_left(self) -> int | None:
        """Of the countdown or the round. A page counts from this, and not from its own clock."""
        played = self._room.unfinished_round
        until = played and (played.starts_at if self.stage is Stage.COUNTDOWN else played.deadline)
        return max(0, (until - timezone.now()) // timedelta(milliseconds=1)) if until else None

    # The game

    @property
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
        return f"{length} · {Clock(room.clock).label}"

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
        return shown_secret(read_code(played.secret, played.rules), self._names)

    # The players

    @cached_property
    def _seats(self) -> list[Seat]:
        return list(self._room.seats.order_by("seated_at", "pk"))

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.status == Status.SEATED]

    @property
    def crowd(self) -> str:
        """For the big screen, which has a layout for each."""
        count = max(len(self.seated), len(self.standings))
        return next(name for most, name in _CROWDS if count <= most)

    @property
    def removed(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.status == Status.REMOVED and seat.player_id]

    @property
    def host(self) -> Seat | None:
        return self._room.host

    @cached_property
    def standings(self) -> list[Standing]:
        return standings.of_match(self._room)

    @property
    def podium(self) -> list[Standing]:
        return self.standings[:3]

    @property
    def verdict(self) -> str:
        winners = [row.seat.own_name for row in self.standings if row.place == 1 and row.points]
        if len(winners) == 1:
            return _("%(name)s wins!") % {"name": winners[0]}
        return _("A draw")

    @cached_property
    def _entries(self) -> list[Entry]:
        return self._entries_since(0)

    @cached_property
    def rivals(self) -> list[Rival]:
        return sorted(map(self._rival, self._entries), key=lambda rival: rival.board.rank)

    @property
    def towers(self) -> list[tuple[Rival, int]]:
        """In the order of the seats, so that none jumps about, each with its points so far."""
        points = {row.seat.pk: row.points for row in self.standings}
        in_order = sorted(self.rivals, key=lambda rival: rival.seat.pk)
        return [(rival, points.get(rival.seat.pk, 0)) for rival in in_order]

    @property
    def how_it_ended(self) -> str:
        ends = {entry.end for entry in self._entries}
        if End.TIME_UP in ends:
            return _("The time is up. This was the code.")
        return (
            _("The round was ended. This was the code.")
            if End.STOPPED in ends
            else _("This was the code.")
        )

    def rivals_since(self, version: int) -> list[Rival]:
        return [self._rival(entry) for entry in self._entries_since(version)]

    def _entries_since(self, version: int) -> list[Entry]:
        entries = Entry.objects.filter(round=self._room.round_id, version__gt=version)
        return list(entries.exclude(seat__status=Status.REMOVED).select_related("seat"))

    def _rival(self, entry: Entry) -> Rival:
        seat, rules = entry.seat, self.rules
        board = live_board(
            seat.own_name,
            rules,
            entry.turns(rules),
            names=self._names if self.sees_colours else None,
            is_over=bool(entry.end),
            since=None if seat.strength else entry.ended_at or seat.seated_at,
        )
        return Rival(seat, board, is_own=seat == self.seat)
