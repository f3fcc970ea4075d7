"""How the lines are laid out: how many pegs a row has, and whether the lines are numbered.

Every layout is tried on all the lines. If several fit and nothing decides, the person is asked.
"""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.forms.typed_rows.guesses import is_one_peg
from games.forms.typed_rows.headings import Heading
from games.forms.typed_rows.rows import TypedRow, rows_on, without_row_number
from games.forms.typed_rows.text import GAP, WORD, Line, Unreadable, too_many_rows
from games.rules import EMPTY
from games.rules.analysis import MOST_ROWS
from games.rules.ruleset import PEGS

USUAL_PEGS = 4


class Layout(NamedTuple):
    pegs: int
    numbered: bool  # by a bare number or a dash, which might have been a peg
    rows: list[TypedRow]
    faults: list[Unreadable]

    @property
    def is_usual(self) -> bool:
        return self.pegs == USUAL_PEGS and not self.numbered

    @property
    def has_empty_holes(self) -> bool:
        return any(EMPTY in row.guess.pegs for row in self.rows)


def find_layout(
    lines: list[Line], heading: Heading, *, pegs: int | None, has_symbols: bool, empty: bool
) -> Layout:
    _check_cells(lines, heading)
    sizes = [pegs] if pegs else sorted(PEGS, key=lambda size: size != USUAL_PEGS)

    def read(lines: list[Line], size: int, *, numbered: bool = False) -> Layout:
        if heading.columns and heading.columns.before_guess:
            lines = [_with_pins_last(line) for line in lines]
        layout = Layout(size, numbered, [], [])
        for line in lines:
            try:
                for row in islice(rows_on(line, size, has_symbols=has_symbols), MOST_ROWS + 1):
                    if not (pegs or size == USUAL_PEGS or row.guess.is_regular):
                        raise row.unreadable(_("Say how many pegs a row has."))
                    layout.rows.append(row)
            except Unreadable as fault:
                layout.faults.append(fault)
        return layout

    bare = _without_bare_numbers(lines, heading)
    tried = [] if bare and heading.has_number_column else [read(lines, size) for size in sizes]
    if bare:
        tried += [read(bare, size, numbered=True) for size in sizes]
    if fitting := [layout for layout in tried if not layout.faults]:
        layout = _choose(fitting, lines=len(lines), empty=empty)
    else:
        layout = max(tried, key=lambda layout: len(layout.rows))
        if not layout.rows and len(lines) > 1:  # Each cell of a table may be on a line of its own.
            joined = read([Line(None, " ".join(line.text for line in lines))], sizes[0])
            layout = layout if joined.faults else joined
    if len(layout.rows) > MOST_ROWS:
        raise too_many_rows()
    if layout.faults:
        raise layout.faults[0]
    return layout


def _choose(fitting: list[Layout], *, lines: int, empty: bool) -> Layout:
    usual = fitting[0] if fitting[0].is_usual else None
    if usual and lines <= 1:
        return usual
    if not empty:  # A dash is more often a separator or a bullet.
        fitting = [one for one in fitting if one is usual or not one.has_empty_holes] or fitting
    fitting = [
        layout for layout in fitting if layout.numbered and len(layout.rows[0].guess.words) == 1
    ] or fitting
    # Two guesses may well start with 1 and 2. Three in order are more than chance.
    if len(fitting) == 1 or (fitting[0] is usual and lines <= 2):
        return fitting[0]
    one, other = sorted(layout.pegs for layout in fitting[:2])
    message = _("These rows could have %(one)d pegs or %(other)d. Say how many pegs a row has.")
    raise Unreadable(message % {"one": one, "other": other})


def _without_bare_numbers(lines: list[Line], heading: Heading) -> list[Line]:
    """The lines without their first words, if those count the lines or are all dashes."""
    starts = [re.match(rf"{GAP}*([0-9]{{1,2}}|-){GAP}+(?=({WORD}))", line.text) for line in lines]
    found = [start for start in starts if start]
    if not found or len(found) < len(lines) or heading.starts_with_a_peg:
        return []
    if any(without_row_number(line.text) != line.text for line in lines):
        return []
    marks = [start[1] for start in found]
    is_sure = not is_one_peg(found[0][2])
    if heading.has_number_column:
        counts = True
    elif len(lines) == 1:  # "1,122" may be a spreadsheet's way to write 1122.
        counts = is_sure and not re.match("[0-9]{3}(?![0-9])", found[0][2])
    elif "-" in marks:
        counts = set(marks) == {"-"}
    else:
        steps = {int(later) - int(mark) for mark, later in pairwise(marks)}
        counts = steps in ({1}, {-1}) and (is_sure or min(map(int, marks)) == 1)
    if not counts:
        return []
    return [
        line._replace(text=line.text[start.end() :])
        for line, start in zip(lines, found, strict=True)
    ]


def _with_pins_last(line: Line) -> Line:
    pattern = rf"{GAP}*([0-9]){GAP}+([0-9]){GAP}+(.+)"
    match = re.fullmatch(pattern, without_row_number(line.text))
    return line._replace(text=f"{match[3]}:{match[1]},{match[2]}") if match else line


def _check_cells(lines: list[Line], heading: Heading) -> None:
    """An empty cell would move the later ones up, and make a pin of a peg."""
    for separator in "\t;,|":
        table = [[bool(cell.strip()) for cell in line.text.split(separator)] for line in lines]
        if len({len(cells) for cells in table}) == 1:
            names = heading.lines[-1].text.split(separator) if heading.columns else []
            named = [[bool(name.strip()) for name in names]] if len(names) == len(table[0]) else []
            filled = [any(column) for column in zip(*table, *named, strict=True)]
            for line, cells in zip(lines, table, strict=True):
                if cells != filled:
                    cause = _("A cell is empty. Write 0 for no pins, and - for an empty hole.")
                    raise line.unreadable(cause, row=line.text)
