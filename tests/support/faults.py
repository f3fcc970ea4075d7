"""A database that cannot be written, for as long as a `with` lasts."""

from contextlib import contextmanager

import psutil


@contextmanager
def full_disk(site):
    if site.database_url:
        # A disk cannot be filled under PostgreSQL without root, so this raises the error it would.
        site.query(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE disk_full; END $$; "
            + "".join(
                f"CREATE TRIGGER no_room AFTER INSERT OR UPDATE ON {table} "
                "FOR EACH ROW EXECUTE FUNCTION no_room(); "
                for table in ("games_game", "games_hint")
            )
        )
        yield
        site.query("DROP FUNCTION no_room CASCADE")
        return
    # The system lets no file grow past the log's present size and part of one more page.
    room = (site.folder / "db.sqlite3-wal").stat().st_size + 1000
    for worker in site.workers:
        worker.rlimit(psutil.RLIMIT_FSIZE, (room, psutil.RLIM_INFINITY))
    yield
    for worker in site.workers:
        worker.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


@contextmanager
def started_on_a_full_disk(site):
    """For a stopped site on SQLite. No file can grow past its first page, not even a new one."""
    command, variables = site.command, site.environment
    site.command = ("prlimit", "--fsize=4096:", *command)
    site.environment = variables | {"PYTHONDONTWRITEBYTECODE": "1"}  # They would be cut short.
    site.start()
    site.command, site.environment = command, variables
    yield
    for process in (psutil.Process(site.process.pid), *site.workers):
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


@contextmanager
def read_only(site):
    _restart(site, writable=False)
    yield
    _restart(site, writable=True)


def _restart(site, *, writable):
    site.kill(workers_too=True)
    if site.database_url:
        name = site.database_url.rpartition("/")[2]
        setting = f"default_transaction_read_only = {not writable}"
        site.query(f"BEGIN READ WRITE; ALTER DATABASE {name} SET {setting}; COMMIT")
    else:
        # A file's mode does not stop root. A write version that SQLite does not know stops anyone.
        if not writable:
            site.query("PRAGMA wal_checkpoint(TRUNCATE)")
        with (site.folder / "db.sqlite3").open("r+b") as file:
            file.seek(18)
            file.write(b"\2" if writable else b"\3")
    site.start()
