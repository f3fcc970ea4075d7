"""The forms of the new-game and settings pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.board import wording
from games.forms.names import NameField
from games.forms.rules import RulesForm
from games.models import Game, Player
from games.models.preferences import (
    CLASSICO_PREFERENCES,
    PREFERENCE_NAMES,
    Language,
    PinOrder,
    Preferences,
)
from games.rules import Rules
from games.rules.match import Lineup
from games.rules.presets import CLASSICO

# The kinds that this form starts, by their value under Players.
OFFERED: dict[object, kinds.Kind] = {
    kind.players_choice[0]: kind for kind in kinds.TABLE if kind.players_choice
}


class NewGameForm(RulesForm):
    players = forms.TypedChoiceField(
        label=_("Players"),
        choices=[kind.players_choice for kind in kinds.TABLE if kind.players_choice],
        coerce=int,
        initial=1,
        required=False,
        widget=forms.RadioSelect,
    )
    first_name = NameField(label=_("Who hides the first code?"), default=_("Player 1"))
    second_name = NameField(label=_("Who guesses first?"), default=_("Player 2"))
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
    ends_match = forms.BooleanField(required=False)

    def clean(self) -> None:
        super().clean()
        first, second = (self.cleaned_data.get(name) for name in ("first_name", "second_name"))
        if self.kind().in_a_match and first and second and first.casefold() == second.casefold():
            self.add_error("second_name", _("The two players need different names."))

    @staticmethod
    def choices_like(game: Game) -> dict[str, Any]:
        choices = RulesForm.choices_for(game.rules)
        if players_choice := game.traits.players_choice:
            choices["players"] = players_choice[0]
        return choices | (game.lineup._asdict() if game.lineup else {})

    def kind(self) -> kinds.Kind:
        return OFFERED.get(self.cleaned_data.get("players", ""), kinds.DEFAULT)

    def lineup(self) -> Lineup | None:
        if not self.kind().in_a_match:
            return None
        data = self.cleaned_data
        return Lineup(data["first_name"], data["second_name"], data["length"] or 2)

    def rules(self) -> Rules:
        return CLASSICO.rules if self.cleaned_data["classico"] else super().rules()

    def preferences(self) -> dict[str, Any]:
        return CLASSICO_PREFERENCES if self.cleaned_data["classico"] else {}


class LinkForm(forms.Form):
    """What a link to /new/ may ask to have chosen."""

    rules = forms.CharField(label=_("Rules"), required=False)
    players = forms.TypedChoiceField(
        label=_("Players"), choices=[(key, key) for key in OFFERED], coerce=int, required=False
    )

    def clean_rules(self) -> Rules | None:
        key = self.cleaned_data["rules"].lower()
        try:
            return Rules.from_key(key) if key else None
        except ValueError as error:
            message = _("The rules in this link cannot be read. Choose your own.")
            raise forms.ValidationError(message) from error

    @property
    def rules_in_words(self) -> str:
        rules = self.is_valid() and self.cleaned_data["rules"]
        return f"{wording.rules_in_full(rules)}." if rules else ""

    def choices(self, otherwise: Game) -> dict[str, Any]:
        choices = NewGameForm.choices_like(otherwise)
        asked = self.cleaned_data if self.is_valid() else {}
        if asked.get("rules"):
            choices = RulesForm.choices_for(asked["rules"])
        if asked.get("players") in OFFERED:
            choices["players"] = asked["players"]
        return choices


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    language = forms.TypedChoiceField(
        label=_("Language"),
        help_text=_("The page changes as you choose."),
        choices=Language.choices,
        required=False,
        empty_value=Language.BROWSER,
    )

    # A form from before this preference leaves it as it is.
    pin_order = forms.ChoiceField(
        label=_("Pins"), choices=PinOrder.choices, required=False, widget=forms.RadioSelect
    )

    class Meta:
        model = Player
        fields = PREFERENCE_NAMES
        widgets = {
            field.name: forms.RadioSelect for field in Preferences._meta.fields if field.choices
        }

    def preferences(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value != ""}
