"""How much is played, for the admin's front page."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django import template
from django.db.models import Count
from django.utils import timezone

from games.models import Game

register = template.Library()

DAYS = 14


class Day(NamedTuple):
    day: date
    players: int
    games: int


@register.simple_tag
def recent_days() -> list[Day]:
    """Today first. Each is a query of its own, so that it reads only that day's games."""
    today = timezone.localdate()
    return [_day(today - timedelta(days=ago)) for ago in range(DAYS)]


def _day(day: date) -> Day:
    start, end = (
        timezone.make_aware(datetime.combine(one, time())) for one in (day, day + timedelta(days=1))
    )
    played = Game.objects.filter(started_at__gte=start, started_at__lt=end, rows_used__gt=0)
    games = played.of_kinds(lambda kind: kind.is_in_history)
    return Day(day, **games.aggregate(players=Count("player", distinct=True), games=Count("pk")))
