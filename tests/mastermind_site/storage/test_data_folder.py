"""What is in the folder after real servers have started, stopped and crashed on it."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from mastermind_site.storage import data_folder
from tests.support.games import PASSWORD
from tests.support.server import Server, manage
from tests.support.site import Site
from tests.support.threads import at_once
from tests.support.wire import Wire

WITH_MODES = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
WINS = "SELECT count(*) FROM games_game WHERE outcome = 'won'"


@pytest.fixture
def site():
    with Site() as site:
        site.database = site.folder / "db.sqlite3"
        yield site


def win(site):
    Wire(site).sit_down().win(site.database)


def database_files(site):
    return sorted(path.name for path in site.folder.glob("db.sqlite3*"))


def wins_in_a_copy(site, folder):
    with closing(sqlite3.connect(shutil.copy(site.database, folder))) as copy:
        return copy.execute(WINS).fetchone()[0]


def test_after_a_stop_the_one_file_is_everything(site, tmp_path):
    win(site)
    assert site.stop() == 0
    assert (database_files(site), wins_in_a_copy(site, tmp_path)) == (["db.sqlite3"], 1)


def test_it_is_everything_even_if_a_backup_has_it_open(site, tmp_path):
    win(site)
    with closing(sqlite3.connect(site.database)) as other:
        other.execute(WINS).fetchall()
        assert (site.stop(), wins_in_a_copy(site, tmp_path)) == (0, 1)


def test_two_servers_share_a_folder_and_the_last_to_stop_puts_it_away(site, tmp_path):
    with Server(site.folder) as second:
        win(site)
        assert manage(site.folder, "backup", tmp_path / "backup").returncode == 0
        assert site.stop() == 0
        assert "site is running" in manage(site.folder, "restore", tmp_path / "backup").stderr
        Wire(second).sit_down().win(site.database)
    assert (database_files(site), wins_in_a_copy(site, tmp_path)) == (["db.sqlite3"], 2)


@pytest.mark.parametrize("end", [Site.stop, Site.kill])
def test_a_backup_that_is_put_in_place_of_the_file_opens_as_it_was(site, tmp_path, end):
    win(site)
    manage(site.folder, "backup", tmp_path / "backup")
    win(site), win(site)
    end(site)
    shutil.copy(tmp_path / "backup", site.database)
    site.start()
    assert (site.query(WINS), site.query("PRAGMA integrity_check")) == ([(1,)], [("ok",)])


def test_an_address_that_was_cleared_or_deleted_is_in_no_file_after_a_stop(site):
    def addresses():
        stored = b"".join(path.read_bytes() for path in site.folder.glob("db.sqlite3*"))
        return [name for name in ("ann", "bob", "cat", "dan") if f"{name}@ex".encode() in stored]

    ann, bob, _cat = (
        Wire(site).sign_up(name, email=f"{name}@example.com") for name in ("ann", "bob", "cat")
    )
    ann.submit("/accounts/email/", email="", password=PASSWORD)
    bob.submit("/accounts/delete/", password=PASSWORD)
    with closing(sqlite3.connect(site.database)) as earlier_release:
        earlier_release.executescript(
            "PRAGMA secure_delete=OFF; CREATE TABLE gone AS"
            " SELECT 'dan@example.com' || zeroblob(3000); DROP TABLE gone"
        )
    assert addresses() == ["ann", "bob", "cat", "dan"]
    site.stop()
    assert addresses() == ["cat"]


def test_a_start_deletes_what_has_expired_and_nothing_else(site):
    ann = Wire(site).sign_up("ann").sit_down()
    win(site)
    site.query("UPDATE games_player SET last_seen_on = '2001-01-01'")
    counts = site.query("SELECT key FROM games_ratelimitcount")
    site.query("INSERT INTO django_session VALUES ('old', '', '2001-01-01 00:00:00')")
    site.query(
        "INSERT INTO games_ratelimitcount (key, count, ends_at) VALUES ('old', 1, '2001-01-01')"
    )
    site.stop(), site.start()
    assert site.query("SELECT 1 FROM django_session WHERE session_key = 'old'") == []
    assert site.query("SELECT key FROM games_ratelimitcount") == counts != []
    assert site.query(WINS) == [(1,)]
    assert '"username": "ann"' in ann.get("/accounts/data/").text


def open_to_others(folder):
    return [path.name for path in (folder, *folder.iterdir()) if path.stat().st_mode & 0o077]


@WITH_MODES
def test_any_command_makes_a_folder_and_its_files_their_owners_alone(tmp_path):
    tmp_path.chmod(0o755)
    assert manage(tmp_path, "migrate", "sessions").returncode == 0
    assert open_to_others(tmp_path) == []

    (tmp_path / "backup-Monday.sqlite3").touch()
    for path in (tmp_path, *tmp_path.iterdir()):
        path.chmod(0o755)
    assert manage(tmp_path, "check").returncode == 0
    assert open_to_others(tmp_path) == []


@WITH_MODES
def test_what_a_server_writes_is_its_owners_alone(site):
    win(site)
    assert (len(database_files(site)), open_to_others(site.folder)) == (3, [])


@WITH_MODES
def test_a_folder_for_all_to_use_stays_so_and_so_do_others_files(tmp_path):
    tmp_path.chmod(0o1777)
    for name in ("notes.txt", "db.sqlite3"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    data_folder.prepare(tmp_path)
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777
    assert open_to_others(tmp_path) == [tmp_path.name, "notes.txt"]


def test_first_starts_at_once_agree_on_the_key(tmp_path):
    keys = set()
    at_once(lambda _number: keys.add(data_folder.secret_key(tmp_path)), copies=8)
    assert keys == {(tmp_path / "secret_key").read_text()}
