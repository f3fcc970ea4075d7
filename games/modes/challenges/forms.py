from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.names import NameField


class FriendForm(forms.Form):
    name = NameField(label=_("Your name (optional)"))
    name.widget.attrs["autocomplete"] = "nickname"


class SenderForm(forms.Form):
    name = NameField(label=_("Your name, for the invitation"), required=True)


class LinkForm(forms.Form):
    is_withdrawn = forms.BooleanField(required=False)


class RemovalForm(forms.Form):
    friend = forms.UUIDField()  # the id of their try


class PollForm(forms.Form):
    """What the sender's page last showed."""

    seen = forms.CharField()

    def shown(self) -> tuple[str, list[str]]:
        """The checksum of its friends, and their marks."""
        checksum, *marks = self.cleaned_data["seen"].split()
        return checksum, marks
