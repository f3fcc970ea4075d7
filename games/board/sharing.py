"""A result as text to pass on. It holds counts of pins, and no colour or place."""

from django.utils.translation import gettext as _

from games.board.board import Board
from games.rules import Pin
from games.rules.state import Outcome

_SIGNS = {Pin.BLACK: "⚫", Pin.WHITE: "⚪", Pin.NONE: "\N{HEAVY MINUS SIGN}"}


def result_text(board: Board, link: str) -> str:
    title = [*board.kind.presenter.share_title(board), board.rules_in_full]
    result = f"{board.own_rows if board.outcome is Outcome.WON else 'X'}/{board.rules.rows}"
    grid = [
        "".join(_SIGNS[pin] for pin in row.score.pins(holes=board.rules.pegs))
        for row in board.rows[board.rules.head_start : board.rows_used]
    ]
    lines = [
        " · ".join(title),
        *(board.ending.shared_lines if board.ending else ()),
        _("%(result)s, with help") % {"result": result} if board.guesser_had_help else result,
        *grid,
        link,
    ]
    return "\n".join(lines)
