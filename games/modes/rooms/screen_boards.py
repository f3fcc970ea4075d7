"""One whole board for the big screen: a team's, or one that the host has put there."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board.board import BoardRow, Secret, scored_row, shown_secret
from games.board.wording import PegNames
from games.rules import Code, Pin, Rules, write_row
from games.rules.codes import open_row
from games.rules.state import Turn

FEWEST_ROWS = 7


class ScreenBoard(NamedTuple):
    """The board's own templates read it as they read a `Board`."""

    rules: Rules
    secret: Secret
    rows: list[BoardRow]
    rows_used: int


def screen_board(
    rules: Rules, turns: Sequence[Turn], names: PegNames, *, secret: Code | None
) -> ScreenBoard:
    """With no `secret` its game goes on. Rows far ahead are left out, for larger pegs."""
    rows = [scored_row(number, turn, rules, names) for number, turn in enumerate(turns, start=1)]
    used, blank = len(turns), write_row(open_row(rules))
    shown = min(rules.last_row, max(FEWEST_ROWS, used + (secret is None)))
    for number in range(used + 1, shown + 1):
        look = "current" if number == used + 1 and secret is None else "ahead"
        rows.append(BoardRow(number, look, blank, (Pin.NONE,) * rules.pegs))
    top = shown_secret(secret, names) if secret else Secret(_("Secret code: hidden"))
    return ScreenBoard(rules, top, rows, used)
