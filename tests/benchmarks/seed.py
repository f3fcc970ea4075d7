"""Fills an empty, migrated database with games: `python -m tests.benchmarks.seed GAMES`.

Each player has 20 games of five rows, and a record for each of two boards. Every other player has
an account and a place on a leaderboard. The first, "player1", is an admin with a password.
"""

import random
import sys
import uuid
from datetime import UTC, datetime, timedelta
from itertools import islice

import django

django.setup()

from django.core.management.color import no_style
from django.db import connection, transaction

from games.models import Game, Guess, Hint, Player
from mastermind_site.accounts.models import User
from records.models import LeaderboardEntry, Record
from tests.support.games import PASSWORD, SOLO

GAMES_EACH = 20
ROWS = {"1122": "bw..", "1344": "b.wb", "2156": "w..w", "1243": "wbbw", "1234": "bbbb"}
BOARDS = ("4x6x10", "4x6x12")
START = datetime(2024, 1, 1, tzinfo=UTC)


def insert(model, names, rows, /, **same):
    """`same` is what all rows share; other columns get their default. Much quicker than the ORM."""
    prototype = model(**same)
    others = [field for field in model._meta.fields if field.column not in names]
    shared = tuple(f.get_db_prep_save(getattr(prototype, f.attname), connection) for f in others)
    columns = ", ".join(f'"{name}"' for name in [*names, *(field.column for field in others)])
    table, rows = f"{model._meta.db_table} ({columns})", (row + shared for row in rows)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        marks = ", ".join(["%s"] * len(model._meta.fields))
        while batch := list(islice(rows, 50_000)):
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", batch)


def when(game):
    return f"{START + timedelta(minutes=game):%Y-%m-%d %H:%M:%S}"


@transaction.atomic
def seed(games):
    draw, players = random.Random(1), games // GAMES_EACH
    ids = [uuid.UUID(int=draw.getrandbits(128)).hex for _game in range(games)]
    users = range(1, players + 1, 2)
    insert(User, ["id", "username", "name_key"], ((n, f"player{n}", f"player{n}") for n in users))
    insert(
        Player,
        ["id", "user_id", "token_hash", "on_leaderboards"],
        (
            (n, *((n, None) if n % 2 else (None, f"{n:064}")), n % 50 != 49)
            for n in range(1, players + 1)
        ),
    )
    # The players take turns, so that one player's games lie far apart, as on a real site.
    insert(
        Game,
        ["id", "player_id", "rules_key", "is_current", "started_at", "ended_at"],
        (
            (pk, n % players + 1, BOARDS[n // players % 2], n >= games - players, when(n), when(n))
            for n, pk in enumerate(ids)
        ),
        **{"secret": "1234", "phase": "over", "outcome": "won", "rows_used": len(ROWS)},
        **{"shield_open": True, "draft_pegs": "....", "draft_locked": "...."},
        kind_name=SOLO.name,
    )
    # The admin's lists have to leave out the rows of these.
    tenth = START + timedelta(minutes=10 * players)
    tries = Game.objects.filter(started_at__range=(tenth, tenth + timedelta(minutes=players - 1)))
    tries.exclude(player=1).update(kind_name="challenge")
    seed_rows(ids)
    insert(
        Record,
        ["id", "player_id", "rules_key", "game_id", "set_at"],
        (
            (n + 1, n % players + 1, BOARDS[n // players], ids[n], when(n))
            for n in range(2 * players)
        ),
        players=1,
        rows=len(ROWS),
    )
    standings = ((n, n, 5.5 if n == 1 else draw.randrange(80, 140) / 20) for n in users)
    insert(
        LeaderboardEntry, ["id", "player_id", "average"], standings, rules_key=BOARDS[0], games=20
    )

    admin = User.objects.get(pk=1)
    admin.is_staff = admin.is_superuser = True
    admin.set_password(PASSWORD)
    admin.save()
    for sql in connection.ops.sequence_reset_sql(
        no_style(), [User, Player, Guess, Record, LeaderboardEntry]
    ):
        connection.cursor().execute(sql)


def seed_rows(ids, first=1):
    def each_row():
        rows = ((pk, row, pegs) for pk in ids for row, pegs in enumerate(ROWS, start=1))
        return ((n, *row) for n, row in enumerate(rows, start=first))

    insert(Guess, ["id", "game_id", "row", "pegs"], each_row())
    hints = {pegs: (pins, pins.count("b"), pins.count("w")) for pegs, pins in ROWS.items()}
    insert(
        Hint, ["guess_id", "pins", "black", "white"], ((n, *hints[p]) for n, *_, p in each_row())
    )


def settle():
    """What the server would do by itself in time."""
    sql = "PRAGMA wal_checkpoint(TRUNCATE)" if connection.vendor == "sqlite" else "VACUUM ANALYZE"
    connection.cursor().execute(sql)


if __name__ == "__main__":
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size = -1000000")
    seed(int(sys.argv[1]))
    settle()
