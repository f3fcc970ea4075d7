"""Gives a stored player years of play: `python -m tests.benchmarks.big_player PLAYER_ID [GAMES]`.

They are solo and daily games on mini 4 or, if a number is given, so many on the largest board.
"""

import sys
import uuid
from datetime import date, timedelta

from tests.benchmarks.seed import ROWS, insert, seed_rows, settle, when  # sets Django up

# isort: split

from django.core.management.color import no_style
from django.db import connection, transaction

from games.models import Game, Guess, Hint
from games.modes.daily.models import Daily
from games.rules import score, write_row
from tests.benchmarks.solver import LARGEST, seeded_codes
from tests.support.games import SOLO

GAMES = 10_000
DAILIES = 3_650
RULES = "4x6x10"
ROWS_ON_THE_LARGEST = 8


@transaction.atomic
def fill(player_id):
    days = [date(2010, 1, 1) + timedelta(days) for days in range(DAILIES)]
    dailies = [Daily(day=day, rules_key=RULES, secret="1234") for day in days]
    Daily.objects.bulk_create(dailies, ignore_conflicts=True)
    daily_ids = Daily.objects.filter(day__lte=days[-1]).values_list("pk", flat=True)
    kinds = [(SOLO.name, None)] * GAMES + [("daily", pk) for pk in daily_ids]
    ids = [uuid.uuid4().hex for _kind in kinds]
    insert(
        Game,
        ["id", "kind_name", "daily_id", "started_at", "ended_at"],
        ((ids[n], *kind, when(n), when(n + 1)) for n, kind in enumerate(kinds)),
        **{"player_id": player_id, "rules_key": RULES, "secret": "1234", "rows_used": len(ROWS)},
        **{"phase": "over", "outcome": "won", "draft_pegs": "....", "draft_locked": "...."},
    )
    seed_rows(ids, first=_next_guess_id())


@transaction.atomic
def fill_the_largest(player_id, count):
    """Each game has random guesses of its own, of which the last is the secret."""
    games = {
        uuid.uuid4().hex: seeded_codes(LARGEST, ROWS_ON_THE_LARGEST, seed) for seed in range(count)
    }
    insert(
        Game,
        ["id", "secret", "started_at", "ended_at"],
        ((pk, write_row(games[pk][-1]), when(n), when(n + 1)) for n, pk in enumerate(games)),
        **{"player_id": player_id, "rules_key": LARGEST.key, "rows_used": ROWS_ON_THE_LARGEST},
        **{"phase": "over", "outcome": "won", "is_current": False, "kind_name": SOLO.name},
        **{"draft_pegs": "......", "draft_locked": "......"},
    )
    guesses, hints, first = [], [], _next_guess_id()
    for pk, codes in games.items():
        for row, guess in enumerate(codes, start=1):
            guess_id, hint = first + len(guesses), score(codes[-1], guess)
            guesses.append((guess_id, pk, row, write_row(guess)))
            hints.append((guess_id, "".join(hint.pins(holes=LARGEST.pegs)), *hint))
    insert(Guess, ["id", "game_id", "row", "pegs"], guesses)
    insert(Hint, ["guess_id", "pins", "black", "white"], hints)


def _next_guess_id():
    return 1 + max(Guess.objects.values_list("pk", flat=True), default=0)


(fill_the_largest if sys.argv[2:] else fill)(*map(int, sys.argv[1:]))
for sql in connection.ops.sequence_reset_sql(no_style(), [Guess]):
    connection.cursor().execute(sql)
settle()
