"""A whole site of its own, on SQLite or PostgreSQL, that can also be asked in SQL."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

import psycopg

from tests.support.server import Server
from tests.support.wire import Wire


@cache
def _after_a_first_start():
    folder = tempfile.TemporaryDirectory(prefix="mastermind-first-start-")
    with Server(folder.name) as server:
        assert Wire(server).get("/healthz").status == 200
    return folder


def prepared(folder, *, with_database=True):
    """Spares a server most of its first start: it finds the static files, and an empty database."""
    first = Path(_after_a_first_start().name)
    shutil.copytree(first / "static", folder / "static", dirs_exist_ok=True)
    if with_database and not (folder / "db.sqlite3").exists():
        shutil.copy(first / "db.sqlite3", folder)
    return folder


class Site(Server):
    """It believes X-Forwarded-For, so that each simulated player can have an address."""

    def __init__(self, *flags, database_url="", **variables):
        self.temporary = tempfile.TemporaryDirectory(prefix="mastermind-site-")
        self.folder, self.database_url = Path(self.temporary.name), database_url
        variables |= {"DATABASE_URL": database_url, "MASTERMIND_PROXY_COUNT": "1"}
        super().__init__(self.folder, *flags, **variables)

    def __enter__(self):
        if self.command == Server.command:  # A benchmark may serve another version.
            prepared(self.folder, with_database=not self.database_url)
        return super().__enter__()

    def __exit__(self, *exception):
        super().__exit__(*exception)
        self.temporary.cleanup()

    def query(self, sql):
        if self.database_url:
            database = psycopg.connect(self.database_url, autocommit=True)
        else:
            database = sqlite3.connect(self.folder / "db.sqlite3", timeout=20, isolation_level=None)
        with closing(database):
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []
