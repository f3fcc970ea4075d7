"""The analysis board's address, which holds all of it, and the forms that lead to one."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.forms.moves import RowField
from games.forms.rules import RulesForm
from games.forms.typed_rows import Reading, Unreadable, read_rows, write_rows
from games.forms.typed_rows.symbols import USUAL_DIGITS, USUAL_LETTERS
from games.rules import InvalidRules, Malformed, Pin, Rules, Score, errors, write_row
from games.rules.analysis import Analysis
from games.rules.codes import DIGITS, open_row, toggle_peg, write_peg
from games.rules.presets import NEWCOMER
from games.rules.ruleset import PEGS
from games.rules.scoring import read_pins
from games.rules.state import Turn

MOST_STEPS = 200


def position_of(analysis: Analysis) -> dict[str, str]:
    """The part of its address that says what is known."""
    history = [(turn.guess, turn.feedback(analysis.rules)) for turn in analysis.turns]
    rows = write_rows(history, analysis.symbols, between=" ")
    return {"rules": analysis.rules.key, "symbols": analysis.symbols, "rows": rows}


def address_of(analysis: Analysis, *, view: str = "games:analysis", **more: object) -> str:
    query = {name: value for name, value in position_of(analysis).items() if value}
    if analysis.changes_a_row:
        query |= {"row": str(analysis.row), "pegs": write_row(analysis.pegs)}
    for name, row in (("pegs", analysis.pegs), ("pinned", analysis.locked)):
        if row != open_row(analysis.rules):
            query[name] = write_row(row)
    if analysis.pins is not None:
        query |= {"phase": "scoring", "pins": "".join(analysis.pins)}
    return reverse(view, query={**query, **more})


def symbols_field() -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Symbols"),
        help_text=gettext_lazy("Optional: one for each colour, such as 0-9 or RGBYOP."),
        required=False,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )


class PositionForm(forms.Form):
    """Without `rules`, they are read from the rows."""

    rows = forms.CharField(
        label=gettext_lazy("Rows"),
        help_text=gettext_lazy("One to a line, such as 1122 1,0 or 682 1A0B."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "off"}),
    )
    symbols = symbols_field()
    number_of_pegs = forms.TypedChoiceField(
        label=gettext_lazy("Pegs"),
        choices=[("", gettext_lazy("As in the rows")), *((count, count) for count in PEGS)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    rules = forms.CharField(required=False, widget=forms.HiddenInput)

    reading: Reading

    def clean_rules(self) -> Rules | None:
        try:
            key = self.cleaned_data["rules"].lower()
            return Rules.from_key(key) if key else None
        except InvalidRules as error:
            raise forms.ValidationError(wording.reason(error)) from error
        except ValueError as error:
            raise forms.ValidationError(
                _("This address has no rules that a game can have.")
            ) from error

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            given = data["rules"].as_chosen() if data["rules"] else {}
            if data["number_of_pegs"]:
                given["pegs"] = data["number_of_pegs"]
            if data["symbols"]:  # They say how many colours there are.
                given.pop("colours", None)
            self.reading = _read(data["rows"], data["symbols"], given)

    def analysis(self) -> Analysis:
        return _set_up(self.reading, in_symbols=bool(self.cleaned_data["symbols"]))


class PasteForm(PositionForm):
    @staticmethod
    def choices_in(analysis: Analysis) -> dict[str, str]:
        """What was chosen for an empty board holds for the rows that are pasted onto it."""
        if analysis.turns:
            return {}
        are_usual = analysis.symbols in (*USUAL_DIGITS, *USUAL_LETTERS, DIGITS)
        return {
            "rules": "" if analysis.rules == NEWCOMER.rules else analysis.rules.key,
            "symbols": "" if are_usual else analysis.symbols,
        }

    def clean(self) -> None:
        """Rows with another number of pegs are of another board, so its rules do not hold."""
        try:
            super().clean()
        except forms.ValidationError:
            rules, self.cleaned_data["rules"] = self.cleaned_data["rules"], None
            with suppress(forms.ValidationError):
                super().clean()
                if rules and rules.pegs != self.reading.rules.pegs:
                    return
            raise

    def analysis(self) -> Analysis:
        """Digits stay digits on the board, even if they are the board's own."""
        reading = self.reading
        return _set_up(reading, in_symbols=bool(reading.history) and not reading.names_colours)


