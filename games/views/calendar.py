"""A month of whatever the modes have once a day, and one of its days in full."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.dates import WEEKDAYS, WEEKDAYS_ABBR
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import days, registry
from games.days import FIRST_DAY, ONE_DAY, DayResult
from games.forms.days import DayField
from games.middleware.visitors import PlayerRequest
from games.mode import CalendarPart
from games.views.access import NotFound

RESULTS = {
    DayResult.SOLVED: _("Solved in time"),
    DayResult.SOLVED_LATE: _("Solved late"),
    DayResult.UNFINISHED: _("Unfinished"),
    DayResult.NOT_SOLVED: _("Not solved"),
}


class Mark(NamedTuple):
    part: CalendarPart
    result: DayResult | None

    @property
    def in_words(self) -> str:
        return f"{self.part.name}: {RESULTS[self.result]}" if self.result else ""


class Cell(NamedTuple):
    day: date
    marks: list[Mark]  # none for a day that is still to come


@require_safe
@never_cache
def calendar(request: PlayerRequest) -> HttpResponse:
    player, today, chosen = request.visitor.player, timezone.localdate(), day_asked_for(request)
    layout = Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)  # Django counts from Sunday.
    weeks = layout.monthdatescalendar(chosen.year, chosen.month)
    month = [day for week in weeks for day in week if day.month == chosen.month]
    parts = [part for mode in registry.modes if (part := mode.on_calendar(player, month, chosen))]

    def cell(day: date) -> Cell:
        marks = [Mark(part, part.results.get(day)) for part in parts]
        # Someone who has flown west may have played tomorrow.
        return Cell(day, marks if day <= today or any(mark.result for mark in marks) else [])

    before, after = month[0] - ONE_DAY, month[-1] + ONE_DAY
    context = {
        "today": today,
        "chosen": chosen,
        "weekdays": [(WEEKDAYS[one], WEEKDAYS_ABBR[one]) for one in layout.iterweekdays()],
        "weeks": [[cell(day) if day in month else None for day in week] for week in weeks],
        "before": before if before >= FIRST_DAY else None,
        "after": after if after <= today else None,
        "parts": parts,
        "legend": RESULTS,
        "why_closed": days.why_closed(chosen, today=today),
        "is_late": days.has_ended_everywhere(chosen),
    }
    return render(request, "games/calendar.html", context)


def day_asked_for(request: PlayerRequest) -> date:
    """Today, unless the address has a `day`."""
    try:
        day: date | None = DayField(required=False).clean(request.GET.get("day"))
    except forms.ValidationError as error:
        raise NotFound(error.messages[0]) from error
    return day or timezone.localdate()
