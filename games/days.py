"""The days of whatever comes once a day: when each can be played, and how it went."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from datetime import timezone as fixed_zone
from enum import StrEnum

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.translation import gettext as _

ONE_DAY = timedelta(days=1)
FIRST_DAY = date(2020, 1, 1)  # of the calendar. A day gets its secrets when it is first played.
FURTHEST_EAST, FURTHEST_WEST = fixed_zone(timedelta(hours=14)), fixed_zone(timedelta(hours=-12))


class DayResult(StrEnum):
    """The best comes first."""

    SOLVED = "solved"
    SOLVED_LATE = "solved-late"
    UNFINISHED = "unfinished"
    NOT_SOLVED = "not-solved"

    @classmethod
    def of(cls, *, is_over: bool, is_solved: bool, is_late: bool) -> "DayResult":
        if is_solved:
            return cls.SOLVED_LATE if is_late else cls.SOLVED
        return cls.NOT_SOLVED if is_over else cls.UNFINISHED


def start_of(day: date, zone: tzinfo) -> datetime:
    """In UTC, so that a difference is right across a change of the clocks."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


def end_everywhere(day: date) -> datetime:
    return start_of(day + ONE_DAY, FURTHEST_WEST)


def has_ended_everywhere(day: date) -> bool:
    return timezone.now() >= end_everywhere(day)


def newest_day() -> date:
    """The latest date that it is anywhere."""
    return timezone.localdate(timezone=FURTHEST_EAST)


def why_closed(day: date, *, today: date) -> str:
    """Nothing, if a player whose date is `today` can start on that day's secrets."""
    if day == today or has_ended_everywhere(day):
        return ""
    if day > today:
        return _("That day has not begun here yet.")
    opens = timezone.localtime(end_everywhere(day))
    text = _("That day has not ended everywhere. You can play it late from %(time)s on %(date)s.")
    return text % {
        "time": time_format(opens, "H:i"),
        "date": date_format(opens, "MONTH_DAY_FORMAT"),
    }


def on_the_calendar(day: date) -> str:
    return reverse("games:calendar", query={"day": day.isoformat()})
