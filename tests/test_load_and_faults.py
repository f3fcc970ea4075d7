"""The quick versions of `scripts/bench load kills`, and a database that cannot be written."""

import sys

import pytest

from tests.support import crowd
from tests.support.faults import full_disk, read_only
from tests.support.server import wait_until
from tests.support.site import Site

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
TABLES = ("games_player", "games_game", "games_guess", "games_hint", "records_record")


@pytest.fixture
def site(cluster):
    with Site("--workers", "2", database_url=cluster.new_database() if cluster else "") as site:
        yield site


def play_until_all_have_finished_a_game(players):
    with crowd.playing(players, pause=0):
        wait_until(lambda: all(player.games_finished or player.faults for player in players), 240)


def test_a_crowd_plays_whole_games_at_once(site):
    players = [crowd.Player(site, seed) for seed in range(20)]
    play_until_all_have_finished_a_game(players)
    assert crowd.faults(site, players) == []


def test_every_answered_move_is_there_once_after_kill_9_and_every_game_goes_on(site):
    players = [crowd.Player(site, seed, patient=True) for seed in range(10)]
    crowd.kill_repeatedly(site, players, times=3, pause=0.02)
    play_until_all_have_finished_a_game(players)
    assert crowd.faults(site, players) == []
    assert min(player.outages for player in players) >= 3


def test_the_crowd_notices_a_lost_row_and_a_lost_peg(site):
    players = [crowd.Player(site, seed=1, patient=True)]
    for _move in range(6):
        players[0].step()
    site.query("DELETE FROM games_hint")
    assert "differs" in crowd.faults(site, players)[0]
    site.query("UPDATE games_game SET draft_stamp = 0")
    site.kill(), site.start()
    with pytest.raises(AssertionError, match="an answered move is lost"):
        players[0].step()


@pytest.mark.parametrize("fault", [pytest.param(full_disk, marks=ON_LINUX), read_only])
def test_a_database_that_cannot_be_written_gives_a_clear_error_and_is_not_harmed(site, fault):
    def stored():
        return [site.query(f"SELECT * FROM {table} ORDER BY 1") for table in TABLES]

    player = crowd.Player(site, seed=1)
    for _move in range(7):
        player.step()
    wire, row, before = player.wire, {"row": 2, "pegs": "1234", "pinned": "...."}, stored()
    with fault(site):
        answers = [
            wire.move("place", stamp=9, **row),
            wire.move("confirm", **row),
            wire.move("give-up"),
            wire.post("/new/", htmx=False, type="mega", abandon=wire.game_id),
        ]
        for answer in answers:
            assert (answer.status, "disk is full or read-only" in answer.text) == (503, True)
        assert "Row 1: " in wire.get("/").text
    assert stored() == before
    play_until_all_have_finished_a_game([player])
    assert crowd.faults(site, [player], logged="Traceback") == []
    assert site.database_url or site.query("PRAGMA integrity_check") == [("ok",)]
