"""Starting a daily game or, without JavaScript, naming one's time zone."""

from datetime import date
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.board import wording
from games.forms.days import DayField
from games.middleware.localising import zone_named
from games.rules.presets import Type


class DailyForm(forms.Form):
    type = forms.TypedChoiceField(
        label=_("Type"), choices=wording.TYPES, coerce=Type, required=False
    )
    day = DayField(label=_("Day"), required=False)
    zone = forms.CharField(label=_("Time zone"), required=False)

    def clean_zone(self) -> ZoneInfo | None:
        name = self.cleaned_data["zone"]
        zone = zone_named(name)
        if name and zone is None:
            raise forms.ValidationError(
                _("That time zone is not known here. Give one such as Europe/Rome, or UTC.")
            )
        return zone

    def today(self) -> date:
        return timezone.localdate(timezone=self.cleaned_data["zone"])
