from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.board import wording
from games.forms.names import NameField
from games.forms.rules import RulesForm
from games.models import Player
from games.modes.rooms import errors, seating
from games.modes.rooms.keys import read_key
from games.modes.rooms.models import Clock, Room, Strength, Way

LARGEST_NUMBER = 2**53


class KeyForm(forms.Form):
    key = forms.CharField(
        label=_("Room key"),
        max_length=500,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_key(self) -> str:
        key = read_key(self.cleaned_data["key"])
        if key is None:
            raise forms.ValidationError(_("A key is five letters with no vowels, such as KXRMT."))
        return key


class NameForm(forms.Form):
    def show_name_as_fixed(self) -> None:
        self.fields["name"].widget.attrs["readonly"] = True
        self.fields["name"].help_text = wording.reason(errors.NamedByHost())


class OpeningForm(forms.Form):
    name = NameField(label=_("Your name"))

    @classmethod
    def for_player(cls, player: Player) -> Self:
        return cls(initial={"name": seating.suggested_name(player)})


class RivalForm(forms.Form):
    """With no strength, a race keeps that of the last."""

    strength = forms.ChoiceField(label=_("Strength"), choices=Strength.choices, required=False)


class JoinForm(NameForm):
    name = NameField(label=_("Your name"))
    offered = forms.CharField(required=False, widget=forms.HiddenInput)


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER)


class OtherSeatForm(forms.Form):
    seat = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER)


class AnswerForm(forms.Form):
    """The host's, to claims. The button that was pressed gives one of these."""

    grant = forms.IntegerField(min_value=1, max_value=LARGEST_NUMBER, required=False)
    turn_down = forms.IntegerField(min_value=1, max_value=LARGEST_NUMBER, required=False)
    grant_all = forms.RegexField(r"^[0-9]{1,16}( [0-9]{1,16})*$", required=False)

    def clean_grant_all(self) -> set[int]:
        return set(map(int, self.cleaned_data["grant_all"].split()))


class RoomNameForm(forms.Form):
    room_name = NameField(label=_("The room’s name"))


class SeatForm(NameForm):
    name = NameField(label=_("Name"), required=True)
    has_aligned_hints = forms.BooleanField(
        label=_("Aligned hints"),
        help_text=_("Each pin sits by the peg that earned it."),
        required=False,
    )
    head_start_rows = forms.TypedChoiceField(
        label=_("Head start"),
        help_text=_("Scored rows to begin with, which cost nothing."),
        choices={0: pgettext_lazy("head start", "None"), 1: _("1 row"), 2: _("2 rows")},
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )
    has_no_clock = forms.BooleanField(
        label=_("No clock"),
        help_text=_("The round waits for this seat until you end it, and time parts no tie."),
        required=False,
    )
    strength = forms.ChoiceField(
        label=_("Strength"), choices=Strength.choices, required=False, widget=forms.RadioSelect
    )

    def clean_head_start_rows(self) -> int:
        return self.cleaned_data["head_start_rows"] or 0


class AdmissionForm(forms.Form):
    is_locked = forms.BooleanField(
        label=_("Lock the room"), help_text=_("Nobody else can join."), required=False
    )
    made_up_names_only = forms.BooleanField(
        label=_("Made-up names only"),
        help_text=_("Everyone else is given the name of an animal."),
        required=False,
    )


class EmojiSwitchForm(forms.Form):
    has_no_emoji = forms.BooleanField(
        label=_("No emoji"),
        help_text=_("Those who have finished cannot send emoji to the room."),
        required=False,
    )


class GameForm(RulesForm):
    way = forms.ChoiceField(label=_("Way to play"), choices=Way.choices, widget=forms.RadioSelect)
    rounds_wanted = forms.TypedChoiceField(
        label=_("Rounds"), choices={1: 1, 3: 3, 5: 5}, coerce=int, widget=forms.RadioSelect
    )
    games_for_two = forms.TypedChoiceField(
        label=_("Games, if you are two"),
        choices={2: 2, 4: 4, 6: 6},
        coerce=int,
        widget=forms.RadioSelect,
    )
    clock = forms.ChoiceField(label=_("Clock"), choices=Clock.choices, widget=forms.RadioSelect)
    host_chooses = forms.BooleanField(
        label=_("The host chooses every row"),
        help_text=_("For a class: the five most backed proposals are shown, with no faces."),
        required=False,
    )

    OWN = ("way", "rounds_wanted", "games_for_two", "clock", "host_chooses")

    @classmethod
    def choices_of(cls, room: Room) -> dict[str, Any]:
        return cls.choices_for(room.rules) | {name: getattr(room, name) for name in cls.OWN}

    def game(self) -> dict[str, Any]:
        return {"rules": self.rules(), **{name: self.cleaned_data[name] for name in self.OWN}}
