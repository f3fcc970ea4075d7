"""Records as CSV, written a row at a time so that a large export takes no more memory."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.admin.search import name_in_english
from games.rules.presets import PRESETS
from games.views.spreadsheets import as_text, heading, line
from records.models import Record

# For programs to read, so neither these nor the values are translated.
COLUMNS = (
    *("player", "codebreaker", "type", "level", "repeats", "extra_colour", "empty"),
    *("players", "rows", "set_at", "game"),
    *("board_pegs", "board_colours", "board_rows", "aligned", "strict"),
)


def csv_lines(records: QuerySet[Record]) -> Iterator[str]:
    yield heading(COLUMNS)
    for record in records.select_related("player__user").iterator():
        rules = record.rules
        preset = PRESETS.get(rules)
        yield line(
            [
                as_text(name_in_english(record.player)),
                as_text(record.codebreaker),
                *((preset.type, preset.level) if preset else ("custom", "")),
                *_yes_or_no(rules.repeats, bool(preset and preset.extra_colour), rules.empty),
                record.players,
                record.rows,
                record.set_at.isoformat(timespec="seconds"),
                record.game_id,
                *(rules.pegs, rules.colours, rules.rows),
                *_yes_or_no(rules.aligned, rules.strict),
            ]
        )


def _yes_or_no(*options: bool) -> list[str]:
    return ["yes" if option else "no" for option in options]
