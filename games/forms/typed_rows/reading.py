"""From a text to the rules and the history that it tells."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.forms.typed_rows import notes
from games.forms.typed_rows.headings import cut_heading
from games.forms.typed_rows.hints import pair_of_letters
from games.forms.typed_rows.layout import USUAL_PEGS, find_layout
from games.forms.typed_rows.palette import USUAL_COLOURS, find_palette
from games.forms.typed_rows.rows import TypedRow
from games.forms.typed_rows.symbols import USUAL_DIGITS, USUAL_LETTERS, clean_symbols
from games.forms.typed_rows.text import Unreadable, lines_of, too_many_rows
from games.forms.typed_rows.writing import write_code
from games.rules import Code, InvalidRules, Rules, Score, errors
from games.rules.analysis import MOST_ROWS
from games.rules.codes import DIGITS
from games.rules.scoring import Feedback, read_pins, realign


class Reading(NamedTuple):
    rules: Rules
    symbols: str  # one for each colour, or "" for the board's own digits
    history: tuple[tuple[Code, Feedback], ...]
    note: str  # how the rows were read
    names_colours: bool = False  # in words, such as red


def read_rows(
    text: str,
    *,
    pegs: int | None = None,
    colours: int | None = None,
    symbols: str = "",
    rows: int = 10,
    repeats: bool = True,
    empty: bool = False,
    aligned: bool = False,
    strict: bool = False,
) -> Reading:
    """What is not given is worked out from the rows. Raises `Unreadable`, and nothing else."""
    try:
        Rules(USUAL_PEGS if pegs is None else pegs, USUAL_COLOURS if colours is None else colours)
        symbols = _given_symbols(symbols, colours)
        heading, lines = cut_heading(lines_of(text), symbols)
        if len(lines) > MOST_ROWS:
            raise too_many_rows()
        layout = find_layout(lines, heading, pegs=pegs, has_symbols=bool(symbols), empty=empty)
        palette = find_palette(layout.rows, colours=colours, symbols=symbols)
        guesses = [palette.code_of(row) for row in layout.rows]
        places = [row.hint.places for row in layout.rows if row.hint.places]
        rules = Rules(
            pegs=layout.pegs,
            colours=palette.colours,
            rows=rows,
            repeats=repeats,
            empty=empty or layout.has_empty_holes,
            aligned=aligned or bool(places),
            strict=strict,
        )
    except InvalidRules as error:
        raise Unreadable(wording.reason(error)) from error

    letters = _letters_of_the_pins(layout.rows)
    by_order = any(row.hint.is_two_numbers for row in layout.rows)
    white_first = by_order and heading.puts_white_first()
    history = tuple(
        (guess, _feedback(row, guess, letters=letters, white_first=white_first))
        for guess, row in zip(guesses, layout.rows, strict=True)
    )
    sentences = [
        notes.on_the_pegs(layout, palette),
        notes.on_empty_holes() if rules.empty and not empty else "",
        notes.on_letters(letters) if letters else "",
        notes.on_heading(heading.lines) if heading.lines else "",
        notes.on_order(white_first=white_first) if by_order and heading.lines else "",
        notes.on_numbers() if layout.numbered else "",
        notes.on_aligned_hints(places[0]) if places and not aligned else "",
    ]
    named = any(isinstance(peg, int) and peg for row in layout.rows for peg in row.guess.pegs)
    return Reading(rules, palette.symbols, history, " ".join(filter(None, sentences)), named)


def other_symbols(reading: Reading) -> list[str]:
    """The other usual sets that hold every sign of the rows."""
    in_use = reading.symbols or DIGITS[: reading.rules.colours]
    signs = {sign for guess, _hint in reading.history for sign in write_code(guess, in_use)} - {"-"}
    usual = USUAL_DIGITS + USUAL_LETTERS
    return [symbols for symbols in usual if symbols != in_use and signs <= set(symbols)]


def _given_symbols(typed: str, colours: int | None) -> str:
    symbols = clean_symbols(typed)
    if symbols and colours not in (None, len(symbols)):
        message = _("There are %(colours)d colours, but %(symbols)d symbols.")
        raise Unreadable(message % {"colours": colours, "symbols": len(symbols)})
    return symbols


def _letters_of_the_pins(rows: list[TypedRow]) -> str:
    """For black and for white, such as "ab". One pair serves all rows, since B may be either."""
    used: set[str] = set()
    pair = ""
    for row in rows:
        if used := used | row.hint.letters:
            pair = pair_of_letters(used) or ""
            if not pair:
                message = _(
                    "It is not clear which of %(letters)s is black and which is white. Write "
                    "every hint as 1A2B, or every hint as 1b2w."
                )
                raise row.unreadable(message % {"letters": ", ".join(sorted(used)).upper()})
    return pair


def _feedback(row: TypedRow, guess: Code, *, letters: str, white_first: bool) -> Feedback:
    if row.hint.places:
        return realign(guess, read_pins(row.hint.places, gaps=True))
    try:
        score = Score(*row.hint.black_and_white(letters=letters, white_first=white_first))
    except Unreadable as error:
        raise row.unreadable(str(error)) from error
    if sum(score) > len(guess):
        raise row.unreadable(wording.reason(errors.TooManyPins(holes=len(guess))))
    return score