class AnalysisRulesForm(RulesForm):
    """Other rules or symbols for the same rows."""

    symbols = symbols_field()
    position = forms.CharField(required=False, widget=forms.HiddenInput)  # the rows
    had_pegs = forms.IntegerField(required=False, widget=forms.HiddenInput)
    had_colours = forms.IntegerField(required=False, widget=forms.HiddenInput)

    reading: Reading

    @staticmethod
    def choices_in(analysis: Analysis) -> dict[str, Any]:
        return RulesForm.choices_for(analysis.rules) | {
            "symbols": analysis.symbols,
            "position": position_of(analysis)["rows"],
            "had_pegs": analysis.rules.pegs,
            "had_colours": analysis.rules.colours,
        }

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        rules, data = self.rules(), self.cleaned_data
        rows = data["position"] if rules.pegs == data["had_pegs"] else ""
        given = rules.as_chosen()
        if data["symbols"] and rules.colours == data["had_colours"]:
            del given["colours"]
        self.reading = _read(rows, data["symbols"], given)

    def analysis(self) -> Analysis:
        """Pins that lay by their pegs become plain counts, if aligned hints are turned off."""
        analysis = _set_up(self.reading, in_symbols=bool(self.cleaned_data["symbols"]))
        if self.rules().aligned:
            return analysis
        rules = replace(analysis.rules, aligned=False)
        turns = (Turn(turn.guess, turn.score.pins(holes=rules.pegs)) for turn in analysis.turns)
        return Analysis.of(rules, analysis.symbols, tuple(turns))


class DraftForm(forms.Form):
    """The row that is being placed. With no JavaScript, a tap comes as `colour` and `hole`."""

    def __init__(self, data: QueryDict, position: Analysis) -> None:
        super().__init__(data)
        self.position, rules = position, position.rules
        self.colours = {write_peg(peg): peg for peg in rules.palette}
        self.fields = {
            "row": forms.IntegerField(min_value=1, max_value=position.row),
            "pegs": RowField(rules),
            "pinned": RowField(rules),
            "phase": forms.CharField(),
            "pins": forms.CharField(),
            "hole": forms.IntegerField(min_value=1, max_value=rules.pegs),
            "colour": forms.ChoiceField(choices=[(sign, sign) for sign in self.colours]),
            "step": forms.IntegerField(min_value=1, max_value=MOST_STEPS),
        }
        for field in self.fields.values():
            field.required = False

    def clean_pins(self) -> tuple[Pin, ...]:
        rules = self.position.rules
        try:
            pins = read_pins(self.cleaned_data["pins"], gaps=rules.aligned)
        except Malformed as error:
            raise forms.ValidationError(wording.reason(error)) from error
        # As in a game, a pin that is added to a full tray goes into its first gap.
        if len(pins) == rules.pegs + 1 and Pin.NONE in pins[:-1]:
            gap = pins.index(Pin.NONE)
            return (*pins[:gap], pins[-1], *pins[gap + 1 : -1])
        return pins

    @property
    def refusal(self) -> str:
        """Of a tap that has changed nothing."""
        data, holes = self.cleaned_data, self.position.rules.pegs
        if data["hole"] and not data["colour"]:
            return _("Tap a colour first, then a hole.")
        return wording.reason(errors.TooManyPins(holes=holes)) if data["pins"][holes:] else ""

    def analysis(self) -> Analysis:
        data, position = self.cleaned_data, self.position
        if data["row"] and data["row"] < position.row:
            position = position.changing(data["row"])
        pegs = data["pegs"] or position.pegs
        if data["hole"] and data["colour"]:
            pegs = toggle_peg(pegs, hole=data["hole"], colour=self.colours[data["colour"]])
        is_scoring = data["phase"] == "scoring" and None not in pegs
        return replace(
            position,
            pegs=pegs,
            locked=data["pinned"] or position.locked,
            pins=data["pins"][: position.rules.pegs] if is_scoring else None,
        )


def _read(rows: str, symbols: str, given: dict[str, Any]) -> Reading:
    """`given` has those fields of `Rules` that are not to be read from the rows."""
    try:
        reading = read_rows(rows, symbols=symbols, **given)
    except Unreadable as error:
        raise forms.ValidationError(str(error)) from error
    for row, (_guess, hint) in enumerate(reading.history, start=1):
        has_no_places = isinstance(hint, Score) and any(hint) and reading.rules.pegs not in hint
        if reading.rules.aligned and has_no_places:
            text = _(
                "Aligned hints need a pin for each hole, as in b.w. Row %(row)d has only counts."
            )
            raise forms.ValidationError(text % {"row": row})
    return reading


def _set_up(reading: Reading, *, in_symbols: bool) -> Analysis:
    holes = reading.rules.pegs
    turns = (
        Turn(guess, hint.pins(holes=holes) if isinstance(hint, Score) else hint)
        for guess, hint in reading.history
    )
    symbols = reading.symbols or (DIGITS[: reading.rules.colours] if in_symbols else "")
    return Analysis.of(reading.rules, symbols, tuple(turns))
