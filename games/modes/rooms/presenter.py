from dataclasses import replace
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.board import Board
from games.board.ending import Ending
from games.board.presenter import Presenter
from games.board.status import Status
from games.board.wording import PegNames
from games.models import Game, Player
from games.modes.rooms import errors
from games.modes.rooms.models import Room, Seat, SeatStatus, round_of
from games.rules import Refusal, race
from games.rules.errors import GameOver
from games.rules.state import Outcome

LISTED = 20


class Details(NamedTuple):
    key: str
    token: str
    is_live: bool  # its round is not over
    scores_rows: bool
    time_ran_out: bool


class Offer(NamedTuple):
    own: list[Room]
    others: list[Room]  # only at home


class RoomPresenter(Presenter):
    def offer_to(self, player: Player) -> Offer:
        seated = Q(seats__status=SeatStatus.SEATED)
        rooms = Room.objects.open().select_related("host").order_by("-last_move_at")
        rooms = rooms.annotate(players=Count("seats", filter=seated))
        own = Seat.objects.of(player).seated().values("room")
        others = rooms.none() if settings.SITE_URL else rooms.filter(is_locked=False)
        return Offer(
            list(rooms.filter(pk__in=own)[:LISTED]), list(others.exclude(pk__in=own)[:LISTED])
        )

    def details_of(self, game: Game) -> Details | None:
        played = round_of(game)
        if played is None:
            return None
        room = played.room
        time_ran_out = game.ended_at is not None and game.ended_at == played.deadline
        is_live, scores_rows = played.ended_at is None, not room.is_for_two
        return Details(room.key, str(room.token), is_live, scores_rows, time_ran_out)

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        ending, room = super().ending_of(game, board, names), board.details
        if ending is None or room is None:
            return ending
        address = reverse("games:room", args=[room.key])
        ending = replace(ending, link=address, leads_to=address)
        if not (board.outcome is Outcome.WON and room.scores_rows):
            return ending
        points = race.points(race.Run(board.rows_used, race.End.SOLVED), rows=board.rules.rows)
        badge = ngettext("%(points)d point", "%(points)d points", points) % {"points": points}
        return replace(ending, badge=badge)

    def last_words(self, board: Board) -> str:
        if board.outcome is Outcome.WON:
            return super().last_words(board)
        if board.outcome is Outcome.ABANDONED:
            return _("You are no longer in this round.")
        if not board.secret.pegs:
            return _("Not solved. You will see the code when the round is over.")
        if board.details and board.details.time_ran_out:
            return _("The time is up. This was the code.")
        if board.outcome is Outcome.LOST and board.rows_used < board.rules.rows:
            return _("The round was ended. This was the code.")
        return super().last_words(board)

    def refusal(self, board: Board, error: Refusal) -> Status:
        if isinstance(error, GameOver) and board.details and board.details.time_ran_out:
            return super().refusal(board, errors.TimeIsUp())
        return super().refusal(board, error)

    def cost_of_giving_up(self, board: Board) -> str:
        return _("You get no points for this round. You will see the code when it is over.")


class CodemakerPresenter(RoomPresenter):
    def ending_of(self, game: Game, board: Board, names: PegNames) -> None:
        return None

    def status(self, board: Board) -> Status:
        if board.outcome:
            return Status(_("The code is ready."))
        return Status(_("Place a code for the others to find."))
