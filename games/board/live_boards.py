"""Someone else's board as an onlooker sees it.

`static/games/watching.js` keeps them up to date, and in the order of their `rank`.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.wording import PegNames
from games.rules import Pin, Rules, Score, write_row
from games.rules.state import Turn


class LiveRow(NamedTuple):
    pins: tuple[Pin, ...]
    pegs: str  # stays empty for an onlooker who may not see colours
    label: str


class LiveBoard(NamedTuple):
    name: str
    rows: tuple[LiveRow, ...]
    look: str  # playing, solved or failed
    with_help: bool
    rank: str  # sorts as text, the best first

    @property
    def last_row(self) -> LiveRow | None:
        return self.rows[-1] if self.rows else None

    @property
    def best_row(self) -> LiveRow | None:
        """The latest of those that reach furthest."""
        rows = reversed(self.rows)
        return max(rows, key=lambda row: reach_of([Score.of(row.pins)]), default=None)

    @property
    def reach(self) -> int:
        return reach_of(Score.of(row.pins) for row in self.rows)

    @property
    def label(self) -> str:
        values = {"name": self.name, "rows": len(self.rows)}
        if self.look == "solved":
            text = ngettext(
                "%(name)s: solved in %(rows)d row",
                "%(name)s: solved in %(rows)d rows",
                len(self.rows),
            )
            return text % values
        if self.look == "failed":
            return _("%(name)s: not solved") % values
        if self.last_row is None:
            return _("%(name)s: no row yet") % values
        hint = wording.hint(Score.of(self.last_row.pins))
        return _("%(name)s: row %(rows)d, %(hint)s") % {**values, "hint": hint}

    @property
    def news(self) -> str:
        if self.look == "playing":
            return (
                f"{self.label}." if self.rows else _("%(name)s has started.") % {"name": self.name}
            )
        rows = len(self.rows) if self.look == "solved" else None
        return wording.result(self.name, rows=rows, with_help=self.with_help)


def reach_of(scores: Iterable[Score]) -> int:
    """How far the best of them takes a board in a race."""
    return max((2 * score.black + score.white for score in scores), default=0)


def live_board(
    name: str,
    rules: Rules,
    turns: Sequence[Turn],
    *,
    names: PegNames | None,
    is_over: bool,
    since: datetime | None,
    with_help: bool = False,
) -> LiveBoard:
    """Without `names`, it holds only counts of pins. Of two alike, the earlier `since` leads."""
    reach = reach_of(turn.score for turn in turns)
    if reach == 2 * rules.pegs:
        look, order = "solved", f"{int(with_help)} {len(turns):02}"
    else:
        look = "failed" if is_over else "playing"
        order = f"{3 if is_over else 2} {99 - reach}"
    rank = f"{order} {since:%Y%m%d%H%M%S%f}" if since else f"{order} last"
    rows = tuple(_row(number, turn, rules, names) for number, turn in enumerate(turns, start=1))
    return LiveBoard(name, rows, look, with_help, rank)


def _row(number: int, turn: Turn, rules: Rules, names: PegNames | None) -> LiveRow:
    pins, hint = turn.score.pins(holes=rules.pegs), wording.hint(turn.score)
    if names is None:
        return LiveRow(pins, "", _("Row %(row)d: %(hint)s") % {"row": number, "hint": hint})
    return LiveRow(
        pins, write_row(turn.guess), wording.row_label(number, names.row(turn.guess), hint)
    )
