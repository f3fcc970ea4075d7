"""The game's words, in the player's language: colours, rules, hints and refusals."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext_lazy, ngettext, pgettext_lazy
from django.utils.translation import gettext as _

from games.models import Game
from games.models.preferences import Marks
from games.rules import EMPTY, Pin, Row, Rules, RulesError, Score
from games.rules.codes import LETTERS
from games.rules.errors import PlayedBefore
from games.rules.findings import Mark
from games.rules.presets import CLASSICO, PRESETS, Level, Type
from games.rules.state import SECRET_ROW, Outcome

COLOURS = (
    gettext_lazy("red"),
    gettext_lazy("blue"),
    gettext_lazy("green"),
    gettext_lazy("yellow"),
    gettext_lazy("purple"),
    gettext_lazy("orange"),
    gettext_lazy("cyan"),
    gettext_lazy("pink"),
    gettext_lazy("brown"),
    gettext_lazy("grey"),
)
TYPES = {
    Type.NANO: gettext_lazy("nano 3"),
    Type.MINI: gettext_lazy("mini 4"),
    Type.SUPER: gettext_lazy("super 5"),
    Type.MEGA: gettext_lazy("mega 6"),
}
CUSTOM = pgettext_lazy("board", "custom")
LEVELS = {
    Level.EASY: pgettext_lazy("level", "easy"),
    Level.NORMAL: pgettext_lazy("level", "normal"),
    Level.HARD: pgettext_lazy("level", "hard"),
}
MARKS = {
    Mark.BEST: pgettext_lazy("mark", "Best"),
    Mark.SLIP: pgettext_lazy("mark", "Slip"),
    Mark.BLUNDER: pgettext_lazy("mark", "Blunder"),
}


class PegNames:
    """What each peg is called, by a player who sees colours, numbers or letters."""

    def __init__(self, marks: str, *, symbols: str = "") -> None:
        """`symbols` are those of rows that were pasted."""
        self._names = _peg_names(marks, get_language())
        if symbols:
            self._names = self._names | dict(enumerate(symbols, start=1))

    def peg(self, peg: int | None) -> str:
        return self._names[peg or EMPTY]

    def row(self, row: Row) -> str:
        return ", ".join(map(self.peg, row))


@cache
def _peg_names(marks: str, language: str) -> dict[int, str]:
    if marks == Marks.NUMBERS:
        colours = [str(number) for number in range(1, len(COLOURS) + 1)]
    elif marks == Marks.LETTERS:
        colours = list(LETTERS)
    else:
        colours = [str(colour) for colour in COLOURS]
    return {EMPTY: _("empty"), **dict(enumerate(colours, start=1))}


def rules_name(rules: Rules) -> str:
    """What is as usual, such as the normal level, goes without saying."""
    preset = PRESETS.get(replace(rules, head_start=0))
    if preset is None:
        text = _("%(pegs)d pegs, %(colours)d colours, %(rows)d rows")
        return text % {"pegs": rules.pegs, "colours": rules.colours, "rows": rules.rows}
    if preset == CLASSICO:
        return _("Classico")
    if preset.level is Level.NORMAL:
        return str(TYPES[preset.type])
    return f"{TYPES[preset.type]} · {LEVELS[preset.level]}"


def rules_options(rules: Rules) -> list[str]:
    preset = PRESETS.get(replace(rules, head_start=0))
    options = {
        _("no repeats"): not rules.repeats,
        _("extra colour"): preset is not None and preset != CLASSICO and preset.extra_colour,
        _("empty hole"): rules.empty,
        _("aligned hints"): rules.aligned,
        _("strict guesses"): rules.strict,
        _("head start"): rules.head_start,
    }
    return [option for option, on in options.items() if on]


def rules_in_full(rules: Rules) -> str:
    return " · ".join([rules_name(rules), *rules_options(rules)])


def hint(score: Score) -> str:
    return _hint(score, get_language())


@cache
def _hint(score: Score, language: str) -> str:
    black = ngettext("%(count)d black", "%(count)d black", score.black) % {"count": score.black}
    white = ngettext("%(count)d white", "%(count)d white", score.white) % {"count": score.white}
    return f"{black}, {white}"


def hint_of(pins: Sequence[Pin], rules: Rules) -> str:
    """With aligned hints, also where the pins lie."""
    return ". ".join([hint(Score.of(pins)), *(places(pins) if rules.aligned else [])])


def places(pins: Sequence[Pin]) -> list[str]:
    return [pin_in_hole(pin, hole) for hole, pin in enumerate(pins, 1) if pin is not Pin.NONE]


def pin_in_hole(pin: Pin, hole: int | str) -> str:
    text = {
        Pin.BLACK: _("Hole %(hole)s: black pin"),
        Pin.WHITE: _("Hole %(hole)s: white pin"),
        Pin.NONE: _("Hole %(hole)s: no pin"),
    }[pin]
    return text % {"hole": hole}


def hole_label(row: int) -> str:
    """A pattern, because the browser fills it in as well."""
    if row == SECRET_ROW:
        return _("Secret, hole %(hole)s: %(peg)s")
    return _("Row %(row)s, hole %(hole)s: %(peg)s")


def copy_label(row: int) -> str:
    return _("Copy row %(row)s") % {"row": row}


def pin_label(pin: Pin) -> str:
    return _("Take out black pin") if pin is Pin.BLACK else _("Take out white pin")


def reason(error: RulesError) -> str:
    return _(error.template) % error.details


def number(count: int) -> str:
    return number_format(count, force_grouping=True)


def played_before(row: int | str) -> str:
    return _(PlayedBefore.template) % {"row": row}


def row_label(number: int, pegs: str, hint: str) -> str:
    return _("Row %(row)d: %(pegs)s. %(hint)s") % {"row": number, "pegs": pegs, "hint": hint}


def waiting_row_label(row: int | str, pegs: str) -> str:
    return _("Row %(row)s: %(pegs)s. Waiting for its hint") % {"row": row, "pegs": pegs}


def result_of(game: Game, name: str) -> str:
    """How a finished game went for the one who guessed."""
    rows = game.rows_used if game.outcome == Outcome.WON else None
    return result(name, rows=rows, with_help=game.guesser_had_help)


def result(name: str, *, rows: int | None, with_help: bool) -> str:
    """`rows` is None if the code was not found."""
    if rows is None:
        text = _("%(name)s did not solve it.")
    elif with_help:
        text = ngettext(
            "%(name)s solved it in %(rows)d row, with help.",
            "%(name)s solved it in %(rows)d rows, with help.",
            rows,
        )
    else:
        text = ngettext(
            "%(name)s solved it in %(rows)d row.", "%(name)s solved it in %(rows)d rows.", rows
        )
    return text % {"name": name, "rows": rows}
