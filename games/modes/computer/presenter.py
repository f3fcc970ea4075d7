from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.board import Board
from games.board.ending import Ending, link_to_rules
from games.board.presenter import Presenter
from games.board.status import Status
from games.board.wording import PegNames
from games.models import Game
from games.rules import Pin, Score, computer
from games.rules.state import Outcome, Phase


class Details(NamedTuple):
    correction: tuple[Pin, ...]  # the right pins for a row whose wrong answer is to be corrected
    can_take_back: bool


class ComputerPresenter(Presenter):
    def details_of(self, game: Game) -> Details:
        state = game.state
        # While the computer has been shown the code, all the earlier answers are right.
        is_checked = state.phase is Phase.SCORING and bool(state.secret)
        return Details(computer.correction(state), bool(state.turns) and not is_checked)

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending:
        look = "helped" if board.outcome is Outcome.WON else "won"
        return Ending(look=look, title=self.status(board).text, link=link_to_rules(game))

    def status(self, board: Board) -> Status:
        correction = board.details.correction
        rows = board.rows_used
        if board.outcome is Outcome.WON:
            text = ngettext(
                "The computer found your code in %(rows)d row.",
                "The computer found your code in %(rows)d rows.",
                rows,
            )
            return Status(text % {"rows": rows}, tone="ending", after=board.secret.label)
        if board.unscored is None:
            if board.outcome:
                return Status(_("Out of rows. The computer did not find your code!"), tone="ending")
            return Status(_("No code fits those answers. Place yours in the top row to see why."))
        if board.phase is Phase.PLACING:
            return Status(_("Place your code again in the top row."))
        if correction and board.rules.aligned:
            pairs = enumerate(zip(correction, board.draft.pins, strict=True), start=1)
            hole, pin = next((hole, right) for hole, (right, given) in pairs if right != given)
            text = _("Correct your answer to row %(row)d.") % {"row": board.draft.row}
            return Status(f"{text} {wording.pin_in_hole(pin, hole)}")
        if correction:
            text = _("Your answer to row %(row)d was wrong: it earns %(hint)s.")
            hint = wording.hint(Score.of(correction))
            return Status(text % {"row": board.draft.row, "hint": hint})
        if rows:
            text = _("Score the computer’s row %(row)d.") % {"row": board.draft.row}
        else:
            text = _("Think of a code, then score the computer’s guess.")
        return Status(text, after=board.unscored.label)

    def cost_of_leaving(self, board: Board) -> str:
        return _("The computer has not found your code yet.")
