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
from mastermind_site.players import finding, links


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


class RenameForm(forms.Form):
    name = NameField(label=_("Name"), required=True)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        names.validate(name)
        return name


class PlayerForm(RenameForm, FaceForm):
    pass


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
    name = forms.CharField(
        label=_("Type their name, to be sure"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, guest: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = guest

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        known_as = (self.guest.name, self.guest.shown_name, str(self.guest))
        if names.key(name) not in map(names.key, filter(None, known_as)):
            raise forms.ValidationError(_("That is not this player’s name."))
        return name


class MergeForm(forms.Form):
    other = forms.CharField(label=_("The other player’s name"), max_length=100)

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player

    def clean_other(self) -> Player:
        other = finding.player_called(self.cleaned_data["other"], besides=self.player)
        if other == self.player:
            raise forms.ValidationError(_("That is this player."))
        if other.user_id and self.player.user_id:
            raise forms.ValidationError(_("Two accounts cannot be merged."))
        return other

    def guest_and_kept(self) -> tuple[Player, Player]:
        """An account is kept, or else whoever has a name, or else the player of this page."""
        both = [self.cleaned_data["other"], self.player]
        guest, kept = sorted(both, key=lambda one: (bool(one.user_id), bool(one.name)))
        return guest, kept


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
