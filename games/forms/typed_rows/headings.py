"""The lines above the rows, and what they tell of the columns."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.forms.typed_rows.guesses import pegs_by_name
from games.forms.typed_rows.hints import AND, BLACK, PINS, WHITE, cut_hint, pair_of_letters
from games.forms.typed_rows.rows import ROW_WORDS, without_row_number
from games.forms.typed_rows.symbols import in_capitals
from games.forms.typed_rows.text import GAP, WORD, Line
from games.rules.codes import DIGITS, LETTERS
from games.rules.ruleset import PEGS

_BETWEEN_CELLS = r"[\t,;|]"
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./-][0-9]{1,2}[./-][0-9]{4}"
_NUMBER_COLUMN = r"#|n|no|nr|row|turn|move|round|riga|turno|mossa|række|tur|runde"
_TITLE = rf"{ROW_WORDS}|{_NUMBER_COLUMN}|{PINS}|code|game|puzzle|codice|kode|gåde"
# Words that suggest a kind of pin, but do not settle it: "right colour" may include the black.
_LIKE_WHITE = (
    rf"{WHITE}|misplaced|near|close|partial|wrong|blows?|balls?"
    r"|(?:right|correct) (?:colou?r|digit|number)s?"
)
_LIKE_BLACK = rf"{BLACK}|exact|correct|right|well placed|hits?|strikes?"


class Columns(NamedTuple):
    white_first: bool = False
    before_guess: bool = False
    others_follow: bool = False


class Heading(NamedTuple):
    lines: list[Line]
    columns: Columns | None  # those of the pins, if it names them

    @property
    def has_number_column(self) -> bool:
        """In "Row, Black, White", the row is the guess."""
        cells = _cells(self.lines[-1]) if self.lines and self.columns else []
        return len(cells) > 3 and bool(re.fullmatch(_NUMBER_COLUMN, cells[0]))

    @property
    def starts_with_a_peg(self) -> bool:
        """As in "Peg 1, Peg 2"."""
        return bool(self.columns) and _cells(self.lines[-1])[0].endswith("1")

    def puts_white_first(self) -> bool:
        if self.columns:
            return self.columns.white_first
        for line in self.lines:
            kinds = re.findall(rf"\b(?:({_LIKE_WHITE})|{_LIKE_BLACK})\b", line.text.lower())
            if len(kinds) > 1 and kinds[0] and not all(kinds):
                cause = _(
                    "This may mean that the white pins come first. Head the columns “Black” and "
                    "“White”, or write each hint as “1 black 2 white”."
                )
                raise line.unreadable(cause, row=line.text)
        return False


def cut_heading(lines: list[Line], symbols: str) -> tuple[Heading, list[Line]]:
    """The heading, and the other lines. The last line is never part of it."""
    last = without_row_number(lines[-1].text) if lines else ""
    signs = symbols or (DIGITS + LETTERS if re.match(r"[\W\d]{0,3}[^\W\d]", last) else DIGITS)
    above = list(takewhile(lambda line: _is_heading(line, signs), lines[:-1]))
    columns = None
    for line in above:
        columns = _pin_columns(line) or columns
        _check_order(line)
    return Heading(above, columns), lines[len(above) :]


def _check_order(line: Line) -> None:
    """With a peg to a cell, any other column would pass for a peg or a pin."""
    cells, columns = _cells(line), _pin_columns(line)
    if columns and columns.others_follow and not columns.before_guess:
        raise line.unreadable(_("Leave out the columns that follow the pins."), row=line.text)
    if re.search(_BETWEEN_CELLS, line.text) and {BLACK, WHITE} <= set(map(_kind_of_pin, cells)):
        holes = re.findall("[0-9]+", " ".join(cells))
        late_numbers = any(re.fullmatch(_NUMBER_COLUMN, cell) for cell in cells[1:])
        if not columns or late_numbers or holes != sorted(holes):
            cause = _("Put the columns in this order: the guess, the black pins, the white pins.")
            raise line.unreadable(cause, row=line.text)


def _is_heading(line: Line, signs: str) -> bool:
    """Only if it cannot be a mistyped row, which must not be passed over."""
    text = re.sub(_DATE, "", line.text).strip(" \t,;|")
    names_pins = _pin_columns(line) is not None
    words = re.findall(r"\w+|#", text.lower())
    colours = [word for word in words if word.isalpha() and word in pegs_by_name()]
    if not words or len(colours) > 1 or _ends_with_hint(text, names_pins=names_pins):
        return False
    if re.fullmatch(_TITLE, words[0]) and (names_pins or without_row_number(text) == text):
        return not re.search("[0-9]{3}.", text)  # "Puzzle 123", but not "Code 123 has one right"
    rest = without_row_number(text)
    has_words = not rest or bool(re.search(r"[^\W\d_]{3}", rest))  # "Round 2" leaves nothing.
    return (names_pins or has_words) and not _starts_like_a_guess(rest, signs)


def _ends_with_hint(text: str, *, names_pins: bool) -> bool:
    end = text[-60:]
    for gap in re.finditer(rf"{GAP}|[:=>→]", end):
        rest = end[gap.end() :]
        # "Puzzle 12" has none, and nor has "Guess B W".
        if rest.isdigit() or (names_pins and re.fullmatch(r"\W*\w(\W+\w)?", rest)):
            continue
        for hint, after in filter(None, (cut_hint(rest, pegs) for pegs in PEGS)):
            if not after and sum(count for _label, count in hint.counts) <= 2 * PEGS[-1]:
                return True
    return False


def _starts_like_a_guess(text: str, signs: str) -> bool:
    words = re.findall(WORD, re.sub(r"[:=>]|(?<=\b\w)-(?=\w\b)", " ", text))
    if len(words) > 2 and all(len(word) == 1 for word in words[:3]):
        return True
    if len(words) > 1 and re.fullmatch("[0-9]{1,2}|-", words[0]):
        del words[0]
    word = words[0] if words else ""
    strange = sum(sign not in f"{signs}-" for sign in in_capitals(word))
    return 2 < len(word) <= PEGS[-1] + 1 and strange <= (0 if re.match("[A-Z][a-z]", word) else 1)


def _cells(line: Line) -> list[str]:
    text = re.sub(rf"\b(?:{PINS})\b", "", line.text.lower().replace("_", " "))
    cells = re.split(_BETWEEN_CELLS if re.search(_BETWEEN_CELLS, text) else r"[\s/]", text)
    return [cell.strip(" .:()") for cell in cells if cell.strip(" .:()")] or [""]


def _pin_columns(line: Line) -> Columns | None:
    cells = _cells(line)
    if re.fullmatch(_NUMBER_COLUMN, cells[0]) and len(cells) > 3:
        del cells[0]
    kinds = [_kind_of_pin(cell) for cell in cells]
    for place, (first, second) in enumerate(pairwise(kinds)):
        if {first, second} == {BLACK, WHITE}:
            others_follow = len(cells) > place + 2
            return Columns(first == WHITE, place == 0 and others_follow, others_follow)
    letters = re.search(r"(?:^|\W)([a-z])\W+([a-z])\W*$", line.text.lower()[-20:])
    if letters and letters[1] != letters[2] and (pair := pair_of_letters({*letters.groups()})):
        return Columns(white_first=letters[1] == pair[1])
    return None


def _kind_of_pin(cell: str) -> str | None:
    kinds = [kind for kind in (BLACK, WHITE) if re.search(rf"\b(?:{kind})\b", cell)]
    return kinds[0] if len(kinds) == 1 and not re.search(rf"\s(?:{AND})\s", cell) else None
