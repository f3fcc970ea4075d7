from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.board.wording import COLOURS
from games.forms.names import NameField
from games.models import Player, animals
from games.rules.codes import DIGITS
from mastermind_site.accounts import names
from mastermind_site.players import links


class FaceForm(forms.Form):
    face = forms.ChoiceField(
        label=_("Colour"),
        choices=list(zip(DIGITS, map(capfirst, COLOURS), strict=True)),
        required=False,
        widget=forms.RadioSelect,
    )
    animal = forms.ChoiceField(
        label=_("Animal"),
        choices={"": _("No animal"), **animals.FACES},
        required=False,
        widget=forms.RadioSelect,
    )

    def clean_face(self) -> str:
        return str(self.cleaned_data["face"] or self.initial["face"])


class PlayerForm(FaceForm):
    name = NameField(label=_("Name"), required=True)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        names.validate(name)
        return name


class ChangeForm(PlayerForm):
    on_leaderboards = forms.BooleanField(
        label=_("Show me on the leaderboards"),
        help_text=_("Everyone in this house sees your name and your results."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.SITE_URL:  # There only accounts are on them.
            del self.fields["on_leaderboards"]


class DeleteForm(forms.Form):
    name = NameField(label=_("Type their name, to be sure"), required=True)

    def __init__(self, guest: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = guest

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if names.key(name) not in (names.key(self.guest.name), names.key(self.guest.shown_name)):
            raise forms.ValidationError(_("That is not this player’s name."))
        return name


class KeyForm(forms.Form):
    key = forms.CharField(
        label=_("Key or link"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_key(self) -> str:
        if key := links.read_key(self.cleaned_data["key"]):
            return key
        text = _("A player’s key has %(count)d letters, with no vowels and no digits.")
        raise forms.ValidationError(text % {"count": links.LENGTH})


def free_face(players: list[Player]) -> str:
    taken = {player.face for player in players if player.name}
    return next(sign for sign in DIGITS if sign not in taken)
