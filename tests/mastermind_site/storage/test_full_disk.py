"""Every page that opens on a healthy site opens on a full disk too."""

import sys
from contextlib import contextmanager

import pytest

from tests.support.faults import full_disk, started_on_a_full_disk
from tests.support.routes import ROUTES
from tests.support.server import manage
from tests.support.site import Site
from tests.support.wire import Wire

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")

PAGES = [route for route in ROUTES if not route.startswith("/rooms/")]
PUZZLE = "/puzzles/1/412.00-154.01-155.10/"


@contextmanager
def filling_before_its_first_request(site):
    site.stop(), site.start()
    with full_disk(site):
        yield


@contextmanager
def full_after_a_stop(site):
    site.stop()
    with started_on_a_full_disk(site):
        yield


@contextmanager
def full_after_another_command(site):
    site.stop()
    manage(site.folder, "clearsessions")
    with started_on_a_full_disk(site):
        yield


@pytest.fixture(scope="module")
def played():
    """A site, an admin who has played on it, and all the pages that open for them."""
    with Site() as site:
        ann = Wire(site).sign_up()
        site.query("UPDATE accounts_user SET is_staff = 1, is_superuser = 1")
        games = ann.finished = []
        for _game in range(2):
            ann.sit_down().win(site.folder / "db.sqlite3")
            games.append(ann.game_id)
            ann.move("next")
        ann.post(f"/games/{games[0]}/review/", htmx=False)
        ann.sit_down().move("confirm", row=1, pegs="1122", pinned="....")
        paths = {route.replace("<uuid:game_id>", game) for route in PAGES for game in games}
        paths = {path for path in paths if "<" not in path} | {PUZZLE, "/puzzles/?level=1"}
        pages = {path for path in paths if ann.follow(ann.get(path)).status == 200}
        assert {"/you/", "/admin/", PUZZLE, f"/history/{games[0]}/review/"} <= pages
        assert site.query("SELECT count(*) FROM games_rowreview") == [(1,)]
        yield site, ann, pages


@pytest.mark.parametrize(
    "fault",
    [full_disk, filling_before_its_first_request, full_after_a_stop, full_after_another_command],
    ids=lambda fault: fault.__name__,
)
def test_every_page_opens_and_a_move_says_that_it_cannot_be_saved(played, fault):
    site, ann, pages = played
    site.query("PRAGMA wal_checkpoint(TRUNCATE)")
    with fault(site):
        assert [path for path in pages if ann.follow(ann.get(path)).status != 200] == []
        assert Wire(site).get("/").status == 200
        assert "Try again from here" in ann.post(f"/games/{ann.finished[1]}/review/").text
        refused = ann.move("give-up")
        assert (refused.status, "disk is full" in refused.text) == (503, True)
    assert Wire(site).sit_down().win(site.folder / "db.sqlite3").status == 200
    assert site.query("PRAGMA integrity_check") == [("ok",)]


def test_it_starts_although_its_output_cannot_be_written():
    site = Site(PYTHONUNBUFFERED="")
    with site:
        site.stop()
        site.command = ("sh", "-c", 'exec "$@" > /dev/full', "sh", *site.command)
        site.start()
        assert Wire(site).get("/healthz").status == 200
