"""What all may see of a team's round: its rows and the proposals, and the secret at the end."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.board.board import BoardRow, scored_row
from games.board.status import Status
from games.board.wording import PegNames
from games.modes.rooms.models import Room, Seat, Stage, TeamRound
from games.modes.rooms.screen_boards import ScreenBoard, screen_board
from games.modes.rooms.snapshots import lineup_of, snapshot_of
from games.modes.rooms.team import rival, wording
from games.modes.rooms.team.presenter import Turn
from games.modes.rooms.team.rows import rows_needed, turns_of
from games.modes.rooms.team.wording import TeamScore
from games.rules import Rules, read_code

SHOWN_TO_A_CLASS = 5
MOST_ON_THE_SCREEN = 12
MOST_FACES = 5


class Face(NamedTuple):
    own_name: str
    initial: str
    face: str


class ShownProposal(NamedTuple):
    pegs: str
    label: str
    backers: int
    full_bar: int  # in a class: the most backers that any proposal has
    faces: tuple[Face, ...]  # none in a class
    more: int  # backers with no face


class LatestRow(NamedTuple):
    """What moves a board on by a row, so that forty need not be fetched again."""

    row: BoardRow
    turn: Turn
    status: Status
    # `row.html` takes these from a board.
    rules: Rules
    rows_used: int
    game_id: UUID | None  # only for the one who chooses, so that all others get the same
    takes_pegs: bool = True


class TeamScene:
    def __init__(self, room: Room, seat: Seat | None, marks: str) -> None:
        self._room, self._seat, self._marks, self._names = room, seat, marks, PegNames(marks)
        self._lineup, self._snapshot = lineup_of(room), snapshot_of(room)
        self.is_a_class = room.host_chooses
        self.is_over = room.stage in (Stage.REVEAL, Stage.PODIUM)

    @property
    def opponent(self) -> str:
        strength = rival.strength_in(self._room).label
        return _("Against the computer: %(strength)s") % {"strength": strength}

    @cached_property
    def score(self) -> TeamScore:
        """In this match."""
        return TeamScore.of(self._rounds.filter(round__match=self._room.match))

    @cached_property
    def score_ever(self) -> TeamScore | None:
        score = TeamScore.of(self._rounds)
        return score if any(score) else None

    @property
    def _rounds(self) -> QuerySet[TeamRound]:
        return TeamRound.objects.filter(round__room=self._room)

    # In a round, and after it

    @property
    def turn(self) -> int:
        return self._lineup.team.turn

    @property
    def rows_used(self) -> int:
        return self._lineup.team.rows_used

    @property
    def latest_row(self) -> LatestRow | None:
        """For a viewer who has a board."""
        team, played = self._lineup.team, self._room.unfinished_round
        game_id = self._snapshot.game_in_play(self._seat)
        if not (played and game_id and team.rows and self._lineup.teams_latest_pins) or team.result:
            return None
        rules, turns = played.rules, turns_of(team, played)
        row = scored_row(len(turns), turns[-1], rules, self._names)
        row = row._replace(pins=self._lineup.teams_latest_pins)
        turn = Turn.of(team, rules, rows_used=row.number, is_own=self._seat == team.chooser)
        status = turn.status(row, rules)
        return LatestRow(row, turn, status, rules, row.number, game_id if turn.is_own else None)

    @property
    def chooser(self) -> Seat | None:
        return self._lineup.team.chooser

    @property
    def who_chooses(self) -> str:
        return wording.who_chooses(self.chooser, self.rows_used + 1)

    @property
    def may_pass(self) -> bool:
        seat = self._seat
        may_lead = seat is not None and (seat == self.chooser or self._room.may_be_led_by(seat))
        if self.is_a_class or not may_lead:
            return False
        playing = [entry.seat for entry in self._snapshot.entries if not entry.end]
        return any(other != self.chooser and not other.is_away for other in playing)

    @property
    def own_rows(self) -> str:
        """Empty unless the team has found the code, which counts for something in any result."""
        played = self._room.round
        rows = played and rows_needed(self._lineup.team, played.rules)
        return wording.own_rows(rows) if rows else ""

    @property
    def rivals_rows(self) -> str:
        return wording.rivals_rows(self._lineup.team)

    @property
    def rivals_strength(self) -> str:
        return self._lineup.team.get_rivals_strength_display()

    @property
    def fitting_proposals(self) -> str:
        return wording.fitting_proposals(self._lineup.team) if self.is_a_class else ""

    @property
    def people(self) -> list[Seat]:
        return list(self._room.seats.people().filter(entries__round=self._room.round_id))

    @property
    def result(self) -> str:
        return self._lineup.team.result

    @property
    def verdict(self) -> str:
        outcome = self._lineup.team.outcome
        if self._room.is_match_over or outcome is None:
            return wording.match_verdict(self.score)
        return wording.round_verdict(outcome)

    @cached_property
    def board(self) -> ScreenBoard | None:
        if (played := self._room.round) is None:
            return None
        secret = read_code(played.secret, played.rules) if played.ended_at else None
        turns = turns_of(self._lineup.team, played)
        return screen_board(played.rules, turns, self._names, secret=secret)

    @property
    def proposals(self) -> tuple[ShownProposal, ...]:
        most = SHOWN_TO_A_CLASS if self.is_a_class else None if self._seat else MOST_ON_THE_SCREEN
        way = (self._marks, get_language(), self.is_a_class, most)
        if way not in self._snapshot.shown_proposals:
            self._snapshot.shown_proposals[way] = self._shown(most)
        return self._snapshot.shown_proposals[way]

    @property
    def own_proposal(self) -> str:
        """Apart from the rest, which forty devices get alike."""
        own, backers = self._seat and self._seat.pk, self._snapshot.backers.items()
        return next((pegs for pegs, seats in backers if own in seats), "")

    def _shown(self, most: int | None) -> tuple[ShownProposal, ...]:
        """They keep their places, unless only the most backed are shown."""
        backers = list(self._snapshot.backers.items())
        if self.is_a_class or (most and len(backers) > most):
            backers = sorted(backers, key=lambda pair: -len(pair[1]))[:most]
        full_bar = max((len(seats) for _pegs, seats in backers), default=0) * self.is_a_class
        return tuple(self._one(pegs, seats, full_bar) for pegs, seats in backers)

    def _one(self, pegs: str, seats: list[int], full_bar: int) -> ShownProposal:
        names = self._names.row(read_code(pegs, self._room.rules))
        label = _("Proposal: %(pegs)s. Backed by %(count)d") % {"pegs": names, "count": len(seats)}
        with_faces = [] if self.is_a_class else seats[: MOST_FACES - (len(seats) > MOST_FACES)]
        # Someone who has come since the seats were read gets a face with the next layout.
        known = filter(None, map(self._lineup.seated.get, with_faces))
        faces = tuple(Face(seat.own_name, seat.initial, seat.face) for seat in known)
        return ShownProposal(pegs, label, len(seats), full_bar, faces, len(seats) - len(faces))
