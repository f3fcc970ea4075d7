"""A room as one viewer sees it: its stage and its game, and the way to the other parts."""

import math
from uuid import UUID

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.board import Secret, shown_secret
from games.board.wording import PegNames
from games.modes.rooms import emoji, solo
from games.modes.rooms.models import Clock, Room, Seat, Stage, Strength, TimesLeft, Way
from games.modes.rooms.scene.people import People
from games.modes.rooms.scene.person import Person, person_in
from games.modes.rooms.scene.race import Race
from games.modes.rooms.scene.scores import Scores
from games.modes.rooms.snapshots import lineup_of, snapshot_of
from games.modes.rooms.spotlight import Spotlight, spotlight_of
from games.modes.rooms.team.scene import TeamScene
from games.rules import Rules, read_code

_CROWDS = ((6, "few"), (12, "some"), (24, "many"), (math.inf, "full"))
_AFTER_A_ROUND = (Stage.REVEAL, Stage.PODIUM)


class Scene:
    def __init__(
        self, room: Room, seat: Seat | None, marks: str, *, on_a_board: bool = False
    ) -> None:
        """The big screen has no seat. A board shows only counts, whatever its seat may see."""
        self._room, self._round, self._marks = room, room.round, marks
        self.seat, self.stage, self._on_a_board = seat, room.stage, on_a_board
        self.key, self.token, self.step, self.version = (
            room.key,
            room.token,
            room.step,
            room.version,
        )
        self.name, self.is_open = room.name, room.is_open
        self.is_host = bool(seat and seat.pk == room.host_id)
        self.may_lead = bool(seat and room.may_be_led_by(seat))
        self.sees_colours = not on_a_board and (
            self.stage in _AFTER_A_ROUND or bool(seat and snapshot_of(room).is_known_to(seat))
        )

    @property
    def layout(self) -> str:
        """While this stays the same, a page needs only the boards that have changed."""
        bits = f"{self.may_lead:d}{self.may_stand_in:d}{self.sees_colours:d}{self.is_open:d}"
        # A board opens by its own timer, and forty need not be drawn again just then.
        stage = Stage.OPEN if self._on_a_board and self.stage is Stage.COUNTDOWN else self.stage
        return f"{self._room.layout}-{stage}-{self.seat.pk if self.seat else 0}-{bits}"

    @property
    def own_game_id(self) -> UUID | None:
        return snapshot_of(self._room).game_in_play(self.seat)

    def plays_on(self, game_id: str) -> bool:
        return self.own_game_id is not None and str(self.own_game_id) == game_id

    @property
    def left(self) -> TimesLeft:
        if self._round is None:
            return TimesLeft()
        has_no_clock = bool(
            self.seat
            and self._round.deadline
            and self.seat.pk in lineup_of(self._room).seats_with_no_clock
        )
        return self._round.times_left(has_no_clock=has_no_clock)

    @property
    def has_a_last_call(self) -> bool:
        return self._room.clock == Clock.LAST_CALL

    @property
    def awaits_last_call(self) -> bool:
        return self._round is not None and self._room.awaits_last_call(self._round)

    @cached_property
    def may_stand_in(self) -> bool:
        """For the codemaker."""
        return self.may_lead and self._room.waits_for_an_absent_codemaker

    # Its parts

    @cached_property
    def people(self) -> People:
        return People(self._room, self.seat)

    @cached_property
    def race(self) -> Race:
        return Race(self._room, self.seat, marks=self._marks if self.sees_colours else None)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self._room, self.seat)

    @cached_property
    def team(self) -> TeamScene | None:
        room = self._room
        return TeamScene(room, self.seat, self._marks) if room.way == Way.TEAM else None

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

    # The match

    @property
    def has_results(self) -> bool:
        return self._room.match > 1 or self.number > 1 or self.stage in _AFTER_A_ROUND

    @cached_property
    def crowd(self) -> str:
        """For the big screen, which has a layout for each."""
        count = max(len(self.people.here), len(self.scores.standings))
        return next(name for most, name in _CROWDS if count <= most)

    @property
    def host(self) -> Seat | None:
        return self._room.host

    @property
    def emoji_to_send(self) -> list[tuple[str, object]]:
        is_on = self.stage in emoji.STAGES and not self._room.has_no_emoji
        return list(emoji.EMOJI.items()) if is_on else []

    def emoji_since(self, version: int) -> list[tuple[emoji.Sent, Person]]:
        sent = emoji.sent_since(self._room, version=version)
        seats = lineup_of(self._room).seated if sent else {}
        return [
            (one, person_in(self._room, seats[one.seat], viewer=self.seat))
            for one in sent
            if one.seat in seats
        ]

    @cached_property
    def stronger_rival(self) -> Strength | None:
        return solo.stronger_rival(self._room) if self.is_host else None

    @property
    def match_for_two_ended_early(self) -> bool:
        return self._room.is_for_two and self.number < self._room.games_for_two

    @property
    def verdict(self) -> str:
        return (self.team or self.scores).verdict
