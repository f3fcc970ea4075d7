from dataclasses import replace
from datetime import date
from typing import NamedTuple, cast

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.board.board import Board
from games.board.ending import Ending
from games.board.presenter import Presenter
from games.board.wording import PegNames
from games.days import on_the_calendar
from games.models import Game
from games.modes.daily.models import LATE, Daily
from games.modes.daily.results import results, streak, when_the_next_comes


class Details(NamedTuple):
    day: date
    is_late: bool

    @property
    def next_games(self) -> str:
        return when_the_next_comes(self.day)


class DailyPresenter(Presenter):
    def details_of(self, game: Game) -> Details:
        return Details(cast(Daily, game.daily).day, is_late=game.kind_name == LATE)

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        ending, (day, is_late) = super().ending_of(game, board, names), board.details
        if ending is None:
            return None
        ending = replace(ending, link=on_the_calendar(day) if is_late else reverse("games:daily"))
        if ending.look != "won" or game.second_try:
            return ending
        everyone = results(game)
        badge = _("Played late") if is_late else streak(game.player, timezone.localdate()).in_words
        return replace(ending, badge=badge, comparison=everyone.standing, bars=everyone.bars)

    def share_title(self, board: Board) -> list[str]:
        return [*super().share_title(board), board.details.day.isoformat()]
