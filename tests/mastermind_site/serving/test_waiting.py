"""Requests that wait for news at a real server."""

import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from selectors import EVENT_READ, DefaultSelector

import pytest
from django.db import connection

from games.modes.rooms.versions import ROOMS
from games.news import WAIT_HEADER
from mastermind_site.serving import machine
from mastermind_site.serving.schedule import MOST_THAT_MAY_WRITE
from mastermind_site.serving.threads import QUICK_THREADS
from mastermind_site.serving.waiting import MOST_WAITING
from tests.mastermind_site.serving.test_front import PROBES, a_move_is_answered, count, seated
from tests.support.postgres import Cluster
from tests.support.room_pages import fill_room, rows_in, secrets, stage_in, step_to_start
from tests.support.server import wait_until
from tests.support.site import Site
from tests.support.threads import at_once
from tests.support.waiting import SOON_SECONDS, WaitingPage, join
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def site():
    with (
        Cluster() if connection.vendor == "postgresql" else nullcontext() as cluster,
        Site(database_url=cluster.new_database() if cluster else "", **PROBES) as site,
    ):
        yield site
        assert "Traceback" not in site.output


@pytest.fixture
def host(site):
    return Wire(site)


@pytest.fixture
def address(host):
    return fill_room(host)


@pytest.mark.parametrize("page", ["", "screen/"])
def test_a_request_waits_until_someone_joins(site, host, address, page):
    answer = WaitingPage(host, address + page).start_waiting()
    join(Wire(site), address, "Zoë")
    assert "Zoë" in answer.result(SOON_SECONDS).text


def test_news_that_came_between_two_requests_is_not_waited_for(site, host, address):
    page = WaitingPage(host, address)
    join(Wire(site), address, "Zoë")
    page.wire.timeout = SOON_SECONDS
    assert "Zoë" in page.ask().text


def test_the_end_of_the_countdown_ends_a_wait(site, host, address):
    host.post(f"{address}start/", htmx=False, step=step_to_start(host.get(address).text))
    answer = WaitingPage(Wire(site), f"{address}screen/").start_waiting()
    assert stage_in(answer.result(SOON_SECONDS).text) == "open"


def test_each_row_is_brought_at_the_first_ask_and_by_the_ticket_alone(site, host, address):
    host.post(f"{address}start/", htmx=False, step=step_to_start(host.get(address).text))
    host.game_id = WaitingPage(host, address).page.game_id
    secret, screen = secrets(site)[host.game_id], WaitingPage(Wire(site), f"{address}screen/")
    wait_until(lambda: screen.ask().headers["Mastermind-Countdown"] is None)
    slow_screen = WaitingPage(Wire(site), f"{address}screen/")
    for row, pegs in enumerate(sorted({"1111", "2222", "3333"} - {secret})[:2], start=1):
        answer = screen.start_waiting()
        host.move("confirm", row=row, pegs=pegs, pinned="....")
        answer = answer.result(SOON_SECONDS)
        assert [rows for _seat, _is_own, rows in rows_in(answer.text)] == [row]
        assert "Cookie" not in answer.headers["Vary"]  # Only the view reads the session.
    assert [rows for _seat, _is_own, rows in rows_in(slow_screen.ask().text)] == [2]


def test_news_that_has_stood_in_line_is_as_of_when_it_is_answered(site, host, address):
    def change_the_room():
        site.query(f"UPDATE games_room SET version = version + 1 WHERE key = '{address[-6:-1]}'")

    first, late = (WaitingPage(Wire(site), f"{address}screen/") for _page in range(2))
    change_the_room()
    layout, _colon, version = first.ask().headers["Mastermind-Seen"].partition(":")
    stuck = [seated(site) for _player in range(MOST_THAT_MAY_WRITE)]
    Wire(site).get("/probe/reset/?patience=600")
    with ThreadPoolExecutor(MOST_THAT_MAY_WRITE) as threads:
        try:
            for player in stuck:
                threads.submit(player.post, "/probe/block/")
            wait_until(lambda: count(site, "asked") == MOST_THAT_MAY_WRITE)
            answer = late.start_waiting()
            change_the_room()
            time.sleep(10 * ROOMS.seconds_between_looks)
        finally:
            Wire(site).get("/probe/release/")
    assert answer.result(SOON_SECONDS).headers["Mastermind-Seen"] == f"{layout}:{int(version) + 1}"


