import json
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mastermind_site.storage import sqlite_files
from tests.support.server import Server, manage
from tests.support.site import prepared
from tests.support.wire import Wire


def query(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


@pytest.fixture(scope="module")
def good_backup(tmp_path_factory):
    folder = prepared(tmp_path_factory.mktemp("backup"))
    manage(folder, "backup", folder / "good.sqlite3")
    return folder / "good.sqlite3"


def test_a_backup_taken_during_play_restores_to_the_same_games_and_records(tmp_path):
    site, backup, done = tmp_path / "site", tmp_path / "backup.sqlite3", threading.Event()
    with Server(prepared(site)) as server, ThreadPoolExecutor() as pool:
        ann = Wire(server).sign_up().sit_down()
        ann.win(site / "db.sqlite3")
        ann.move("next")
        ann.sit_down().move("place", row=1, pegs="12..", pinned="....")
        data = json.loads(ann.get("/accounts/data/").text)

        def play():
            games = 0
            while not done.is_set():
                assert Wire(server).sit_down().win(site / "db.sqlite3").status == 200
                games += 1
            return games

        playing = pool.submit(play)
        result = manage(site, "backup", backup)
        done.set()
        assert (result.returncode, playing.result() > 0) == (0, True)

        ann.move("give-up")
        refused = manage(site, "restore", backup)
        assert (refused.returncode, "Stop it" in refused.stderr) == (1, True)
        server.kill()
        assert manage(site, "restore", backup).returncode == 0
        server.start()
        assert json.loads(ann.get("/accounts/data/").text) == data

    wins = "SELECT id FROM games_game WHERE outcome = 'won' ORDER BY 1"
    records = "SELECT game_id FROM records_record ORDER BY 1"
    assert query(site / "db.sqlite3", wins) == query(site / "db.sqlite3", records)
    (kept,) = site.glob("before-restore-*.sqlite3")
    assert query(kept, "SELECT count(*) FROM games_game WHERE outcome = 'gave_up'") == [(1,)]


def drop_index(path, table, like):
    found = f"SELECT name FROM sqlite_master WHERE tbl_name = '{table}' AND sql LIKE '{like}'"
    (name,), *_others = query(path, f"{found} AND type = 'index'")
    query(path, f"DROP INDEX {name}")


SPOIL = {
    "no such file": lambda path: path.unlink(),
    "not a Mastermind database": lambda path: path.write_text("a shopping list " * 100),
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:50_000]),
    "table games_hint is missing": lambda path: query(path, "DROP TABLE games_hint"),
    "table auth_group_permissions": lambda path: query(path, "DROP TABLE auth_group_permissions"),
    "column games_hint.pins": lambda path: query(path, "ALTER TABLE games_hint RENAME pins TO x"),
    "index of django_session": lambda path: drop_index(path, "django_session", "%"),
    "index or constraint": lambda path: drop_index(path, "games_game", "CREATE UNIQUE%WHERE%"),
    "newer version": lambda path: query(
        path, "INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '')"
    ),
}


@pytest.mark.parametrize("fault", SPOIL)
def test_a_fault_in_a_file_is_named_in_one_line(good_backup, tmp_path, fault):
    backup = shutil.copy(good_backup, tmp_path / "backup")
    SPOIL[fault](backup)
    (line,) = sqlite_files.fault_in(backup).splitlines()
    assert fault in line


@pytest.mark.parametrize("fault", ["no such file", "damaged", "newer version"])
def test_a_restore_checks_the_file_first(good_backup, tmp_path, fault):
    database = shutil.copy(good_backup, tmp_path / "db.sqlite3")
    backup = shutil.copy(good_backup, tmp_path / "backup")
    SPOIL[fault](backup)
    result = manage(tmp_path, "restore", backup)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, fault in line) == (1, True)
    assert database.read_bytes() == good_backup.read_bytes()


def test_a_database_that_lacks_a_column_does_not_replace_a_good_backup(good_backup, tmp_path):
    SPOIL["column games_hint.pins"](shutil.copy(good_backup, tmp_path / "db.sqlite3"))
    backup = shutil.copy(good_backup, tmp_path / "backup")
    assert "games_hint.pins is missing" in manage(tmp_path, "backup", backup).stderr
    assert backup.read_bytes() == good_backup.read_bytes()


def test_a_restore_is_refused_while_another_kind_of_server_has_the_database(good_backup, tmp_path):
    with closing(sqlite3.connect(shutil.copy(good_backup, tmp_path / "db.sqlite3"))) as server:
        server.executescript("PRAGMA journal_mode=WAL; SELECT * FROM games_game")
        assert "The site is running" in manage(tmp_path, "restore", good_backup).stderr


def test_a_damaged_database_is_not_backed_up_but_can_be_replaced(good_backup, tmp_path):
    (tmp_path / "db.sqlite3").write_text("rubbish " * 100)
    backup = shutil.copy(good_backup, tmp_path / "backup")
    assert "Cannot back up" in manage(tmp_path, "backup", backup).stderr
    assert manage(tmp_path, "restore", backup).returncode == 0
    assert query(tmp_path / "db.sqlite3", "SELECT count(*) FROM games_game") == [(0,)]
    assert [kept.read_text() for kept in tmp_path.glob("before-restore-*")] == ["rubbish " * 100]


def test_a_backup_does_not_overwrite_a_file_of_another_kind(good_backup):
    key = good_backup.with_name("secret_key")
    before = key.read_text()
    assert "is no backup" in manage(good_backup.parent, "backup", key).stderr
    assert key.read_text() == before
