"""Choosing rules, for a new game or a leaderboard."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.board import wording
from games.rules import InvalidRules, Rules
from games.rules.presets import PRESETS, SIZES, Level, Preset, Size, Type
from games.rules.ruleset import COLOURS, PEGS, ROWS

CUSTOM = "custom"
OPTIONS = ("repeats", "empty", "aligned", "strict")
COUNTS = ("pegs", "colours", "rows")


class CountField(forms.IntegerField):
    """It offers a range and leaves the checking to `Rules`, which has the words for it."""

    def __init__(self, offered: range, **kwargs: Any) -> None:
        widget = forms.Select(choices=[(count, count) for count in offered])
        super().__init__(widget=widget, required=False, **kwargs)


class RulesForm(forms.Form):
    type = forms.ChoiceField(
        label=_("Type"),
        choices=[*wording.TYPES.items(), (CUSTOM, _("Custom board"))],
        widget=forms.RadioSelect,
    )
    level = forms.ChoiceField(
        label=_("Level"),
        choices={level: capfirst(name) for level, name in wording.LEVELS.items()},
        initial=Level.NORMAL,
        required=False,
        widget=forms.RadioSelect,
    )
    repeats = forms.BooleanField(
        label=_("Repeated colours"),
        help_text=_("The code may use a colour more than once."),
        required=False,
    )
    extra_colour = forms.BooleanField(
        label=_("Extra colour"), help_text=_("One more colour to choose from."), required=False
    )
    empty = forms.BooleanField(
        label=_("Empty hole"), help_text=_("An empty hole counts as a colour."), required=False
    )
    pegs = CountField(PEGS, label=_("Pegs"))
    colours = CountField(COLOURS, label=_("Colours"))
    rows = CountField(ROWS, label=_("Rows"))
    aligned = forms.BooleanField(
        label=_("Aligned hints"),
        help_text=_("Each pin sits by the peg that earned it. Good for children."),
        required=False,
    )
    strict = forms.BooleanField(
        label=_("Strict guesses"),
        help_text=_("A guess must fit all earlier hints."),
        required=False,
    )

    @staticmethod
    def choices_for(rules: Rules) -> dict[str, Any]:
        preset = PRESETS.get(rules)
        return rules.as_chosen() | (asdict(preset) if preset else {"type": CUSTOM})

    @property
    def tiles(self) -> list[tuple[Any, Size, dict[str, int]]]:
        """The radio button of each type, with its size and its rows at each level."""
        return [
            (radio, size, {level: size.rows(level) for level in Level})
            for radio, size in zip(self["type"], SIZES.values(), strict=False)
        ]

    @property
    def custom_radio(self) -> Any:
        return self["type"][len(SIZES)]

    @property
    def has_more_rules(self) -> bool:
        chosen = (self["type"].value() == CUSTOM, self["aligned"].value(), self["strict"].value())
        return any(chosen)

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.rules()
        except InvalidRules as error:
            raise forms.ValidationError(wording.reason(error)) from error

    def rules(self) -> Rules:
        data = self.cleaned_data
        options = {name: data[name] for name in OPTIONS}
        if data["type"] == CUSTOM:
            return Rules(**{name: data[name] for name in COUNTS}, **options)
        level = Level(data["level"] or Level.NORMAL)
        return Preset(Type(data["type"]), level, extra_colour=data["extra_colour"], **options).rules
