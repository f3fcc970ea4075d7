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

    progress = forms.CharField(required=False)
    # `live_boards.checksum`. A page that sends none is given all the friends.
    friends = forms.CharField(required=False)
