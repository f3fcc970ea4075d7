"""The forms of the new-game and settings pages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from unicodedata import bidirectional, category

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games import wording
from games.models import NAME_LENGTH, Game, Player
from games.preferences import CLASSICO_PREFERENCES, PREFERENCE_NAMES, Preferences
from games.rules import Rules
from games.rules.match import Lineup
from games.rules.presets import CLASSICO, Level, Preset, Type

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NO_PLAYER = 0  # breaks the code: the computer does
DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class NameField(forms.CharField):
    def __init__(self, *, label: StrOrPromise, default: StrOrPromise) -> None:
        widget = forms.TextInput({"placeholder": default, "autocomplete": "off", "dir": "auto"})
        super().__init__(label=label, max_length=NAME_LENGTH, required=False, widget=widget)
        self.default = default

    def clean(self, value: Any) -> str:
        name = " ".join(super().clean(value).split())
        # Control characters and changes of direction would spill into the text around the name.
        if any(category(sign) == "Cc" or bidirectional(sign) in DIRECTION_MARKS for sign in name):
            raise forms.ValidationError(_("A name cannot hold control characters."))
        return name or str(self.default)


class RulesForm(forms.Form):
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

    def rules(self) -> Rules:
        return Preset(**{name: self.cleaned_data[name] for name in RulesForm.base_fields}).rules


class NewGameForm(RulesForm):
    players = forms.TypedChoiceField(
        label=_("Players"),
        choices={1: _("1 player"), 2: _("2 players"), NO_PLAYER: _("Computer guesses")},
        coerce=int,
        initial=1,
        required=False,
        widget=forms.RadioSelect,
    )
    first_name = NameField(label=_("First codemaker’s name"), default=_("Player 1"))
    second_name = NameField(label=_("First codebreaker’s name"), default=_("Player 2"))
    length = forms.TypedChoiceField(
        label=_("Match"),
        choices={2: _("2 games"), 4: _("4 games"), 6: _("6 games")},
        coerce=int,
        initial=2,
        required=False,
        widget=forms.RadioSelect,
    )
    classico = forms.BooleanField(required=False)
    abandon = forms.UUIDField(required=False)

    def clean(self) -> None:
        first, second = (self.cleaned_data.get(name) for name in ("first_name", "second_name"))
        two_players = self.cleaned_data.get("players") == 2
        if two_players and first and second and first.casefold() == second.casefold():
            self.add_error("second_name", _("The two players need different names."))

    def kind(self) -> str:
        computer_guesses = self.cleaned_data["players"] == NO_PLAYER
        return Game.Kind.COMPUTER if computer_guesses else Game.Kind.ORDINARY

    def lineup(self) -> Lineup | None:
        if self.cleaned_data["players"] != 2:
            return None
        data = self.cleaned_data
        return Lineup(data["first_name"], data["second_name"], data["length"] or 2)

    def rules(self) -> Rules:
        return CLASSICO.rules if self.cleaned_data["classico"] else super().rules()

    def preferences(self) -> dict[str, Any]:
        return CLASSICO_PREFERENCES if self.cleaned_data["classico"] else {}


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = PREFERENCE_NAMES
        widgets = {
            field.name: forms.RadioSelect for field in Preferences._meta.fields if field.choices
        }
