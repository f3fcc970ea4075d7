"""When a computer player's rows appear. The caller holds the room's lock, and saves the room."""

from datetime import datetime
from itertools import accumulate
from random import SystemRandom

from games.modes.rooms.models import MILLISECOND, Room, Round, RoundEntry, Strength, read_turns
from games.rules import Rules
from games.rules.race import End

# For each peg of a row, as a person takes them. A first row needs no thought.
SECONDS_TO_PLACE = 1.5
SECONDS_TO_THINK: dict[str, float] = {
    Strength.CARELESS: 3.0,
    Strength.CAREFUL: 4.5,
    Strength.EXPERT: 2.5,
}
QUICKEST, SLOWEST = 0.5, 2.0  # of the usual time


def draw_times(rules: Rules, strength: str) -> str:
    """For every row of the board. They are drawn without its game, and so tell nothing of it."""
    later_row = SECONDS_TO_PLACE + SECONDS_TO_THINK[strength]
    usual = [SECONDS_TO_PLACE, *[later_row] * (rules.rows - 1)]
    spread = SystemRandom().triangular
    taken = (round(1000 * rules.pegs * each * spread(QUICKEST, SLOWEST, 0.8)) for each in usual)
    return " ".join(map(str, accumulate(taken)))


def show_rows(room: Room, played: Round, *, until: datetime | None) -> None:
    """Those whose time has come by then, or with None all. It notes when the next is due."""
    changed, coming = [], []
    for entry in played.entries.filter(end="").exclude(strength=""):
        count, times = len(entry.rows.split()), _times(entry, played)
        due = count if until is None else min(count, sum(time <= until for time in times))
        if due > entry.rows_shown:
            entry.rows_shown, entry.version = due, room.version
            changed.append(entry)
        if entry.rows_shown == count:
            is_solved = read_turns(entry.rows, played.rules)[-1].score.black == played.rules.pegs
            entry.end = End.SOLVED if is_solved else End.OUT_OF_ROWS
        else:
            coming += times[entry.rows_shown :]
    RoundEntry.objects.bulk_update(changed, ["rows_shown", "version", "end"])
    if (following := min(coming, default=None)) != played.next_computer_row_at:
        played.next_computer_row_at = following
        played.save(update_fields=["next_computer_row_at"])


def _times(entry: RoundEntry, played: Round) -> list[datetime]:
    start = played.starts_at
    return [start + int(time) * MILLISECOND for time in entry.row_times.split()] if start else []
