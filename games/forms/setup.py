"""The forms of the new-game and settings pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.names import NameField
from games.forms.rules import RulesForm
from games.models import Game, Player
from games.preferences import CLASSICO_PREFERENCES, PREFERENCE_NAMES, Language, Preferences
from games.rules import Rules
from games.rules.match import Lineup
from games.rules.presets import CLASSICO

NO_PLAYER = 0  # breaks the code: the computer does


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
        super().clean()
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
    language = forms.TypedChoiceField(
        label=_("Language"),
        help_text=_("The page changes as you choose."),
        choices=Language.choices,
        required=False,
        empty_value=Language.BROWSER,
    )

    class Meta:
        model = Player
        fields = PREFERENCE_NAMES
        widgets = {
            field.name: forms.RadioSelect for field in Preferences._meta.fields if field.choices
        }
