from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.board import Board
from games.board.ending import Ending
from games.board.presenter import Presenter
from games.board.status import Status
from games.board.wording import PegNames
from games.models import Game, get_or_none
from games.modes.rooms.models import Round, Seat, TimesLeft, entry_as_last_read, round_of
from games.rules import Refusal, race
from games.rules.errors import GameOver
from games.rules.state import Outcome


class Details(NamedTuple):
    key: str
    token: str
    is_live: bool  # its round is not over
    number: int
    left: TimesLeft
    awaits_last_call: bool
    points: int
    time_ran_out: bool
    seat: Callable[[], Seat | None]  # Only a whole page needs it.
    team: object = None


class RoomPresenter(Presenter):
    def details_of(self, game: Game) -> Details | None:
        entry = entry_as_last_read(game)
        return _details(game, entry.round, has_no_clock=entry.has_no_clock) if entry else None

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        if board.outcome is Outcome.UNPLAYED:
            return None
        ending, room = super().ending_of(game, board, names), board.details
        if ending is None or room is None:
            return ending
        address = reverse("games:room", args=[room.key])
        ending = replace(ending, link=address, leads_to=address)
        if not (points := room.points):
            return ending
        badge = ngettext("%(points)d point", "%(points)d points", points) % {"points": points}
        return replace(ending, badge=badge)

    def status(self, board: Board) -> Status:
        line = super().status(board)
        if not board.rules.head_start or board.own_rows or line.tone != "plain":
            return line
        text = _("You have a head start, which costs nothing. Now fill row %(row)d.")
        return Status(text % {"row": board.draft.row})

    def last_words(self, board: Board) -> str:
        if board.outcome is Outcome.WON:
            return super().last_words(board)
        if board.outcome is Outcome.UNPLAYED and board.secret.pegs:
            return _("This game was stopped, and counts for nothing.")
        if board.outcome in (Outcome.ABANDONED, Outcome.UNPLAYED):
            return _("You are no longer in this round.")
        time_ran_out = board.details and board.details.time_ran_out
        if time_ran_out and not board.secret.pegs:
            return _("The time is up. You will see the code when the round is over.")
        if not board.secret.pegs:
            return _("Not solved. You will see the code when the round is over.")
        if time_ran_out:
            return _("The time is up. This was the code.")
        if board.outcome is Outcome.LOST and board.own_rows < board.rules.rows:
            return _("The round was ended. This was the code.")
        return super().last_words(board)

    def refusal(self, board: Board, error: Refusal) -> Status:
        if isinstance(error, GameOver):
            return self.status(board)  # which says how it ended
        return super().refusal(board, error)

    def cost_of_giving_up(self, board: Board) -> str:
        return _("You get no points for this round. You will see the code when it is over.")


class CodemakerPresenter(RoomPresenter):
    def details_of(self, game: Game) -> Details | None:
        played = round_of(game)
        return _details(game, played) if played else None

    def ending_of(self, game: Game, board: Board, names: PegNames) -> None:
        return None

    def status(self, board: Board) -> Status:
        if board.outcome:
            return Status(_("The code is ready."))
        return Status(_("Place a code for the others to find."))


def _details(game: Game, played: Round, *, has_no_clock: bool = False) -> Details:
    return Details(
        key=played.room.key,
        token=str(played.room.token),
        is_live=played.ended_at is None,
        number=played.number,
        left=played.times_left(has_no_clock=has_no_clock),
        awaits_last_call=played.room.awaits_last_call(played),
        points=_points(game, played),
        time_ran_out=game.ended_at is not None and game.ended_at == played.deadline,
        seat=partial(get_or_none, played.room.seats.filter(player=game.player_id)),
    )


def _points(game: Game, played: Round) -> int:
    if game.outcome != Outcome.WON:
        return 0
    if played.ended_at:
        return played.entries.get(game=game).points
    run = race.Run(game.own_rows, race.End.SOLVED)
    return 0 if played.room.is_for_two else race.points(run, rows=game.rules.rows)
