"""From a text to the rules and the history that it tells."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board import wording
from games.forms.typed_rows import lines
from games.forms.typed_rows.symbols import (
    USUAL_DIGITS,
    USUAL_LETTERS,
    clean_symbols,
    symbols_in_words,
)
from games.forms.typed_rows.text import MOST_ROWS, Unreadable, lines_of
from games.forms.typed_rows.writing import write_code
from games.rules import Code, Rules, RulesError, Score, errors, read_code
from games.rules.codes import DIGITS
from games.rules.scoring import Feedback, read_pins, realign


class Reading(NamedTuple):
    rules: Rules
    symbols: str  # one for each colour, or "" for the board's own digits
    history: tuple[tuple[Code, Feedback], ...]
    note: str  # how the rows were read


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
    symbols = clean_symbols(symbols)
    pegs = 4 if pegs is None else pegs
    try:
        Rules(pegs, 6)
        typed = [row for line in lines_of(text) for row in lines.read_rows(line.text, pegs=pegs)]
        if len(typed) > MOST_ROWS:
            raise Unreadable(_("There can be at most %(rows)d rows.") % {"rows": MOST_ROWS})
        used = {sign for row in typed for sign in row.guess.upper()} - {"-"}
        if not symbols and colours is None:
            symbols = next((one for one in USUAL_DIGITS + USUAL_LETTERS if used <= set(one)), "")
        rules = Rules(
            pegs,
            len(symbols) or (6 if colours is None else colours),
            rows,
            repeats,
            empty or any("-" in row.guess for row in typed),
            aligned or any(isinstance(row.hint, str) for row in typed),
            strict,
        )
        history: list[tuple[Code, Feedback]] = []
        as_digits = str.maketrans(symbols, DIGITS[: len(symbols)])
        for row in typed:
            guess = read_code(row.guess.upper().translate(as_digits), rules)
            if isinstance(row.hint, str):
                history.append((guess, realign(guess, read_pins(row.hint, gaps=True))))
            elif sum(row.hint) > pegs:
                raise errors.TooManyPins(holes=pegs)
            else:
                history.append((guess, Score(*row.hint)))
    except RulesError as error:
        raise Unreadable(wording.reason(error)) from error
    note = _("Read as %(pegs)d pegs, with the symbols %(symbols)s.") % {
        "pegs": pegs,
        "symbols": symbols_in_words(symbols, rules.colours),
    }
    return Reading(rules, "" if DIGITS.startswith(symbols) else symbols, tuple(history), note)


def other_symbols(reading: Reading) -> list[str]:
    """The other usual sets that hold every sign of the rows."""
    in_use = reading.symbols or DIGITS[: reading.rules.colours]
    signs = {sign for guess, _hint in reading.history for sign in write_code(guess, in_use)} - {"-"}
    usual = USUAL_DIGITS + USUAL_LETTERS
    return [symbols for symbols in usual if symbols != in_use and signs <= set(symbols)]
