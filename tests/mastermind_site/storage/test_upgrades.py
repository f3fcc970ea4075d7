"""Real servers on the database of an earlier release."""

import sqlite3
import tempfile
from contextlib import ExitStack, closing

import pytest

from mastermind_site.storage import data_folder, sqlite_files
from tests.support.server import ROOT, Server, free_port, manage, wait_until
from tests.support.site import prepared
from tests.support.stored import FOLDER
from tests.support.wire import Wire

RELEASE = FOLDER / "0.1.0.sqlite.sql"
# Settings under which the process is killed, as by `kill -9`, at one step of the upgrade.
KILLED = """
import os, signal, sys
from django.db.backends.signals import connection_created
from mastermind_site.settings import *

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def before_the_copy_is_in_place(event, arguments):
    if event == "os.rename" and "before-upgrade" in str(arguments[0]):
        die()

def before_a_migration_is_noted(execute, sql, *rest):
    if sql.startswith('INSERT INTO "django_migrations"'):
        noted.append(sql)
        if len(noted) == 3:
            die()
    return execute(sql, *rest)

def watch(connection, **signal):
    connection.execute_wrappers[:] = [before_a_migration_is_noted]

noted = []
if os.environ["KILLED_WHILE"] == "copying":
    sys.addaudithook(before_the_copy_is_in_place)
else:
    connection_created.connect(watch)
"""


def load(release, folder):
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        database.executescript(release.read_text(encoding="utf-8"))
    return folder / "db.sqlite3"


def one_migration_behind(folder):
    """Far quicker to upgrade than a release, where it does not matter what the upgrade does."""
    with closing(sqlite3.connect(prepared(folder) / "db.sqlite3")) as database:
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
    return folder / "db.sqlite3"


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def copies(folder):
    return sorted(folder.glob("before-upgrade-*"))


def serve(folder, **variables):
    return manage(folder, "serve", "--host", "127.0.0.1", "--port", free_port(), **variables)


@pytest.mark.parametrize("release", sorted(FOLDER.glob("*.sqlite.sql")), ids=lambda path: path.stem)
def test_a_releases_database_counts_as_whole(release, tmp_path):
    assert sqlite_files.fault_in(load(release, tmp_path)) is None


def test_a_releases_database_is_upgraded_as_it_is_restored(tmp_path):
    site = tmp_path / "site"
    assert manage(site, "restore", load(RELEASE, tmp_path)).returncode == 0
    assert manage(site, "migrate", "--check").returncode == 0
    assert sqlite_files.fault_in(site / "db.sqlite3") is None


def test_of_three_starts_at_once_one_upgrades_and_all_serve(tmp_path):
    before = dump(load(RELEASE, tmp_path))
    prepared(tmp_path)
    servers = [Server(tmp_path) for _server in range(3)]
    with ExitStack() as running:
        with data_folder.lock(tmp_path, "turn"):  # so that they set off together
            for server in servers:
                server.log = tempfile.NamedTemporaryFile("ab")  # noqa: SIM115
                server.launch()
                running.push(server)
            wait_until(lambda: all("Waiting for another" in server.output for server in servers))
        wait_until(lambda: all("Mastermind is ready" in server.output for server in servers))
        said = "".join(server.output for server in servers)
    (copy,) = copies(tmp_path)
    assert (said.count("Bringing the database"), said.count(str(copy))) == (1, 1)
    assert dump(copy) == before
    assert sqlite_files.fault_in(tmp_path / "db.sqlite3") is None


@pytest.mark.parametrize("step", ["copying", "migrating"])
def test_an_upgrade_that_is_killed_changes_nothing_and_the_next_start_does_it(tmp_path, step):
    before = dump(one_migration_behind(tmp_path) if step == "copying" else load(RELEASE, tmp_path))
    (tmp_path / "killed.py").write_text(KILLED)
    settings = {"DJANGO_SETTINGS_MODULE": "killed", "PYTHONPATH": f"{tmp_path}:{ROOT}"}
    assert serve(tmp_path, KILLED_WHILE=step, **settings).returncode == -9
    assert len(copies(tmp_path)) == 1
    assert dump(tmp_path / "db.sqlite3") == before
    with Server(prepared(tmp_path)) as server:
        assert Wire(server).sit_down().win(tmp_path / "db.sqlite3").status == 200
    (copy,) = copies(tmp_path)
    assert (copy.suffix, dump(copy)) == (".sqlite3", before)
    assert sqlite_files.fault_in(tmp_path / "db.sqlite3") is None


def test_migrate_keeps_a_copy_too_and_only_the_last_three_stay(tmp_path):
    one_migration_behind(tmp_path)
    older = [tmp_path / f"before-upgrade-200{year}.sqlite3" for year in range(3)]
    for copy in older:
        copy.write_text(copy.name)
    said = manage(tmp_path, "migrate").stdout
    *kept, newest = copies(tmp_path)
    assert (kept, str(newest) in said) == (older[1:], True)
    manage(tmp_path, "migrate")
    assert copies(tmp_path) == [*kept, newest]


def test_a_database_is_not_upgraded_under_a_server_that_is_running(tmp_path):
    before = dump(load(RELEASE, tmp_path))
    with data_folder.lock(tmp_path, "server-1"):
        assert "Stop that first" in serve(tmp_path).stderr
    assert dump(tmp_path / "db.sqlite3") == before