def test_a_deleted_room_ends_a_wait(site, host, address):
    answer = WaitingPage(Wire(site), f"{address}screen/").start_waiting()
    host.post(f"{address}delete/", htmx=False)
    assert answer.result(SOON_SECONDS).status == 404


def test_the_sender_of_a_challenge_waits_for_a_friend(site, host):
    host.sit_down()
    board = host.follow(
        host.post("/challenges/", htmx=False, type="mini", level="normal", repeats="on")
    )
    host.game_id = board.text.partition('data-game="')[2].partition('"')[0]
    link = host.move("confirm-code", htmx=False, pegs="1234", row=0, pinned="....").headers[
        "Location"
    ]
    answer = WaitingPage(host, link).start_waiting()
    join(Wire(site), link, "Zoë")
    assert "Zoë has started." in answer.result(SOON_SECONDS).text


def test_a_request_that_has_waited_does_not_undo_a_later_sign_in(site, address):
    ann = Wire(site).sign_up()
    answer = WaitingPage(ann, f"{address}screen/").start_waiting()
    ann.post("/accounts/logout/", htmx=False)
    ann.sign_in()
    join(Wire(site), address, "Zoë")
    assert "Zoë" in answer.result(SOON_SECONDS).text
    assert ann.get("/accounts/").status == 200


@pytest.mark.parametrize("ticket", ["nonsense", "a:b", "\xe6:\xe6"])
def test_a_ticket_that_cannot_be_read_is_answered_at_once_without_another(host, address, ticket):
    page = WaitingPage(host, address)
    page.ticket, page.wire.timeout = ticket, SOON_SECONDS
    assert (page.ask().status, page.ticket) == (204, None)


def test_a_full_worker_answers_moves_and_has_pages_ask_as_elsewhere_until_some_leave(site, address):
    machine.allow_more_open_files()
    page = WaitingPage(Wire(site), f"{address}screen/")
    request = f"GET {page.page.news_address} HTTP/1.1\r\nHost: localhost\r\n"
    request += f"{WAIT_HEADER}: {page.ticket}\r\n\r\n"
    (worker,) = site.workers
    threads = worker.num_threads()

    def is_given_a_ticket():
        page.ticket = None
        assert page.ask().status == 204
        return page.ticket is not None

    ticket = page.ticket
    with ExitStack() as sockets, DefaultSelector() as answered:
        for _place in range(MOST_WAITING):
            client = sockets.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            client.sendall(request.encode())
            answered.register(client, EVENT_READ)
        wait_until(lambda: not is_given_a_ticket(), SOON_SECONDS)
        page.ticket = ticket
        assert (page.ask().status, page.ticket) == (204, None)
        assert a_move_is_answered(site)
        assert worker.num_threads() < threads + QUICK_THREADS
        if site.database_url:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            ((connections,),) = site.query(f"SELECT count(*) FROM pg_stat_activity WHERE {others}")
            assert connections <= QUICK_THREADS + 2  # for rooms and for challenges
        assert answered.select(0) == []
        client.close()
        wait_until(is_given_a_ticket, SOON_SECONDS)


def test_no_query_runs_while_nobody_waits(site, host, address):
    page = WaitingPage(host, address)
    page.start_waiting()
    looks = count(site, "looks")
    wait_until(lambda: count(site, "looks") > looks + 1)
    page.wire.hang_up()

    def has_stopped_looking():
        before = count(site, "looks")
        time.sleep(0.5)
        return count(site, "looks") == before

    wait_until(has_stopped_looking, SOON_SECONDS)


def test_two_workers_bring_news_to_all_and_stop_at_ctrl_c_and_carry_on_after_it():
    with Site("--workers", "2") as site:
        address = fill_room(Wire(site))
        pages = [WaitingPage(Wire(site), f"{address}screen/") for _page in range(12)]
        answers = at_once(lambda number: pages[number].start_waiting(), copies=len(pages))
        join(Wire(site), address, "Zoë")
        assert all("Zoë" in answer.result(SOON_SECONDS).text for answer in answers)

        answers = at_once(lambda number: pages[number].start_waiting(), copies=len(pages))
        site.process.send_signal(signal.SIGINT)
        # A worker that had to be killed for being slow would have answered nobody.
        assert {answer.result(SOON_SECONDS).status for answer in answers} == {503}
        assert site.process.wait() == 0

        site.start()
        assert pages[0].ask().status == 204
        answer = pages[0].start_waiting()
        join(Wire(site), address, "Åse")
        assert "Åse" in answer.result(SOON_SECONDS).text
        assert "Traceback" not in site.output
