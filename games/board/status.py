"""The status line: what the board says aloud. Which line a game gets is up to its presenter."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.board import Board
from games.rules import Refusal

# The tone of what holds only until the row in hand is changed.
ABOUT_THE_ROW = "about-the-row"


class Status(NamedTuple):
    text: str
    tone: str = "plain"
    # Read out before and after the text, and not shown: the board shows it already.
    before: str = ""
    after: str = ""


def refusal(error: Refusal) -> Status:
    return Status(wording.reason(error), tone="refusal")


def refusal_after_hint(error: Refusal, board: Board) -> Status:
    """For what is most likely a second press of Enter, which should not wipe out the hint."""
    return Status(f"{last_hint(board)}. {wording.reason(error)}", tone="refusal")


def verdict(*, ruled_out_by: int | None) -> Status:
    if ruled_out_by is None:
        text = _("Your row fits every hint: it could be the secret.")
    elif ruled_out_by == 0:
        text = _("Your row cannot be the secret, which has no repeats.")
    else:
        text = _("The hint of row %(row)d rules your row out.") % {"row": ruled_out_by}
    return Status(text, tone=ABOUT_THE_ROW)


def codes_left(codes: int) -> str:
    text = ngettext("%(codes)s code left.", "%(codes)s codes left.", codes)
    return text % {"codes": number_format(codes, force_grouping=True)}


def last_hint(board: Board) -> str:
    row = board.rows[board.rows_used - 1]
    return _("Row %(row)d: %(hint)s") % {"row": row.number, "hint": wording.hint(row.score)}


def last_places(board: Board) -> str:
    if not (board.rules.aligned and board.rows_used):
        return ""
    return ". ".join(wording.places(board.rows[board.rows_used - 1].pins))
