"""Which colours the signs of the guesses stand for."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from games.board import wording
from games.forms.typed_rows.guesses import TypedPeg
from games.forms.typed_rows.rows import TypedRow
from games.forms.typed_rows.symbols import USUAL_DIGITS, USUAL_LETTERS, symbols_in_words
from games.forms.typed_rows.text import excerpt
from games.rules import EMPTY, Code, errors
from games.rules.codes import DIGITS, LETTERS

USUAL_COLOURS = 6

_BOARDS_OWN = {sign: peg for signs in (DIGITS, LETTERS) for peg, sign in enumerate(signs, start=1)}


class Palette(NamedTuple):
    colours: int
    symbols: str  # "" for the board's own digits, which its letters and names may stand among

    def code_of(self, row: TypedRow) -> Code:
        pegs = [self._peg_of(typed) for typed in row.guess.pegs]
        if None not in pegs:
            return tuple(peg for peg in pegs if peg is not None)
        hole = pegs.index(None)
        typed = row.guess.pegs[hole]
        if isinstance(typed, str) and typed.isalpha() and typed not in LETTERS and not self.symbols:
            message = _(
                "%(letter)s is not one of the board’s letters, A to J. If the letters are the "
                "initials of colours, give them as the symbols, such as RGBYOP."
            )
            raise row.unreadable(message % {"letter": excerpt(typed)})
        symbols = symbols_in_words(self.symbols, self.colours)
        known = _("The symbols are %(symbols)s.") % {"symbols": symbols}
        raise row.unreadable(f"{wording.reason(errors.NotInPalette(hole=hole + 1))} {known}")

    def _peg_of(self, typed: TypedPeg) -> int | None:
        if typed == EMPTY:
            return EMPTY
        if self.symbols:
            is_symbol = isinstance(typed, str) and typed in self.symbols
            return self.symbols.index(str(typed)) + 1 if is_symbol else None
        peg = _BOARDS_OWN.get(typed) if isinstance(typed, str) else typed
        return peg if peg and peg <= self.colours else None


def find_palette(rows: list[TypedRow], *, colours: int | None, symbols: str) -> Palette:
    if symbols:
        return _by_symbols(symbols)
    used = {peg for row in rows for peg in row.guess.pegs} - {EMPTY}
    if colours is not None:
        in_letters = bool(used) and used <= set(LETTERS)
        return Palette(colours, LETTERS[:colours] if in_letters else "")
    if any(isinstance(peg, int) for peg in used):
        most = max(peg if isinstance(peg, int) else DIGITS[:9].find(peg) + 1 for peg in used)
        return Palette(next(size for size in map(len, USUAL_LETTERS) if size >= most), "")
    _check_for_initials(rows, used)
    letters = {peg for peg in used if str(peg).isalpha()}
    known = letters | (used & set(DIGITS))  # A stray sign is reported with its row.
    for usual in USUAL_DIGITS + USUAL_LETTERS:
        if known <= set(usual):
            return _by_symbols(usual)
    # A letter among digits may be a slip, so it adds no colour.
    return Palette(len(LETTERS) if known == letters else USUAL_COLOURS, "")


def _by_symbols(symbols: str) -> Palette:
    return Palette(len(symbols), "" if DIGITS.startswith(symbols) else symbols)


def _check_for_initials(rows: list[TypedRow], used: set[TypedPeg]) -> None:
    """GGBB is more likely green and blue than the seventh and second of eight colours."""
    past_the_usual = used & set(LETTERS[USUAL_COLOURS:])
    if not past_the_usual:
        return
    for language in ("en", translation.get_language()):
        with translation.override(language):
            initials = {str(name)[0].upper() for name in wording.COLOURS}
        if used <= initials:
            row = next(row for row in rows if past_the_usual & set(row.guess.pegs))
            raise row.unreadable(
                _(
                    "These letters could be the board’s or the initials of colours. Give the "
                    "symbols, such as A-H or RGBYOP."
                )
            )
