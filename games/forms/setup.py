"""The forms of the new-game and settings pages."""

from copy import deepcopy
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import registry
from games.board import wording
from games.forms.rules import RulesForm
from games.kind import Kind
from games.models import Game, Player
from games.models.preferences import (
    CLASSICO_PREFERENCES,
    PREFERENCE_NAMES,
    Language,
    Preferences,
)
from games.rules import Rules
from games.rules.presets import CLASSICO


def offered() -> dict[int, Kind]:
    """The kinds that /new/ starts, by their value under Players."""
    kinds = registry.kinds.values()
    return {kind.players_choice[0]: kind for kind in kinds if kind.players_choice}


def players_choices() -> list[tuple[int, Any]]:
    return [kind.players_choice for kind in offered().values() if kind.players_choice]


class NewGameForm(RulesForm):
    players = forms.TypedChoiceField(
        label=_("Players"),
        choices=players_choices,
        coerce=int,
        initial=1,
        required=False,
        widget=forms.RadioSelect,
    )
    classico = forms.BooleanField(required=False)
    abandon = forms.UUIDField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        asking = [kind for kind in offered().values() if kind.setup_fields]
        self.setup_templates = [f"{kind.template_folder}/setup.html" for kind in asking]
        for kind in asking:
            self.fields |= deepcopy(dict(kind.setup_fields))

    def clean(self) -> None:
        super().clean()
        if self.kind().setup_fields.keys() <= self.cleaned_data.keys():
            self.kind().check_setup(self.setup())

    @staticmethod
    def choices_like(game: Game) -> dict[str, Any]:
        choices = RulesForm.choices_for(game.rules)
        if players_choice := game.kind.players_choice:
            choices["players"] = players_choice[0]
        return choices | game.kind.setup_of(game)

    def kind(self) -> Kind:
        return offered().get(self.cleaned_data.get("players", ""), registry.first_kind())

    def setup(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.kind().setup_fields}

    def rules(self) -> Rules:
        return CLASSICO.rules if self.cleaned_data["classico"] else super().rules()

    def preferences(self) -> dict[str, Any]:
        return CLASSICO_PREFERENCES if self.cleaned_data["classico"] else {}


class LinkForm(forms.Form):
    """What a link to /new/ may ask to have chosen."""

    rules = forms.CharField(label=_("Rules"), required=False)
    players = forms.TypedChoiceField(
        label=_("Players"), choices=players_choices, coerce=int, required=False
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
        if asked.get("players") in offered():
            choices["players"] = asked["players"]
        return choices


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    language = forms.ChoiceField(
        label=_("Language"),
        help_text=_("The page changes as you choose."),
        choices=Language.choices,
    )

    class Meta:
        model = Player
        fields = PREFERENCE_NAMES
        widgets = {
            field.name: forms.RadioSelect for field in Preferences._meta.fields if field.choices
        }
