from dataclasses import replace
from datetime import date

from django.urls import reverse
from django.utils import timezone

from games.board.board import Board
from games.board.ending import Ending
from games.board.presenter import Presenter
from games.board.wording import PegNames
from games.models import Game
from games.modes.daily.results import results, streak


class DailyPresenter(Presenter):
    def details_of(self, game: Game) -> date | None:
        return game.daily.day if game.daily else None

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        ending = super().ending_of(game, board, names)
        if ending is None:
            return None
        ending = replace(ending, link=reverse("games:daily"))
        if ending.look != "won" or game.second_try:
            return ending
        everyone, days = results(game), streak(game.player, timezone.localdate())
        return replace(
            ending, badge=days.in_words, comparison=everyone.standing, bars=everyone.bars
        )

    def share_title(self, board: Board) -> list[str]:
        return [*super().share_title(board), board.details.isoformat()]
