"""A phone that is offline, a server that is down, and a disk that is full."""

import pytest

from games.modes.rooms import moves
from tests.support import rooms
from tests.support.faults import full_disk
from tests.support.games import status_of, words
from tests.support.room_pages import LivePage, fill_room, stage_in, step_to_start
from tests.support.site import Site
from tests.support.wire import Wire


@pytest.mark.parametrize("ending", ["time", "host"])
def test_a_row_that_comes_after_the_round_is_told_so_on_the_board_and_in_the_room(db, ending):
    host, fox = rooms.gather(2, clock="2")
    rooms.start(host.seat), fox.confirm("5555")
    rooms.pass_time(host.seat, 120) if ending == "time" else host.press("end")
    for nothing_lost in (fox.place("12..", row=2, stamp=1), fox.confirm("5555"), fox.news()):
        assert "too late" not in nothing_lost.text.lower()
    assert "too late" in status_of(fox.confirm("1234", row=2)).lower()
    assert "Your last row came too late" in fox.news().text
    assert "too late" not in words(host.open())
    assert fox.game.rows_used == 1


def test_a_row_that_was_typed_after_the_winning_one_is_not_late(racing):
    fox = racing[1]
    fox.confirm("1234")
    assert "Solved in 1 row" in status_of(fox.confirm("5555", row=2))


@pytest.mark.parametrize(
    ("clock", "seconds_since_the_start", "minutes_left"),
    [("2", 100, 1), ("2", 180, 1), ("2", 120 + 540, 1), ("2", 120 + 660, None), ("5", 30, 4)],
)
def test_when_the_site_starts_a_recent_round_has_at_least_a_minute_left(
    db, clock, seconds_since_the_start, minutes_left
):
    host, fox = rooms.gather(2, clock=clock)
    rooms.start(host.seat), rooms.pass_time(host.seat, seconds_since_the_start)
    moves.make_up_for_downtime()
    left = fox.news("board").get("Mastermind-Clock")
    assert (left and int(left) // 60_000) == minutes_left
    fox.confirm("1234")
    assert fox.game.outcome == ("won" if minutes_left else "lost")


def test_it_reopens_no_round_gives_none_a_clock_and_takes_nobody_for_away(db):
    (over,), (host, fox) = rooms.gather(1, clock="2"), rooms.gather(2, clock="none")
    for member in (over, host):
        rooms.start(member.seat), rooms.pass_time(member.seat, 130)
    over.news()
    moves.make_up_for_downtime()
    assert over.room.round.ended_at == over.room.round.deadline
    news = fox.news("board")
    assert ("Mastermind-Clock" in news, "End round" in news.text) == (False, False)


def test_with_a_full_disk_rooms_can_be_read_and_a_move_says_that_it_cannot_be_saved(cluster):
    with Site("--workers", "1", database_url=cluster.new_database() if cluster else "") as site:
        hosts = {}
        for clock in ("none", "2"):
            host = Wire(site)
            room = fill_room(host, Wire(site), clock=clock)
            host.post(f"{room}start/", htmx=False, step=step_to_start(host.get(room).text))
            board = host.get(room).headers["Location"]
            hosts[room] = host, board, LivePage(board, host.get(board).text)
        long_ago = "'2001-01-01 00:00:00'"
        site.query(f"UPDATE games_seat SET seen_at = {long_ago}")
        site.query(f"UPDATE games_round SET starts_at = {long_ago}")
        site.query(f"UPDATE games_round SET deadline = {long_ago} WHERE deadline IS NOT NULL")
        ended = "SELECT count(ended_at) FROM games_round"
        if not cluster:
            site.query("PRAGMA wal_checkpoint(TRUNCATE)")  # or the log has room to write over

        with full_disk(site):
            for room, (host, board, live) in hosts.items():
                pages = [f"{room}screen/", f"{room}players/", board, live.source, "/together/"]
                assert [host.get(page).status for page in pages] == [200] * len(pages)
            player, _board, live = next(iter(hosts.values()))
            player.game_id = live.game_id
            move = player.move("confirm", row=1, pegs="1234", pinned="....")
            assert (move.status, "cannot save" in move.text) == (503, True)
            assert site.query(ended) == [(0,)]
        assert stage_in(host.get(room).text) == "reveal"
        assert "Traceback" not in site.output
