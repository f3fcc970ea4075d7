from datetime import date

from django import forms
from django.utils.translation import gettext_lazy as _

from games import days


class DayField(forms.DateField):
    """A day of the calendar, as in 2026-03-26."""

    input_formats = ["%Y-%m-%d"]
    default_error_messages = {
        "invalid": _("The calendar has no such day. It runs from 2020 to today, as in 2026-03-26."),
    }

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not days.FIRST_DAY <= value <= days.newest_day():
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
