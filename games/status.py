"""The status line: what the board says aloud about where the game stands."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import wording
from games.board import Board
from games.rules import Refusal
from games.rules.state import Outcome


class Status(NamedTuple):
    text: str
    tone: str = "plain"
    # Read out before and after the text, and not shown: the board shows it already.
    before: str = ""
    after: str = ""


def refusal(error: Refusal) -> Status:
    return Status(wording.reason(error), tone="refusal")


def of(board: Board) -> Status:
    if board.outcome:
        gave_up = board.outcome is Outcome.GAVE_UP
        return Status(
            _ending(board),
            tone="ending",
            before="" if gave_up else f"{_last_hint(board)}.",
            after=board.secret.label,
        )
    if board.rows_used:
        return Status(_last_hint(board))
    return Status(_("Crack the code: choose a colour, then a hole."))


def shield(board: Board) -> Status:
    if board.secret.pegs:
        return Status(_("The shield is open. This game sets no record."), after=board.secret.label)
    return Status(_("The shield is closed."))


def _ending(board: Board) -> str:
    rows = board.rows_used
    if board.outcome is Outcome.LOST:
        return _("No rows left: this game is lost.")
    if board.outcome is not Outcome.WON:
        return _("You gave up. The secret is at the top.")
    if board.helped:
        text = ngettext(
            "Solved in %(rows)d row, with help: no record.",
            "Solved in %(rows)d rows, with help: no record.",
            rows,
        )
    else:
        text = ngettext("Solved in %(rows)d row!", "Solved in %(rows)d rows!", rows)
    return text % {"rows": rows}


def _last_hint(board: Board) -> str:
    row = board.rows[board.rows_used - 1]
    return _("Row %(row)d: %(hint)s") % {"row": row.number, "hint": wording.hint(row.score)}
