"""The text that was typed: its limits, its lines, and its signs on other keyboards."""

import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.analysis import MOST_ROWS

MOST_BYTES = 4096

GAP = r"[\s,;/|+()\[\]]"
WORD = r"[^\s,;/|+()\[\]]+"

# A spreadsheet keeps a leading zero as ="0123" or '0123. Two stars are bold type.
_DECORATION = r"""=(?=")|["'`“”„\u2018’«»]|\*\*"""

# What the keys for these signs give on a Japanese, Chinese or Arabic keyboard, or after pasting.
_OTHER_SIGNS = {
    ",": "、\N{ARABIC COMMA}",
    ".": "。",
    "/": "・",
    "-": "ー\N{MINUS SIGN}\N{HYPHEN}\N{EN DASH}\N{EM DASH}",
    "[": "「【",
    "]": "」】",
}
_AS_ASCII = {ord(other): sign for sign, others in _OTHER_SIGNS.items() for other in others}


class Unreadable(ValueError):
    pass


class Line(NamedTuple):
    number: int | None  # None if nothing else was typed
    text: str

    def unreadable(self, cause: str, *, row: str = "") -> Unreadable:
        """With the place of the cause: the line, and the row as it was typed."""
        details = {"line": self.number, "row": excerpt(row), "cause": cause}
        if self.number is None:
            return Unreadable(f"{excerpt(row)}: {cause}" if row else cause)
        if row:
            return Unreadable(_("Line %(line)d (%(row)s): %(cause)s") % details)
        return Unreadable(_("Line %(line)d: %(cause)s") % details)


def lines_of(text: str) -> list[Line]:
    """Without quotes, empty lines, or the lines that rule a table."""
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise too_long()
    plain = re.sub(_DECORATION, " ", as_on_an_english_keyboard(text))
    lines = [
        Line(number, re.sub(" +", " ", line).strip(" "))
        for number, line in enumerate(plain.splitlines(), start=1)
        if re.search(r"[^\s,;/|]", line)
    ]
    if len(lines) == 1:
        return [Line(None, lines[0].text)]
    return [line for line in lines if not re.fullmatch(r"[-=_+:|\s]+", line.text)] or lines


def too_many_rows() -> Unreadable:
    return Unreadable(_("There can be at most %(rows)d rows.") % {"rows": MOST_ROWS})


def too_long() -> Unreadable:
    return Unreadable(
        _("That is too long: the most is %(size)d kB.") % {"size": MOST_BYTES // 1024}
    )


def as_on_an_english_keyboard(text: str) -> str:
    """With plain digits, letters, signs and spaces for full-width ones, and nothing invisible."""
    text = unicodedata.normalize("NFKC", text).translate(_AS_ASCII)
    text = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def excerpt(text: str) -> str:
    """Fit to be quoted in a message."""
    shown = "".join(
        sign if sign.isprintable() else "\N{REPLACEMENT CHARACTER}"
        for sign in " ".join(text.split())
    )
    return shown if len(shown) <= 40 else f"{shown[:39]}…"
