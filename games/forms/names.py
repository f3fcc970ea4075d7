"""Names that players type in, and that others then read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from unicodedata import bidirectional, category

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import NAME_LENGTH, names

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# What comes along with pasted text: soft hyphens, spaces of no width and hints of direction.
INVISIBLE_CHARACTERS = dict.fromkeys(map(ord, "\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff"))


class NameField(forms.CharField):
    def __init__(
        self, *, label: StrOrPromise, default: StrOrPromise = "", required: bool = False
    ) -> None:
        widget = forms.TextInput({"placeholder": default, "autocomplete": "off", "dir": "auto"})
        super().__init__(label=label, required=required, widget=widget)
        self.error_messages["required"] = _("Type a name.")
        self.default = default

    def clean(self, value: Any) -> str:
        name = " ".join((value or "").translate(INVISIBLE_CHARACTERS).split())
        name = super().clean(name if names.key(name) else "")
        # Control characters and changes of direction would spill into the text around the name.
        if any(category(sign) == "Cc" or bidirectional(sign) in DIRECTION_MARKS for sign in name):
            raise forms.ValidationError(_("A name cannot hold control characters."))
        # Not as `max_length`, with which a browser would cut a pasted name short and say nothing.
        if len(name) > NAME_LENGTH:
            text = _("A name has at most %(most)d characters.") % {"most": NAME_LENGTH}
            raise forms.ValidationError(text)
        return name or str(self.default)
