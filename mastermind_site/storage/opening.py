"""What a server does with the data folder before it serves, and after."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.management.base import OutputWrapper
from django.db import DatabaseError, connection

from mastermind_site.serving import static_files
from mastermind_site.storage import backups, housekeeping, live_file, locks, sqlite_files, upgrades


@contextmanager
def open_site(output: OutputWrapper) -> Iterator[None]:
    try:
        with locks.turn(output):
            _make_the_database_ready(output)
            if not static_files.are_collected():
                output.write("Collecting the static files ...")
                static_files.collect()
            serving = locks.take_a_servers_lock()
    except OSError as error:
        raise CommandError(f"Cannot use the data folder {settings.DATA_DIR}: {error}") from error
    try:
        yield
    finally:
        with locks.turn(output):
            serving.release()
            if connection.vendor == "sqlite" and not locks.is_served():
                _put_the_database_away()


def _make_the_database_ready(output: OutputWrapper) -> None:
    try:
        BaseCommand().check()
        upgrades.upgrade(output)
        housekeeping.at_start()
        backups.keep_todays()
    except DatabaseError as error:
        where = "DATABASE_URL" if os.environ.get("DATABASE_URL") else settings.DATA_DIR
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database in {where}: {reason}") from error
    finally:
        # The workers are forked from this process, and must not share its connection.
        connection.close()


def _put_the_database_away() -> None:
    database = sqlite_files.live_database()
    try:
        live_file.put_away(database)
    except sqlite3.Error as error:
        raise CommandError(
            f"Stopped, but could not write to {database} ({error}). "
            "Nothing is lost, so long as the files beside it stay with it."
        ) from error
