import re
from contextlib import contextmanager

from django.db import connection


@contextmanager
def unordered_rows(*, backwards):
    """PostgreSQL gives the rows of a query with no order as it likes. SQLite has to be asked to."""

    def turn(is_on):
        if connection.vendor == "sqlite":
            connection.connection.execute(f"PRAGMA reverse_unordered_selects = {is_on}")

    turn(backwards)
    try:
        yield
    finally:
        turn(False)


def anonymous(response, guest):
    """All of a response, less its ids and its tokens."""
    headers = {name: value for name, value in response.items() if name != "Expires"}
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    if "csrftoken" in cookies:
        cookies["csrftoken"] = "TOKEN"
    text = f"{response.status_code} {headers} {cookies} {response.text}"
    text = text.replace(str(guest.game.pk), "ID").replace(guest.token, "TOKEN")
    # On PostgreSQL the next player has a new id, even after a rollback.
    text = re.sub(r'(name="as_player" value="|as_player=|/players/)\d+', r"\1PLAYER", text)
    return re.sub(r'(name="(?:csrfmiddlewaretoken|showing)" value=")[\w-]+', r"\1TOKEN", text)
