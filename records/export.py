"""Records as CSV, written a row at a time so that a large export takes no more memory."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from games.admin.search import name_in_english
from games.rules.presets import PRESETS
from records.models import Record

# For programs to read, so neither these nor the values are translated.
COLUMNS = (
    *("player", "codebreaker", "type", "level", "repeats", "extra_colour", "empty"),
    *("players", "rows", "set_at", "game"),
    *("board_pegs", "board_colours", "board_rows", "aligned", "strict"),
)


def csv_lines(records: QuerySet[Record]) -> Iterator[str]:
    # The byte order mark is how a spreadsheet knows that the names are UTF-8.
    yield "\ufeff" + _line(COLUMNS)
    for record in records.select_related("player__user").iterator():
        rules = record.rules
        preset = PRESETS.get(rules)
        yield _line(
            [
                _as_text(name_in_english(record.player)),
                _as_text(record.codebreaker),
                *((preset.type, preset.level) if preset else ("custom", "")),
                *_yes_or_no(rules.repeats, bool(preset and preset.extra_colour), rules.empty),
                record.players,
                record.rows,
                record.set_at.isoformat(timespec="seconds"),
                record.game_id,
                *(rules.pegs, rules.colours, rules.rows),
                *_yes_or_no(rules.aligned, rules.strict),
            ]
        )


def _yes_or_no(*options: bool) -> list[str]:
    return ["yes" if option else "no" for option in options]


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # All in quotes, so that a name stays one cell where the separator is taken to be ";".
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    start = unicodedata.normalize("NFKC", name).lstrip()
    return f"'{name}" if start.startswith(("=", "+", "-", "@")) else name
