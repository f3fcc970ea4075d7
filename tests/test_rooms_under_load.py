"""The quick version of `scripts/bench rooms`."""

import math

import pytest

from tests.support import room_crowd
from tests.support.room_crowd import Room
from tests.support.site import Site


@pytest.fixture
def site(cluster):
    with Site("--workers", "2", database_url=cluster.new_database() if cluster else "") as site:
        yield site


def test_every_answered_row_is_there_once_after_kill_9_and_every_room_finishes(site):
    rooms = [Room(site, seats=seats, rounds=1, rows=5, patient=True) for seats in (2, 3, 4)]
    room_crowd.kill_in_mid_round(site, rooms, times=1, pause=0.1)
    room_crowd.finish_matches(rooms, pause=0.02, seconds=120)
    assert room_crowd.faults(site, rooms) == []
    assert all(room.is_finished for room in rooms)
    assert any(person.outages for person in room_crowd.people_in(rooms))


def test_the_crowd_sees_each_row_arrive_and_notices_a_lost_one(site):
    room = Room(site, seats=2, rounds=1, rows=2, screens=1)
    assert not room.is_finished
    room_crowd.finish_matches([room], pause=0.02, seconds=120)
    for on_screens in (False, True):
        delays = room.delays(0, math.inf, on_screens=on_screens)
        assert len(delays) == room_crowd.rows_answered(room.people)
        assert 0 < min(delays) <= max(delays) < math.inf
    assert room_crowd.faults(site, [room]) == []
    site.query("UPDATE games_roundentry SET \"rows\" = ''")
    assert len(room_crowd.faults(site, [room])) == 2
    site.query("DELETE FROM games_hint")
    assert len(room_crowd.faults(site, [room])) == 4
