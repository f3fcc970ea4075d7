"""Copying and checking SQLite databases, for `backup` and `restore`."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader


def live_database() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This is for SQLite. For PostgreSQL, see pg_dump in docs/hosting.md.")
    return Path(connection.settings_dict["NAME"])


def copy_into(source: Path, target: Path) -> None:
    """Through SQLite, so that the copy is of one moment even while a server uses either file."""
    with closing(_open(source)) as original, closing(sqlite3.connect(target, timeout=20)) as copy:
        original.backup(copy)


def save_copy(source: Path, target: Path) -> None:
    """A file that stands alone, that only its owner can read, and that is whole or not there."""
    descriptor, draft = tempfile.mkstemp(dir=target.parent, suffix=".part")
    os.close(descriptor)
    try:
        copy_into(source, Path(draft))
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def fault_in(path: Path) -> str | None:
    """Why this version of the site cannot use the file, if it cannot."""
    if not path.is_file():
        return "there is no such file"
    try:
        with closing(_open(path)) as database:
            if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return "it is damaged"
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    except sqlite3.Error as error:
        return f"it is damaged, or not a Mastermind database ({error})"
    if ("games", "0001_initial") not in applied:
        return "it is not a Mastermind database"
    loader = MigrationLoader(None)
    if not applied <= loader.graph.nodes.keys():
        return "it is from a newer version of Mastermind"
    models = loader.project_state(sorted(applied)).apps.get_models()
    if not {model._meta.db_table for model in models} <= tables:
        return "it is damaged: a table is missing"
    return None


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=20)
