from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.board.wording import COLOURS
from games.forms.names import NameField
from games.models import Player
from games.rules.codes import DIGITS
from mastermind_site.accounts import names


class PlayerForm(forms.Form):
    name = NameField(label=_("Name"), required=True)
    face = forms.ChoiceField(
        label=_("Colour"),
        choices=list(zip(DIGITS, map(capfirst, COLOURS), strict=True)),
        required=False,
        widget=forms.RadioSelect,
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        names.validate(name)
        return name

    def clean_face(self) -> str:
        return str(self.cleaned_data["face"] or self.initial["face"])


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


def free_face(players: list[Player]) -> str:
    taken = {player.face for player in players if player.name}
    return next(sign for sign in DIGITS if sign not in taken)
