"""How the requests that wait for a room's news learn that it has changed."""

from collections.abc import Collection
from functools import partial

from django.db import connection, transaction

from games import news


def _versions_of(keys: Collection[str]) -> dict[str, str]:
    """In SQL, since building the query would cost more than running it, ten times a second."""
    places = ", ".join(["%s"] * len(keys))
    query = f"SELECT id, version FROM games_room WHERE id IN ({places})"
    with connection.cursor() as cursor:
        cursor.execute(query, [int(key) for key in keys])
        return {str(pk): str(version) for pk, version in cursor.fetchall()}


ROOMS = news.Source("room", _versions_of, seconds_between_looks=0.1)


def tell_of_a_change() -> None:
    transaction.on_commit(partial(news.changed.send, ROOMS))
