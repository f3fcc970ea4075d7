"""The sentences that say how the rows were read."""

from django.utils.translation import gettext as _

from games.board import wording
from games.forms.typed_rows.layout import Layout
from games.forms.typed_rows.palette import Palette
from games.forms.typed_rows.symbols import symbols_in_words
from games.forms.typed_rows.text import Line, excerpt
from games.rules import EMPTY


def on_the_pegs(layout: Layout, palette: Palette) -> str:
    typed = {peg for row in layout.rows for peg in row.guess.pegs} - {EMPTY}
    if any(isinstance(peg, int) for peg in typed):
        sentence = _("Read as %(pegs)d pegs, with %(symbols)s for %(colours)s.")
    elif not palette.symbols or palette.symbols.isdigit():
        sentence = _("Read as %(pegs)d pegs, with the digits %(symbols)s.")
    elif palette.symbols.isalpha():
        sentence = _("Read as %(pegs)d pegs, with the letters %(symbols)s.")
    else:
        sentence = _("Read as %(pegs)d pegs, with the symbols %(symbols)s.")
    return sentence % {
        "pegs": layout.pegs,
        "symbols": symbols_in_words(palette.symbols, palette.colours),
        "colours": ", ".join(map(str, wording.COLOURS[: palette.colours])),
    }


def on_empty_holes() -> str:
    return _("A dash is an empty hole, so the code may have one too.")


def on_letters(pair: str) -> str:
    sentence = _("%(black)s is black and %(white)s is white.")
    return sentence % {"black": pair[0].upper(), "white": pair[1].upper()}


def on_heading(lines: list[Line]) -> str:
    named = [f"“{excerpt(line.text)}”" for line in lines[:3]] + ["…"] * (len(lines) > 3)
    if len(lines) == 1:
        sentence = _("Took line %(first)d for a heading: %(text)s.")
    else:
        sentence = _("Took lines %(first)d to %(last)d for a heading: %(text)s.")
    return sentence % {"first": lines[0].number, "last": lines[-1].number, "text": ", ".join(named)}


def on_order(*, white_first: bool) -> str:
    if white_first:
        return _("The white pins come first, as it says.")
    return _("The black pins come first.")


def on_numbers() -> str:
    return _("The number or dash that starts a line is not a peg.")


def on_aligned_hints(pins: str) -> str:
    sentence = _(
        "Took %(pins)s as aligned hints, each pin for the peg in its place. "
        "If the pins are in no order, give their counts: %(black)d,%(white)d."
    )
    return sentence % {"pins": pins, "black": pins.count("b"), "white": pins.count("w")}
