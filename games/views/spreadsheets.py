"""Lines of CSV that a spreadsheet opens as they are meant."""

import csv
import io
import unicodedata
from collections.abc import Iterable


def heading(columns: Iterable[str]) -> str:
    """The byte order mark is how a spreadsheet knows that the names are UTF-8."""
    return "\ufeff" + line(columns)


def line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    # All in quotes, so that a name stays one cell where the separator is taken to be ";".
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(cells)
    return text.getvalue()


def as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    start = unicodedata.normalize("NFKC", name).lstrip()
    return f"'{name}" if start.startswith(("=", "+", "-", "@")) else name
