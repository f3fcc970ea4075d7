from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.names import NameField


class FriendForm(forms.Form):
    name = NameField(label=_("Your name (optional)"))
    name.widget.attrs["autocomplete"] = "nickname"


class PollForm(forms.Form):
    """What the sender's page last showed, and when."""

    progress = forms.CharField(required=False)
    shown_at = forms.IntegerField(min_value=0, max_value=2**53)
    # `live_boards.checksum`. A page that sends none is given all the friends.
    friends = forms.CharField(required=False)
