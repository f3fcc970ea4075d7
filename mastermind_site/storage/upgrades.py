"""Bringing the database up to date. On SQLite that is all or nothing, and a copy is kept."""

import filecmp
import sqlite3
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from mastermind_site.storage import locks, sqlite_files

COPIES_KEPT = 3


def upgrade(output: OutputWrapper) -> None:
    """The caller has the data folder's turn."""
    try:
        if connection.vendor == "postgresql":
            # Its servers have folders of their own. Closing the connection lets go of the lock.
            connection.cursor().execute("SELECT pg_advisory_lock(hashtext('mastermind migrate'))")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _migrate(output)
    finally:
        connection.close()


def _migrate(output: OutputWrapper) -> None:
    if connection.vendor == "sqlite" and locks.is_served():
        raise CommandError(
            "The database needs upgrading, and an older Mastermind is serving it. Stop that first."
        )
    output.write("Bringing the database up to date ...")
    output.flush()
    if connection.vendor == "sqlite":
        # Django may note a migration only after committing it, and a crash between the two would
        # stop every later start. SQLite's checks cannot be turned off inside the transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            call_command("migrate", interactive=False, verbosity=0, stdout=output)
    else:
        call_command("migrate", interactive=False, verbosity=0, stdout=output)


def keep_a_copy(*, plan: list[Any], stdout: Any = sys.stdout, **signal: Any) -> None:
    """Receives `pre_migrate`, so that Django's own `migrate` keeps one too."""
    if not (plan and connection.vendor == "sqlite"):
        return
    if not MigrationRecorder(connection).applied_migrations():
        return
    database = sqlite_files.live_database()
    copy = database.with_name(f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for cut_short in database.parent.glob("before-upgrade-*.part*"):
        cut_short.unlink()
    try:
        sqlite_files.save_copy(database, copy)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Cannot copy the database before upgrading it: {error}. Nothing was changed."
        ) from error
    _delete_older_copies(copy)
    stdout.write(f"The database as it was is kept as {copy}\n")
    stdout.flush()


def _delete_older_copies(newest: Path) -> None:
    """One that is just the same goes first, so that tries at one upgrade push no other out."""
    older = sorted(set(newest.parent.glob("before-upgrade-*.sqlite3")) - {newest})
    different = [copy for copy in older if not filecmp.cmp(copy, newest, shallow=False)]
    for copy in set(older) - set(different[1 - COPIES_KEPT :]):
        copy.unlink()
