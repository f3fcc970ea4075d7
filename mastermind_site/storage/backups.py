"""At home, a backup for each of the last days on which the site ran. And when any was last made."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from mastermind_site.storage import sqlite_files

DAYS_KEPT = 7
LOOK_EVERY_SECONDS = 600
LONGEST_COPY_SECONDS = 3600

logger = logging.getLogger(__name__)


def daily_folder() -> Path | None:
    """None where `serve` makes no backups."""
    is_made = connection.vendor == "sqlite" and not settings.SITE_URL
    return settings.DATA_DIR / "backups" if is_made else None


def keep_todays() -> None:
    """A backup that cannot be made stops no game, and pushes no older one out."""
    if (folder := daily_folder()) is None:
        return
    todays = folder / f"daily-{time.strftime('%Y-%m-%d')}.sqlite3"  # by the computer's own day
    try:
        if not todays.exists():
            folder.mkdir(mode=0o700, exist_ok=True)
            _save(todays)
            _delete_older_ones(folder, todays)
    except (OSError, sqlite3.Error) as error:
        logger.warning("Today's backup could not be made: %s", error)


def keep_one_each_day() -> None:
    """For a site that is left running."""
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        keep_todays()


def note_one_made() -> None:
    with suppress(OSError):
        _stamp().touch(mode=0o600)


def last_made_at() -> datetime | None:
    return datetime.fromtimestamp(_stamp().stat().st_mtime, UTC) if _stamp().exists() else None


def _save(target: Path) -> None:
    database = sqlite_files.live_database()
    if shutil.disk_usage(target.parent).free < 2 * database.stat().st_size:
        raise OSError("the disk is nearly full")
    with closing(sqlite_files.open_to_read(database)) as live:
        if live.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")
    sqlite_files.save_copy(database, target)
    note_one_made()


def _delete_older_ones(folder: Path, todays: Path) -> None:
    others = sorted(set(folder.glob("daily-*.sqlite3")) - {todays})
    cut_short = [
        part
        for part in folder.glob("daily-*.part*")
        if part.stat().st_mtime < time.time() - LONGEST_COPY_SECONDS
    ]
    for file in [*others[: 1 - DAYS_KEPT], *cut_short]:
        file.unlink(missing_ok=True)


def _stamp() -> Path:
    return Path(settings.DATA_DIR) / "last-backup"
