"""What a template sees of the analysis board. The shared ones read it as they read a `Board`."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.board import wording
from games.board.board import (
    BoardRow,
    Draft,
    Peg,
    TrayHole,
    holes_of,
    palette_of,
    scored_row,
    tray_of,
)
from games.board.wording import PegNames
from games.rules import Pin, Rules, write_row
from games.rules.analysis import Analysis
from games.rules.codes import open_row
from games.rules.state import Phase


@dataclass(frozen=True, slots=True)
class AnalysisBoard:
    rules: Rules
    draft: Draft
    rows: list[BoardRow]
    palette: tuple[Peg, ...]
    rows_used: int

    @property
    def takes_pegs(self) -> bool:
        return self.draft.phase is Phase.GUESSING

    @property
    def unscored(self) -> BoardRow | None:
        return None if self.takes_pegs else self.rows[self.draft.row - 1]

    @property
    def pins_by_hole(self) -> bool:
        return self.rules.aligned

    @property
    def tray(self) -> list[TrayHole]:
        return tray_of(self.draft.pins, holes=self.rules.pegs, by_hole=self.pins_by_hole)


def board_of(analysis: Analysis, names: PegNames) -> AnalysisBoard:
    rules, number, pegs = analysis.rules, analysis.row, write_row(analysis.pegs)
    rows = [scored_row(row, turn, rules, names) for row, turn in enumerate(analysis.turns, 1)]
    no_pins = (Pin.NONE,) * rules.pegs
    if analysis.pins is None:
        holes = holes_of(analysis.pegs, number, names)
        current = BoardRow(number, "current", pegs, no_pins, holes=holes)
    else:
        label = wording.waiting_row_label(number, names.row(analysis.pegs))
        current = BoardRow(number, "unscored", pegs, no_pins, label)
    rows[number - 1 : number] = [current]
    draft = Draft(
        phase=Phase.GUESSING if analysis.pins is None else Phase.SCORING,
        row=number,
        pegs=pegs,
        locked=write_row(analysis.locked),
        pins="".join(analysis.pins or ()).rstrip(Pin.NONE),
        stamp=int(analysis.pegs not in (open_row(rules), analysis.locked)),
    )
    return AnalysisBoard(rules, draft, rows, palette_of(rules, names), len(analysis.turns))


def what_to_do(analysis: Analysis) -> str:
    if analysis.pins is not None:
        text = _("Give row %(row)d the pins that it got.")
    elif analysis.changes_a_row:
        text = _("Change row %(row)d, then confirm it.")
    else:
        text = _("Fill row %(row)d with a guess, then confirm it.")
    return text % {"row": analysis.row}
