"""SQLite has no statistics to go by, and may pick an index that walks everybody's games."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import pages

GROWING = "games_game|games_guess|games_hint|games_player|records_record"
# By a table's name alone, or by a column that a large part of its rows share.
SHARED = "rules_key|outcome|kind_name"
WALKS = re.compile(rf"SCAN ({GROWING})\b(?!.*unlisted)|SEARCH ({GROWING}) .*\(({SHARED})=")


def plan_of(sql):
    with connection.cursor() as cursor:
        return [step[-1] for step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]


def test_no_page_or_move_of_a_player_walks_a_table_that_grows_with_the_site(guest, ann):
    with CaptureQueriesContext(connection) as made:
        for page in pages.FOR_EVERYONE:  # as a newcomer, who is not stored yet
            guest.get(page).getvalue()
        guest.deal()
        guest.sign_in()
        for page in [*pages.fill(ann), *pages.FOR_EVERYONE, "/accounts/data/"]:
            guest.get(page).getvalue()
        guest.game = guest.game_on_board
        guest.place("1.....", stamp=1)
        for move in ("delete-record", "give-up", "next"):
            guest.move(move)
    reads = {query["sql"] for query in made if re.match("SELECT|UPDATE|DELETE", query["sql"])}
    assert len(reads) > 100
    assert WALKS.match(plan_of("SELECT * FROM games_game WHERE helped")[0])
    assert [(step, sql[-300:]) for sql in reads for step in plan_of(sql) if WALKS.match(step)] == []
