"""Gives a stored player years of play: `python -m tests.benchmarks.big_player PLAYER_ID`."""

import sys
import uuid
from datetime import date, timedelta

from tests.benchmarks.seed import ROWS, insert, seed_rows, settle, when  # sets Django up

# isort: split

from django.core.management.color import no_style
from django.db import connection, transaction

from games.models import Daily, Game, Guess

GAMES = 10_000
DAILIES = 3_650
RULES = "4x6x10"


@transaction.atomic
def fill(player_id):
    days = [date(2010, 1, 1) + timedelta(days) for days in range(DAILIES)]
    dailies = [Daily(day=day, rules_key=RULES, secret="1234") for day in days]
    Daily.objects.bulk_create(dailies, ignore_conflicts=True)
    daily_ids = Daily.objects.filter(day__lte=days[-1]).values_list("pk", flat=True)
    kinds = [("ordinary", None, False)] * GAMES + [("daily", pk, True) for pk in daily_ids]
    ids = [uuid.uuid4().hex for _kind in kinds]
    insert(
        Game,
        ["id", "kind", "daily_id", "in_hand", "started_at", "ended_at"],
        ((ids[n], *kind, when(n), when(n + 1)) for n, kind in enumerate(kinds)),
        **{"player_id": player_id, "rules_key": RULES, "secret": "1234", "rows_used": len(ROWS)},
        **{"phase": "over", "outcome": "won", "hand_pegs": "....", "hand_pinned": "...."},
    )
    seed_rows(ids, first=1 + max(Guess.objects.values_list("pk", flat=True), default=0))
    for sql in connection.ops.sequence_reset_sql(no_style(), [Guess]):
        connection.cursor().execute(sql)


fill(int(sys.argv[1]))
settle()
