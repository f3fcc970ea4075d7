"""A whole site of its own, on SQLite or PostgreSQL, that can also be asked in SQL."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg

from tests.support.server import Server

# Collecting the static files is much of a first start, so each site hands them on to the next.
_HANDED_ON = tempfile.TemporaryDirectory(prefix="mastermind-static-")


class Site(Server):
    """It believes X-Forwarded-For, so that each simulated player can have an address."""

    def __init__(self, *flags, database_url="", **variables):
        self.temporary = tempfile.TemporaryDirectory(prefix="mastermind-site-")
        self.folder, self.database_url = Path(self.temporary.name), database_url
        variables |= {"DATABASE_URL": database_url, "MASTERMIND_PROXY_COUNT": "1"}
        super().__init__(self.folder, *flags, **variables)

    def __enter__(self):
        collected = Path(_HANDED_ON.name) / "static"
        if collected.exists():
            shutil.copytree(collected, self.folder / "static")
        super().__enter__()
        if not collected.exists():
            shutil.copytree(self.folder / "static", collected)
        return self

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
