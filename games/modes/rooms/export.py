"""A room's results as CSV: a line for each seat in each round that is over."""

from collections.abc import Iterator

from django.db.models import Prefetch
from django.utils import timezone

from games.modes.rooms.models import Room, Round, RoundEntry, TeamRound
from games.rules.race import End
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
    "team",
)


def csv_lines(room: Room) -> Iterator[str]:
    yield heading(COLUMNS)
    rounds = room.rounds.exclude(ended_at=None).select_related("codemaker", "team")
    entries = Prefetch("entries", RoundEntry.objects.select_related("seat").order_by("seat"))
    for played in rounds.order_by("match", "number").prefetch_related(entries):
        team: TeamRound | None = getattr(played, "team", None)
        of_the_round = {
            "match": played.match,
            "round": played.number,
            "date": timezone.localdate(played.starts_at),
            "team": team.result if team else "",
        }
        for own in _players_of(played, team):
            cells = of_the_round | own
            yield line([cells.get(column, "") for column in COLUMNS])


def _players_of(played: Round, team: TeamRound | None) -> Iterator[dict[str, object]]:
    if played.codemaker and played.codemakers_points is not None:
        name = as_text(played.codemaker.as_codemaker_of(played).name)
        yield {"name": name, "result": "codemaker", "points": played.codemakers_points}
    for entry in played.entries.all():
        seat = entry.seat.as_in(entry)
        seconds = round(played.milliseconds_until(entry.ended_at) / 1000)
        yield {
            "name": as_text(seat.name),
            "computer": seat.strength,
            "result": entry.end,
            "rows": entry.rows_shown,
            "seconds": "" if seat.strength else seconds,
            "points": entry.points,
            # A team's guesses are no one person's.
            "impossible_guesses": "" if seat.strength or team else entry.impossible_guesses,
            "head_start": entry.head_start_rows,
        }
    if team:
        yield {
            "name": "Computer",
            "computer": team.rivals_strength,
            "result": End.SOLVED if team.rivals_rows else End.OUT_OF_ROWS,
            "rows": team.rivals_rows or played.rules.rows,
            "points": 0,
            "head_start": 0,
        }
