from collections.abc import Mapping
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board import phrases
from games.board.board import Board
from games.board.ending import Ending
from games.board.marks import MarkedRow
from games.board.presenter import Presenter
from games.board.status import Status, last_hint
from games.board.wording import PegNames
from games.models import Game, Guess, RowReview
from games.rules.findings import Mark
from games.rules.state import Outcome


class Details(NamedTuple):
    given_rows: int
    retries: Guess | None
    marked: dict[int, MarkedRow]
    symbols: str


class PracticePresenter(Presenter):
    def peg_names(self, game: Game, marks: str) -> PegNames:
        return PegNames(marks, symbols=game.practice.symbols)

    def details_of(self, game: Game) -> Details:
        practice, names = game.practice, self.peg_names(game, game.player.marks)
        marked = {
            row: MarkedRow(row, reviewed, game.rules, game.state.turns, names)
            for row, reviewed in RowReview.objects.by_row(game).items()
            if row <= game.rows_used
        }
        return Details(practice.given_rows, practice.retries, marked, practice.symbols)

    def marks_on(self, board: Board) -> Mapping[int, Mark]:
        details: Details = board.details
        return {number: row.reviewed.mark for number, row in details.marked.items()}

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending:
        learn = reverse("games:learn")
        look = "won" if board.outcome is Outcome.WON else "lost"
        return Ending(look=look, title=self.last_words(board), link=learn, leads_to=learn)

    def status(self, board: Board) -> Status:
        details: Details = board.details
        if board.rows_used == details.given_rows and not board.outcome:
            text = _("A new code fits these rows. What would you play in row %(row)d?")
            first_row = _("There is a new code. What would you play first?")
            return Status(text % {"row": board.draft.row} if board.rows_used else first_row)
        line = super().status(board)
        if board.rows_used == details.given_rows:
            return line
        if board.rows_used not in details.marked:
            marks = reverse("games:practice_marks", args=[board.draft.game_id, board.rows_used])
            if line.text == last_hint(board):
                line = line._replace(text=f"{line.text}.")
            return line._replace(rest_at=marks)
        if line.text != last_hint(board):
            return line
        return line._replace(
            text=phrases.sentences(f"{line.text}.", comment_on(board, board.rows_used))
        )

    def cost_of_giving_up(self, board: Board) -> str:
        return _("You will see the code. Practice counts for nothing.")


def comment_on(board: Board, number: int) -> str:
    row: MarkedRow = board.details.marked[number]
    return "" if row.has_won else phrases.sentences(f"{row.title}.", *row.reasons[:1])
