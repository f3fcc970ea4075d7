"""What a board says. A kind names this class, or its mode's subclass of it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.board import Board
from games.board.status import Status, codes_left, last_hint, last_places
from games.models import Game
from games.rules.state import Outcome, Phase


class Presenter:
    """The words for one player who guesses. Only `details_of` is given the game itself."""

    def details_of(self, game: Game) -> object:
        """For `Board.details`. It reaches the browser, so it must not depend on a hidden secret."""
        return None

    def status(self, board: Board) -> Status:
        if board.codes_left is not None:
            hint = f"{last_hint(board)}. " if board.rows_used else ""
            return Status(hint + codes_left(board.codes_left), after=last_places(board))
        if board.outcome:
            before = "" if board.outcome is Outcome.GAVE_UP else f"{last_hint(board)}."
            return Status(self.ending(board), "ending", before, after=board.secret.label)
        if board.rows_used and board.phase is Phase.GUESSING:
            return Status(last_hint(board), after=last_places(board))
        if board.secret.pegs and board.phase is Phase.GUESSING:
            return self.shield_status(board)
        return Status(self.what_to_do(board))

    def what_to_do(self, board: Board) -> str:
        return _("Crack the code: choose a colour, then a hole.")

    def ending(self, board: Board) -> str:
        rows = board.rows_used
        if board.outcome is Outcome.LOST:
            return _("No rows left: the code held.")
        if board.outcome is not Outcome.WON:
            return _("You gave up.")
        if board.guesser_had_help:
            text = ngettext(
                "Solved in %(rows)d row, with help: no record.",
                "Solved in %(rows)d rows, with help: no record.",
                rows,
            )
        else:
            text = ngettext("Solved in %(rows)d row!", "Solved in %(rows)d rows!", rows)
        return text % {"rows": rows}

    def shield_status(self, board: Board) -> Status:
        if not board.secret.pegs:
            return Status(_("The shield is closed."))
        return Status(_("The shield is open. This game sets no record."), after=board.secret.label)

    def share_title(self, board: Board) -> list[str]:
        return ["Mastermind", str(board.kind.label)] if board.kind.shows_label else ["Mastermind"]

    def cost_of_looking(self, board: Board) -> str:
        if board.ranked:
            return _(
                "You can play on afterwards, but this game will set no record, and will count as "
                "lost on the leaderboards."
            )
        return _("You can play on afterwards, but this game will set no record.")

    def cost_of_the_coach(self, board: Board) -> str:
        if board.ranked:
            return _(
                "This game will then count as helped, set no record, and count as lost on the "
                "leaderboards."
            )
        if board.kind.sets_records:
            return _("This game will then count as helped, and set no record.")
        return _("This game will then count as helped.")

    def cost_of_leaving(self, board: Board) -> str:
        """What starting a new game over this one would do."""
        if board.unscored:
            return cost_if_a_row_waits()
        if board.outcome or not (board.rows_used or board.helped):
            return ""
        if board.rows_used:
            return _("You have played a row in it, so it will count as lost.")
        return _("You have had help in it, so it will count as lost.")


def cost_if_a_row_waits() -> str:
    return _("The row that waits is scored first. Unless it wins, this game counts as lost.")


def presenter_for(board: Board) -> Presenter:
    presenter: Presenter = board.kind.presenter()
    return presenter


def status_for(board: Board) -> Status:
    return presenter_for(board).status(board)
