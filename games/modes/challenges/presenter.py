from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board.board import Board
from games.board.ending import Ending
from games.board.presenter import Presenter
from games.board.status import Status
from games.board.wording import PegNames
from games.models import Game
from games.modes.challenges.models import Challenge
from games.rules.state import Outcome


class Details(NamedTuple):
    sender: str = ""  # empty once they have been deleted
    answer: str = ""  # the address of the challenge that the friend has sent back
    friend: str = ""


class FriendPresenter(Presenter):
    def details_of(self, game: Game) -> Details:
        if not (game.ended_at and game.challenge):
            return Details()
        answer = game.answered_by.sent().filter(is_withdrawn=False).order_by("sent_at").last()
        return Details(
            game.challenge.sender, answer.get_absolute_url() if answer else "", game.friend
        )

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        ending, challenge = super().ending_of(game, board, names), game.challenge
        if ending is None or challenge is None:  # Its sender may have been deleted.
            return ending
        hid_it = _("%(name)s hid this code.") % {"name": challenge.sender}
        return replace(
            ending,
            badge=ending.badge or _who_won(game, challenge),
            comparison=challenge.senders_result or hid_it,
            link=ending.link if challenge.is_withdrawn else challenge.get_absolute_url(),
        )


class SenderPresenter(Presenter):
    def ending_of(self, game: Game, board: Board, names: PegNames) -> None:
        return None

    def status(self, board: Board) -> Status:
        if board.outcome:
            return Status(_("The challenge is ready."))
        return Status(_("Place a code in the top row, for your friends to find."))


def _who_won(game: Game, challenge: Challenge) -> str:
    source = challenge.source
    if game.outcome != Outcome.WON or source.outcome == Outcome.UNPLAYED:
        return ""
    if (
        source.outcome != Outcome.WON
        or source.guesser_had_help
        or game.rows_used < source.rows_used
    ):
        return _("You win!")
    return _("A draw") if game.rows_used == source.rows_used else ""
