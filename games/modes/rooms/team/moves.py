"""Proposing a row, playing it for the whole team, and passing the turn on."""

from django.utils import timezone

from games.models import Game
from games.modes.rooms import boards, errors, rounds
from games.modes.rooms.locks import changing, changing_locked, seat_in
from games.modes.rooms.models import (
    Proposal,
    Room,
    RoundEntry,
    Seat,
    Stage,
    TeamRound,
    entry_as_last_read,
    write_turns,
)
from games.modes.rooms.team import rows, turns
from games.moves import place_pegs
from games.rules import play, read_code, write_row
from games.rules.errors import GameOver, RowLocked
from games.rules.misfits import misfit
from games.rules.play import Placement
from games.rules.race import End
from games.rules.state import Outcome


def propose(*, game: Game, placement: Placement) -> Game:
    """It takes the place of that person's last one."""
    game = place_pegs(game=game, placement=placement)
    pegs = write_row(play.as_guess(game.state, placement))
    if (entry := entry_as_last_read(game)) is None:
        raise GameOver
    with changing(entry.round.room_id, changes_layout=False) as room:
        entry = RoundEntry.objects.select_related("round", "proposal").get(game=game)
        if entry.end:
            raise GameOver
        if entry.rows_shown >= placement.row:
            raise RowLocked(row=placement.row)
        room.round = entry.round
        _require_open(room)
        if not hasattr(entry, "proposal"):
            Proposal.objects.create(entry=entry, pegs=pegs)
        elif entry.proposal.pegs != pegs:
            Proposal(entry=entry, pegs=pegs).save()
    return game


def take_row(entry: RoundEntry, game: Game) -> None:
    """That game has a row that the team has not. The caller holds its locks."""
    with changing_locked(entry.round.room) as room:
        room.round = played = entry.round
        _require_open(room)
        team, state = played.team, game.state
        if team.chooser_id != entry.seat_id:
            raise errors.NotYourTurn
        _count_the_proposals(team, game)
        team.rows = write_turns(state.turns)
        rows.share(room, team, state.turns)
        if state.outcome is None:
            turns.pass_on(room, team)
            return
        team.save()
        playing, now = played.entries.filter(end=""), game.ended_at or timezone.now()
        boards.end([pk for pk in playing.values_list("game", flat=True) if pk], state.outcome, now)
        playing.update(
            end=End.SOLVED if state.outcome is Outcome.WON else End.OUT_OF_ROWS, ended_at=now
        )
        rounds.close(room, played, at=now, cause=End.STOPPED)


def pass_the_choice(*, seat: Seat, turn: int) -> None:
    """By the one who chooses, or for one who does not get round to it."""
    with changing(seat.room_id) as room:
        rounds.close_if_overdue(room)
        team, seat = turns.team_in(room), seat_in(room, seat)
        if team is None or team.turn != turn:
            return
        if team.chooser_id != seat.pk and not room.may_be_led_by(seat):
            raise errors.NotTheHost
        turns.pass_on(room, team)


def _require_open(room: Room) -> None:
    if room.overdue_since:
        raise errors.TimeIsUp
    if room.stage is Stage.COUNTDOWN:
        raise errors.NotStartedYet


def _count_the_proposals(team: TeamRound, game: Game) -> None:
    """They were for the row that has just been played, and go with it."""
    proposals, earlier = Proposal.objects.filter(entry__round=team.round_id), game.state.turns[:-1]
    made = proposals.filter(entry__end="").values_list("pegs", flat=True)
    codes = [read_code(pegs, game.rules) for pegs in made]
    team.proposals = len(codes)
    team.fitting_proposals = sum(misfit(game.rules, code, earlier) is None for code in codes)
    proposals.delete()
