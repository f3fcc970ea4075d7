"""A room's results as CSV: a line for each seat in each round that is over, but a team's."""

from collections.abc import Iterator

from django.db.models import Prefetch
from django.utils import timezone

from games.modes.rooms.models import Room, RoundEntry
from games.views.spreadsheets import as_text, heading, line

# For programs to read, so neither these nor the values are translated.
COLUMNS = (
    "match",
    "round",
    "name",
    "computer",
    "result",
    "rows",
    "seconds",
    "points",
    "impossible_guesses",
    "date",
    "head_start",
)


def csv_lines(room: Room) -> Iterator[str]:
    yield heading(COLUMNS)
    rounds = room.rounds.filter(team=None).exclude(ended_at=None).select_related("codemaker")
    entries = Prefetch("entries", RoundEntry.objects.select_related("seat").order_by("seat"))
    for played in rounds.order_by("match", "number").prefetch_related(entries):
        which = played.match, played.number
        date = timezone.localdate(played.starts_at)
        if played.codemaker and played.codemakers_points is not None:
            name = as_text(played.codemaker.as_codemaker_of(played).name)
            points = played.codemakers_points
            yield line([*which, name, "", "codemaker", "", "", points, "", date, ""])
        for entry in played.entries.all():
            seat = entry.seat.as_in(entry)
            used = round(played.milliseconds_until(entry.ended_at) / 1000)
            result = entry.end, entry.rows_shown, "" if seat.strength else used, entry.points
            impossible = "" if seat.strength else entry.impossible_guesses
            who = as_text(seat.name), seat.strength
            yield line([*which, *who, *result, impossible, date, entry.head_start_rows])
