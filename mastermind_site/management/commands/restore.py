import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from games.models import PlayerLink
from mastermind_site.storage import live_file, locks, sqlite_files, upgrades


class Command(BaseCommand):
    help = "Checks a backup and puts it in the place of the SQLite database, which is kept."
    requires_system_checks = []  # some open the database, which may be why it is being restored

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database = sqlite_files.live_database()
        if fault := sqlite_files.fault_in(file):
            raise CommandError(f"Cannot restore {file}: {fault}. Nothing was changed.")
        if file.samefile(database):
            raise CommandError("That is the site's own database. Nothing was changed.")
        try:
            with locks.sole_use(self.stdout):
                live_file.end_the_log(database)
                if database.stat().st_size:
                    self.stdout.write(f"What it replaces is kept as {_keep(database)}")
                sqlite_files.copy_into(file, database)
                upgrades.upgrade(self.stdout)
                PlayerLink.objects.all().delete()  # They may have been used since the backup.
                connection.close()
                live_file.put_away(database)
        except live_file.InUse as error:
            raise CommandError(
                "The site is running. Stop it, and restore again. Nothing was changed."
            ) from error
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore {file}: {error}") from error
        self.stdout.write(f"Restored {file}")


def _keep(database: Path) -> Path:
    kept = database.with_name(f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    if sqlite_files.fault_in(database) is None:
        sqlite_files.save_copy(database, kept)
        return kept
    # SQLite cannot be trusted to read it, so its files are moved away as they are.
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    database.touch(mode=0o600)
    return kept
