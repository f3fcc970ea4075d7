from django.utils.translation import gettext as _

from games.board.board import Board
from games.board.presenter import Presenter
from games.board.status import Status


class DraftPresenter(Presenter):
    def status(self, board: Board) -> Status:
        if board.outcome:
            return Status(_("The challenge is ready."))
        return Status(_("Place the secret for your friends."))
