"""What the big screen says of a row. It goes by the counts of pins, which everyone may see."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.live_boards import LiveBoard, reach_of
from games.rules import Score

A_LEAP = 3


class Call(NamedTuple):
    text: str = ""
    weight: int = 0  # Of several at once, the heaviest is called.


def call_of(board: LiveBoard) -> Call:
    """Of its last row. Nobody is called out for failing."""
    if board.last_row is None or board.look == "failed":
        return Call()
    *earlier, last = (Score.of(row.pins) for row in board.rows)
    holes, rows = len(board.last_row.pins), len(board.rows)
    gain = reach_of([last]) - reach_of(earlier)
    values = {"name": board.name, "rows": rows, "pins": last.black}
    if board.look == "solved":
        text = ngettext(
            "%(name)s cracks the code in %(rows)d row!",
            "%(name)s cracks the code in %(rows)d rows!",
            rows,
        )
        return Call(text % values, 6)
    if gain > 0 and last.black == holes - 1:
        return Call(_("%(name)s has %(pins)d black pins!") % values, 4)
    if gain > 0 and last.black + last.white == holes:
        return Call(_("%(name)s has all the colours!") % values, 4)
    if gain >= A_LEAP:
        return Call(_("%(name)s leaps forward!") % values, 3)
    if gain > 0:
        return Call(_("%(name)s is getting closer.") % values, 2)
    if last.black + last.white == 0:
        return Call(_("%(name)s rules out a whole row.") % values, 1)
    return Call(_("%(name)s plays row %(rows)d.") % values, 1)
