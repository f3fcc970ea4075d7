"""The signs that stand for the colours: one for each, in order, or "" for the board's digits."""

import re
import string

from django.utils.translation import gettext as _

from games.forms.typed_rows.text import Unreadable, as_on_an_english_keyboard, excerpt
from games.rules.codes import DIGITS, LETTERS
from games.rules.ruleset import COLOURS

USUAL_DIGITS = (DIGITS[:6], string.digits[:6], DIGITS[:8], string.digits)
USUAL_LETTERS = (LETTERS[:6], LETTERS[:8], LETTERS)


def clean_symbols(typed: str) -> str:
    """From "r, g, b", "0-9", "A to H" or "1-10"."""
    text = in_capitals(as_on_an_english_keyboard(typed[:100])).strip()
    if re.fullmatch(r"\w(?:\s*-\s*\w){2,}", text):  # A list, not a range.
        text = text.replace("-", "")
    text = re.sub(r"^(\w) +(?:TO|TIL) +(\w+)$", r"\1-\2", text)
    text = re.sub(r"\b1\s*(?:-|\.{2,3})\s*10$", DIGITS, text)
    text = re.sub(r"\b9[\s,;]+10$", "90", text)
    text = re.sub(r"\b(\w)\s*(?:-|\.{2,3})\s*(\w)\b", _spelt_out, text)
    symbols = re.sub(r"""[\s,;/|"'()\[\]]""", "", text)
    for sign in symbols:
        if not sign.isalnum():
            message = _("“%(sign)s” cannot stand for a colour. Use letters or digits.")
            raise Unreadable(message % {"sign": excerpt(sign)})
        if symbols.count(sign) > 1:
            message = _(
                "The symbols have %(sign)s twice. Give each colour one letter or digit of its own."
            )
            raise Unreadable(message % {"sign": sign})
    if symbols and len(symbols) not in COLOURS:
        message = _("Give %(least)d to %(most)d symbols, one for each colour.")
        raise Unreadable(message % {"least": COLOURS[0], "most": COLOURS[-1]})
    return symbols


def in_capitals(text: str) -> str:
    """Sign for sign, which `upper` is not: it makes two of ß."""
    return "".join(sign.upper() if len(sign.upper()) == 1 else sign for sign in text)


def symbols_in_words(symbols: str, colours: int) -> str:
    symbols = symbols or DIGITS[:colours]
    if symbols == DIGITS:
        return _("1 to 9 and 0")
    if len(symbols) > 2 and (symbols in string.digits or symbols in string.ascii_uppercase):
        return _("%(first)s to %(last)s") % {"first": symbols[0], "last": symbols[-1]}
    return " ".join(symbols)


def _spelt_out(ends: re.Match[str]) -> str:
    for signs in (string.digits, DIGITS, string.ascii_uppercase):
        if 0 <= signs.find(ends[1]) < signs.find(ends[2]):
            return signs[signs.index(ends[1]) : signs.index(ends[2]) + 1]
    return ends[0]
