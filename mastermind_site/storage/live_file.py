"""The SQLite file that the site runs on, and the log (`-wal`) that lies beside it while in use."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from mastermind_site.storage import data_folder

_WITH_A_LOG = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
_WITHOUT_A_LOG = "PRAGMA synchronous=EXTRA"  # what FULL is with one
# On macOS only a full sync reaches the disk.
_ALWAYS = "PRAGMA fullfsync=ON; PRAGMA secure_delete=ON"


class InUse(Exception):
    """Another process has the database open."""


def prepare(path: Path) -> dict[str, Any]:
    """Make the file safe to open, before anything has. Returns Django's `OPTIONS` for it."""
    try:
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives the log the same mode.
        _set_aside_another_files_log(path)
        has_room = data_folder.has_room(path.parent)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the database {path}: {error.strerror}") from error
    if not has_room:
        _do_without_the_log(path)
    return {
        # A transaction takes the write lock as it begins, so moves queue instead of failing.
        "transaction_mode": "IMMEDIATE",
        # Well under the 10 seconds that a page waits, so that it hears why a move was not saved.
        "timeout": 5,
        "init_command": f"{_WITH_A_LOG if has_room else _WITHOUT_A_LOG}; {_ALWAYS}",
    }


def put_away(path: Path) -> None:
    """Leave one file that holds everything, and no trace of what has been deleted."""
    with closing(sqlite3.connect(path, timeout=5, isolation_level=None)) as database:
        database.executescript(_ALWAYS)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        # `secure_delete` misses the copies that a row leaves when it moves between pages.
        with suppress(sqlite3.OperationalError):  # It needs room for a second copy.
            database.execute("VACUUM")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    with suppress(InUse):  # by a backup, for one. The log is empty.
        end_the_log(path)


def end_the_log(path: Path) -> None:
    """Move all that it holds into the file. A file too damaged for that is left as it is."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.execute("PRAGMA journal_mode=DELETE").fetchall()
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse from error


def _set_aside_another_files_log(path: Path) -> None:
    """After a crash, a backup may be put in the file's place. SQLite would replay the log over it.

    Backups and files that were put away say in their header that they have no log.
    """
    log = Path(f"{path}-wal")
    with suppress(FileNotFoundError):
        # In this order, because SQLite changes the header before it starts a log.
        if log.stat().st_size and _says_it_has_no_log(path):
            log.rename(path.with_name(f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3-wal"))
            Path(f"{path}-shm").unlink()


def _says_it_has_no_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\1\1"


def _do_without_the_log(path: Path) -> None:
    """Even to read with a log, SQLite has to write an index of it. These steps need no room."""
    # If another process has the file open, this fails, and the index is there already.
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as database:
        database.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=OFF")
