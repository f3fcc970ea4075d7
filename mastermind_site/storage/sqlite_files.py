"""Copying and checking SQLite databases, for backups and upgrades."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from mastermind_site.storage import data_folder


def live_database() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This is for SQLite. For PostgreSQL, see pg_dump in docs/hosting.md.")
    return Path(connection.settings_dict["NAME"])


def copy_into(source: Path, target: Path) -> None:
    """Through SQLite, so that the copy is of one moment even while a server uses either file."""
    with (
        closing(open_to_read(source)) as original,
        closing(sqlite3.connect(target, timeout=20)) as copy,
    ):
        original.backup(copy)


def save_copy(source: Path, target: Path) -> None:
    """A file that stands alone, that only its owner can read, and that is whole or not there."""
    with data_folder.written_whole(target) as draft:
        copy_into(source, draft)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def fault_in(path: Path) -> str | None:
    """Why this version of the site cannot use the file, if it cannot."""
    if not (path.is_file() and path.stat().st_size):
        return "there is no such file, or it is empty"
    try:
        with closing(open_to_read(path)) as database:
            database.execute("BEGIN")  # so that all is read of one moment
            return _fault_in(database)
    except sqlite3.Error as error:
        return f"it is damaged, or not a Mastermind database ({error})"


def _fault_in(database: sqlite3.Connection) -> str | None:
    if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        return "it is damaged"
    applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if ("games", "0001_initial") not in applied:
        return "it is not a Mastermind database"
    loader = MigrationLoader(None)
    if not applied <= loader.graph.nodes.keys():
        return "it is from a newer version of Mastermind"
    for model in loader.project_state(sorted(applied)).apps.get_models(include_auto_created=True):
        for part in _missing_parts(database, model):
            return f"it is damaged: {part} is missing"
    return None


def _missing_parts(database: sqlite3.Connection, model: type[models.Model]) -> Iterator[str]:
    table = model._meta.db_table

    def ask(query: str) -> list[str]:
        return [value for (value,) in database.execute(query, [table])]

    columns = ask("SELECT name FROM pragma_table_info(?)")
    indexed = ask(
        "SELECT part.name FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS part"
        " WHERE part.seqno = 0"
    )
    definitions = " ".join(ask("SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql NOTNULL"))
    if not columns:
        yield f"the table {table}"
    for field in model._meta.local_fields:
        _attribute, column = field.get_attname_column()
        _name, _path, _arguments, options = field.deconstruct()
        needs_index = field.unique or options.get("db_index", field.is_relation)
        if column not in columns:
            yield f"the column {table}.{column}"
        elif needs_index and not field.primary_key and column not in indexed:
            yield f"the index of {table}.{column}"
    for named in (*model._meta.indexes, *model._meta.constraints):
        if f'"{named.name}"' not in definitions:
            yield f"the index or constraint {named.name}"


def open_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=20)
