"""What browsers send, checked and turned into the values that moves take."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games import wording
from games.models import Player
from games.preferences import CLASSICO_PREFERENCES, Preferences
from games.rules import Malformed, Row, Rules, read_row
from games.rules.codes import toggle_peg, write_peg
from games.rules.play import Placement
from games.rules.presets import CLASSICO, Level, Preset, Type

LARGEST_STAMP = 2**53 - 1  # the largest whole number that JavaScript holds exactly


class RowField(forms.CharField):
    def __init__(self, rules: Rules, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules

    def clean(self, value: Any) -> Row | None:
        text = super().clean(value)
        try:
            return read_row(text, self.rules) if text else None
        except Malformed as error:
            raise forms.ValidationError(wording.reason(error)) from error


class PlacementForm(forms.Form):
    """The board's form. With no JavaScript to apply a tap, it comes as `colour` and `hole`."""

    def __init__(self, data: QueryDict, rules: Rules) -> None:
        super().__init__(data)
        self.colours = {write_peg(peg): peg for peg in rules.palette}
        self.fields = {
            "row": forms.IntegerField(min_value=1, max_value=rules.rows),
            "pegs": RowField(rules),
            "pinned": RowField(rules),
            "stamp": forms.IntegerField(min_value=0, max_value=LARGEST_STAMP, required=False),
            "hole": forms.IntegerField(min_value=1, max_value=rules.pegs, required=False),
            "colour": forms.ChoiceField(
                choices=[(sign, sign) for sign in self.colours],
                required=False,
                error_messages={"invalid_choice": _("That colour is not in this game’s palette.")},
            ),
        }

    @property
    def lacks_colour(self) -> bool:
        return bool(self.cleaned_data["hole"]) and not self.cleaned_data["colour"]

    def placement(self) -> Placement:
        data = self.cleaned_data
        pegs = data["pegs"]
        if data["hole"] and data["colour"]:
            pegs = toggle_peg(pegs, hole=data["hole"], colour=self.colours[data["colour"]])
        return Placement(row=data["row"], pegs=pegs, pinned=data["pinned"], stamp=data["stamp"])


def require_valid(form: forms.BaseForm) -> None:
    """For forms that a page fills in itself, where an error is no player's slip but a 400."""
    if not form.is_valid():
        raise BadRequest(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))


class NewGameForm(forms.Form):
    type = forms.TypedChoiceField(
        label=_("Type"), choices=wording.TYPES, coerce=Type, widget=forms.RadioSelect
    )
    level = forms.TypedChoiceField(
        label=_("Level"),
        choices={level: capfirst(name) for level, name in wording.LEVELS.items()},
        coerce=Level,
        widget=forms.RadioSelect,
    )
    repeats = forms.BooleanField(
        label=_("Repeated colours"),
        help_text=_("The secret may use a colour more than once."),
        required=False,
    )
    extra_colour = forms.BooleanField(
        label=_("Extra colour"), help_text=_("One more colour in the palette."), required=False
    )
    empty = forms.BooleanField(
        label=_("Empty hole"), help_text=_("An empty hole counts as a colour."), required=False
    )
    classico = forms.BooleanField(required=False)
    abandon = forms.UUIDField(required=False)

    def rules(self) -> Rules:
        if self.cleaned_data["classico"]:
            return CLASSICO.rules
        return Preset(**{name: self.cleaned_data[name] for name in asdict(CLASSICO)}).rules

    def preferences(self) -> dict[str, Any]:
        return CLASSICO_PREFERENCES if self.cleaned_data["classico"] else {}


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = [field.name for field in Preferences._meta.fields]
        widgets = {
            field.name: forms.RadioSelect for field in Preferences._meta.fields if field.choices
        }
