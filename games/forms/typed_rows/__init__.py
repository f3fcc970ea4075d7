"""Guesses and their hints as people write them, for `solve` and the analysis board."""

from games.forms.typed_rows.reading import Reading, other_symbols, read_rows
from games.forms.typed_rows.symbols import symbols_in_words
from games.forms.typed_rows.text import MOST_BYTES, Unreadable
from games.forms.typed_rows.writing import write_code, write_rows

__all__ = [
    "MOST_BYTES",
    "Reading",
    "Unreadable",
    "other_symbols",
    "read_rows",
    "symbols_in_words",
    "write_code",
    "write_rows",
]
