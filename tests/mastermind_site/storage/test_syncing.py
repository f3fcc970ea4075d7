import pytest
from django.db import connection

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.sqlite_only,  # PostgreSQL syncs every commit.
]
NORMAL, FULL = 1, 2  # With a log, only FULL syncs at each commit.


def syncing_of(act):
    """How SQLite was set for each write that this made."""
    seen = set()

    def note(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            seen.update(connection.connection.execute("PRAGMA synchronous").fetchone())
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        act()
    return seen


def test_all_waits_for_the_disk_but_the_pegs_of_an_unconfirmed_row(guest):
    guest.deal()
    row = {"row": 1, "pinned": "...."}

    def move(name, **fields):
        return syncing_of(lambda: guest.post(f"/games/{guest.game.pk}/{name}/", row | fields))

    move("place", pegs="5...", stamp=1)
    assert move("place", pegs="55..", stamp=2) == {NORMAL}
    assert move("confirm", pegs="5566") == {FULL}
    assert syncing_of(lambda: guest.sign_up("bob")) == {FULL}


def test_it_asks_for_the_kind_of_sync_that_reaches_the_disk_on_macos():
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
