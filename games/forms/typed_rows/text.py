"""The text that was typed: its limits, its lines, and its signs on other keyboards."""

import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

MOST_BYTES = 4096
MOST_ROWS = 20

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

    def unreadable(self, cause: str) -> Unreadable:
        if self.number is None:
            return Unreadable(cause)
        return Unreadable(_("Line %(line)d: %(cause)s") % {"line": self.number, "cause": cause})


def lines_of(text: str) -> list[Line]:
    """Those that have anything on them."""
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise too_long()
    lines = [
        Line(number, re.sub(r"""["'`*“”„‘’«»]""", " ", line).strip())
        for number, line in enumerate(as_on_an_english_keyboard(text).splitlines(), start=1)
    ]
    lines = [line for line in lines if re.search(r"[^\s,;|]", line.text)]
    return [Line(None, lines[0].text)] if len(lines) == 1 else lines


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
