import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from mastermind_site.storage import backups, sqlite_files


class Command(BaseCommand):
    help = "Writes a consistent copy of the SQLite database, also while the site is running."
    requires_system_checks = []  # some open the database, which is first checked here

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database = sqlite_files.live_database()
        # Otherwise a damaged database would take the place of the last good backup.
        if fault := sqlite_files.fault_in(database):
            raise CommandError(f"Cannot back up {database}: {fault}.")
        if file.exists() and file.samefile(database):
            raise CommandError("That is the site's own database. Choose another file.")
        if file.is_file() and file.stat().st_size and not sqlite_files.is_sqlite(file):
            raise CommandError(f"{file} is there already, and is no backup. Choose another file.")
        try:
            sqlite_files.save_copy(database, file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {file}: {error}") from error
        backups.note_one_made()
        self.stdout.write(f"Backed up to {file}")
