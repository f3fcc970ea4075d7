from datetime import date

from games.board.board import Board
from games.board.presenter import Presenter
from games.models import Game


class DailyPresenter(Presenter):
    def details_of(self, game: Game) -> date | None:
        return game.daily.day if game.daily else None

    def share_title(self, board: Board) -> list[str]:
        return [*super().share_title(board), board.details.isoformat()]
