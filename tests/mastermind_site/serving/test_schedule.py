from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from games.news import Ticket
from mastermind_site.serving import schedule
from mastermind_site.serving.schedule import MOVES, PAGES, Schedule
from mastermind_site.serving.threads import how_many_at_once


def news(room, *, is_urgent=False):
    return schedule.news_of(Ticket("room", room, "1", 0, is_urgent, ()))


@pytest.fixture
def clock(monkeypatch):
    """It stands still until a test adds to it."""

    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(schedule, "time", Clock())
    return schedule.time


def all_in_order(waiting):
    order = []
    while waiting.waiting:
        order.append(job := waiting.take())
        waiting.end(job)
    return [job.work for job in order]


def test_moves_go_first_and_a_small_room_does_not_wait_for_a_class(clock):
    waiting = Schedule(at_once=1)
    waiting.add("page", PAGES)
    for _pupil in range(20):
        waiting.add("class", news("class"))
    clock.now += 0.001
    waiting.add("family", news("family"))
    waiting.add("screen", news("class", is_urgent=True))
    waiting.add("first move", MOVES)
    waiting.add("second move", MOVES)
    order = all_in_order(waiting)
    assert order[:5] == ["first move", "second move", "class", "family", "screen"]
    assert order.count("class") == 20


def test_a_rush_of_pages_neither_holds_moves_up_nor_is_starved_by_them(clock):
    waiting = Schedule(at_once=1)
    for page in range(40):
        waiting.add(page, PAGES)
    clock.now += 2.5 * PAGES.seconds_each
    waiting.add("move", MOVES)
    assert all_in_order(waiting) == [0, 1, "move", *range(2, 40)]


@pytest.mark.parametrize("at_once", [1, 4])
def test_one_more_starts_only_when_one_has_run_for_long(clock, at_once):
    waiting = Schedule(at_once=at_once)
    for move in range(at_once + 1):
        waiting.add(move, MOVES)
    for _move in range(at_once):
        waiting.take()
    with ThreadPoolExecutor(1) as thread:
        following = thread.submit(waiting.take)
        has_started = not wait([following], timeout=0.05).not_done
        clock.now += schedule.LONGEST_ALONE_SECONDS
    assert (has_started, following.result().work) == (False, at_once)


@pytest.mark.parametrize(
    ("host", "at_once"),
    [("", 1), ("/run/postgresql", 1), ("localhost", 1), ("::1", 1), ("db", 4), ("10.0.0.7", 4)],
)
def test_several_run_at_once_only_if_the_database_is_reached_over_a_network(host, at_once):
    assert how_many_at_once(host) == at_once
