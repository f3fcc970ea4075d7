"""Names that players type in, and that others then read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from unicodedata import bidirectional, category

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import NAME_LENGTH

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class NameField(forms.CharField):
    def __init__(self, *, label: StrOrPromise, default: StrOrPromise = "") -> None:
        widget = forms.TextInput({"placeholder": default, "autocomplete": "off", "dir": "auto"})
        super().__init__(label=label, max_length=NAME_LENGTH, required=False, widget=widget)
        self.default = default

    def clean(self, value: Any) -> str:
        name = " ".join(super().clean(value).split())
        # Control characters and changes of direction would spill into the text around the name.
        if any(category(sign) == "Cc" or bidirectional(sign) in DIRECTION_MARKS for sign in name):
            raise forms.ValidationError(_("A name cannot hold control characters."))
        return name or str(self.default)
