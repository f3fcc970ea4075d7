"""Whatever one visitor does to a real server, another's move is answered."""

import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from http.client import HTTPResponse, IncompleteRead
from urllib.parse import quote

import pytest
from django.db import connection

from games import slow
from mastermind_site.serving.schedule import LONGEST_ALONE_SECONDS, MOST_THAT_MAY_WRITE
from mastermind_site.serving.threads import QUICK_THREADS
from tests.support.forms import post_forms
from tests.support.games import PASSWORD
from tests.support.postgres import Cluster
from tests.support.room_pages import fill_room
from tests.support.server import ROOT, wait_until
from tests.support.site import Site
from tests.support.threads import at_once
from tests.support.wire import Wire

PROBES = {"DJANGO_SETTINGS_MODULE": "tests.support.probes.settings", "PYTHONPATH": str(ROOT)}
ROW = {"row": 1, "pegs": "1122", "pinned": "...."}
STALLED = "POST /new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\nCookie: csrftoken={}\r\n"
CHUNKED = "POST /probe/echo/x HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def shared_site():
    with (
        Cluster() if connection.vendor == "postgresql" else nullcontext() as cluster,
        Site(database_url=cluster.new_database() if cluster else "", **PROBES) as site,
    ):
        yield site


@pytest.fixture
def site(shared_site):
    Wire(shared_site).get("/probe/reset/?patience=600")
    yield shared_site
    Wire(shared_site).get("/probe/release/")
    assert "Traceback" not in shared_site.output


@pytest.fixture
def send(site):
    """Sends text on a connection of its own, which stays open."""
    with ExitStack() as sockets:

        def send(text):
            client = sockets.enter_context(socket.create_connection(("127.0.0.1", site.port), 60))
            client.sendall(text.encode())
            return client

        yield send


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"


def answer_on(client):
    response = HTTPResponse(client)
    response.begin()
    return response.status, response.read().decode()


def count(site, what):
    return json.loads(Wire(site).get("/probe/count/").text)[what]


def seated(site):
    player = Wire(site)
    player.sit_down()
    return player


def a_move_is_answered(site):
    return "Row 1: red, red, blue, blue." in seated(site).move("confirm", **ROW).text


def fill(site, send, queue, places):
    before = count(site, "asked")
    clients = [send(get(f"/probe/hold/{quote(queue.name)}/")) for _place in range(places)]
    wait_until(lambda: count(site, "asked") == before + places)
    return clients


def test_bodies_that_never_come_take_no_thread(site, send):
    form = STALLED.format("x" * 32) + "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
    for _client in range(2 * QUICK_THREADS):
        send(form + "a=")
        send(CHUNKED + "2\r\na=\r\n")
    assert a_move_is_answered(site)


def test_a_body_that_comes_too_late_is_a_408(site, send):
    Wire(site).get("/probe/reset/?patience=0.1")
    assert answer_on(send(CHUNKED + "2\r\na=\r\n"))[0] == 408


def test_a_chunked_body_is_read_up_to_the_limit(send):
    chunks = f"{32_000:x}\r\n{'a' * 32_000}\r\n" * 2
    status, text = answer_on(send(CHUNKED + chunks + "0\r\n\r\n"))
    assert (status, json.loads(text)["body"]) == (200, "a" * 64_000)
    status, text = answer_on(send(CHUNKED + chunks + "1\r\na\r\n"))
    assert (status, "The limit is 64 kB" in text) == (413, True)


def test_a_body_that_is_declared_too_large_is_refused_before_it_comes(send):
    assert (
        answer_on(send(CHUNKED.replace("Transfer-Encoding: chunked", "Content-Length: 64001")))[0]
        == 413
    )


@pytest.mark.parametrize("query", ["a=%20", "slow"])
def test_a_view_is_told_all_about_the_request(site, send, query):
    headers = "Cookie: a=1\r\nCookie: b=æ\r\nX_Forwarded_For: 10.0.0.9\r\nContent-Length: 3"
    request = f"POST /probe/echo/%C3%A6?{query} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\nabc"
    told = json.loads(answer_on(send(request))[1])
    expected = {
        **{"rest": "æ", "body": "abc", "scheme": "http", "QUERY_STRING": query},
        **{"SERVER_NAME": "127.0.0.1", "SERVER_PORT": str(site.port), "REMOTE_ADDR": "127.0.0.1"},
        **{"HTTP_COOKIE": "a=1; b=æ".encode().decode("latin-1"), "HTTP_X_FORWARDED_FOR": None},
    }
    assert {name: told.get(name) for name in expected} == expected


def test_with_every_queue_full_moves_are_answered_and_all_slow_work_is_refused(site, send):
    ann, finished = seated(site), seated(site)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    ann.post("/accounts/signup/", htmx=False, username="ann", **passwords)
    ann.sit_down()
    finished.move("confirm", **ROW), finished.move("give-up")
    room = fill_room(host := Wire(site))
    waiting = [client for queue in slow.QUEUES for client in fill(site, send, queue, queue.places)]
    wait_until(lambda: count(site, "held") == sum(queue.at_once for queue in slow.QUEUES))

    assert a_move_is_answered(site)
    assert ann.get("/accounts/password/change/").status == 200
    forms = ["signup", "login", "email", "delete", "password/change", "password/set"]
    refused = [
        *(ann.post(f"/accounts/{form}/", htmx=False) for form in forms),
        ann.get("/accounts/data/"),
        host.get(f"{room}results.csv"),
        *map(ann.move, ["codes-left", "check-row", "suggest"]),
        finished.move("review"),
        ann.post("/new/", htmx=False, type="nano", players=0),
    ]
    for answer in refused:
        assert (answer.status, answer.headers["Retry-After"]) == (503, "5")
        assert "Too many people are waiting" in answer.text

    if site.database_url:
        connections = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        at_once(lambda _: [Wire(site).get("/healthz") for _time in range(5)], copies=40)
        assert site.query(connections) == [
            (QUICK_THREADS + sum(one.at_once for one in slow.QUEUES),)
        ]
    Wire(site).get("/probe/release/")
    assert {answer_on(client) for client in waiting} == {(200, "done")}
    assert ann.move("suggest").status == 200


def test_a_coached_row_is_answered_while_the_solver_is_busy_and_its_count_follows(site, send):
    players = [seated(site) for _player in range(QUICK_THREADS + 1)]
    for player in players:
        player.post("/new/", htmx=False, type="mega", repeats="on")
        player.sit_down()
        player.move("codes-left")
    fill(site, send, slow.SOLVER, slow.SOLVER.at_once)
    wait_until(lambda: count(site, "held") == slow.SOLVER.at_once)

    with ThreadPoolExecutor(len(players)) as pool:
        try:
            counts = []
            for number, player in enumerate(players, start=1):
                row = player.move("confirm", row=1, pegs=f"12345{number}", pinned="......").text
                assert "Row 1: red, blue, green, yellow, purple" in row
                address = re.search(r'hx-get="(.+?/codes-left/1/)"', row)[1]
                counts.append(pool.submit(player.get, address))
            assert a_move_is_answered(site)
            assert not any(answer.done() for answer in counts)
        finally:
            Wire(site).get("/probe/release/")
    assert all(re.fullmatch(r"[\d,]+ codes? left\.", answer.result().text) for answer in counts)


def test_the_coach_answers_while_reviews_and_rooms_with_computer_players_wait(site, send):
    player, full = seated(site), (slow.LONG_SOLVER_WORK, slow.COMPUTER_PLAYERS)
    waiting = [client for queue in full for client in fill(site, send, queue, queue.at_once + 1)]
    wait_until(lambda: count(site, "held") == sum(queue.at_once for queue in full))
    assert "The coach suggests" in player.move("suggest").text
    Wire(site).get("/probe/release/")
    assert {answer_on(client) for client in waiting} == {(200, "done")}


def test_a_lost_games_card_takes_no_turn_of_the_coachs(site, send):
    player = seated(site)
    player.move("place", **ROW)
    secrets = {secret for (secret,) in site.query("SELECT secret FROM games_game")}
    wrong = next(peg * 4 for peg in "123456" if peg * 4 not in secrets)
    for row in (1, 2):  # The second cannot be the code, so its card needs the whole game reviewed.
        player.move("confirm", row=row, pegs=wrong, pinned="....", stamp=1)
    player.move("give-up")
    waiting = fill(site, send, slow.LAST_GAMES, slow.LAST_GAMES.places)
    status = player.get(f"/board/{player.game_id}/comment/").status
    Wire(site).get("/probe/release/")
    assert (status, {answer_on(client) for client in waiting}) == (503, {(200, "done")})


def test_looking_for_blunders_waits_with_the_reviews_and_not_with_the_coach(site, send):
    player = seated(site)
    waiting = fill(site, send, slow.LONG_SOLVER_WORK, slow.LONG_SOLVER_WORK.places)
    status = player.post("/practice/blunders/").status
    Wire(site).get("/probe/release/")
    assert (status, {answer_on(client) for client in waiting}) == (503, {(200, "done")})


def test_a_move_is_answered_while_pages_are_stuck(site, send):
    stuck = [send(get("/probe/block/")) for _thread in range(QUICK_THREADS - 1)]
    wait_until(lambda: count(site, "asked") == len(stuck))
    assert a_move_is_answered(site)
    Wire(site).get("/probe/release/")
    assert {answer_on(client) for client in stuck} == {(200, "done")}


def test_a_page_opens_however_many_moves_are_stuck(site, send):
    move = "POST /probe/block/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n"
    stuck = [send(move) for _move in range(2 * QUICK_THREADS)]
    wait_until(lambda: count(site, "asked") == MOST_THAT_MAY_WRITE)
    time.sleep(3 * LONGEST_ALONE_SECONDS)  # in which more would start, if they could
    assert Wire(site).get("/help/").status == 200
    assert count(site, "asked") == MOST_THAT_MAY_WRITE
    Wire(site).get("/probe/release/")
    assert {answer_on(client) for client in stuck} == {(200, "done")}
    assert count(site, "asked") == len(stuck)


def test_a_request_that_has_to_wait_runs_once(site, send):
    clients = fill(site, send, slow.SOLVER, 3)
    Wire(site).get("/probe/release/")
    assert [answer_on(client) for client in clients] == [(200, "done")] * 3
    assert (count(site, "asked"), count(site, "held")) == (3, 3)


def test_second_copies_of_a_form_that_waits_take_no_quick_thread(site, send):
    fill(site, send, slow.PASSWORDS, slow.PASSWORDS.at_once)
    wait_until(lambda: count(site, "held") == slow.PASSWORDS.at_once)
    first = Wire(site)
    (form,) = post_forms(first.get("/accounts/signup/").text, "/accounts/signup/")
    fields = form.fields | {"username": "bo", "password1": PASSWORD, "password2": PASSWORD}
    tabs = [Wire(site) for _copy in range(2 * QUICK_THREADS)]
    with ThreadPoolExecutor(len(tabs)) as pool:
        try:
            answers = []
            for tab in tabs:
                tab.cookies = dict(first.cookies)
                answers.append(pool.submit(tab.post, form.action, htmx=False, **fields))
            wait_until(lambda: site.query("SELECT 1 FROM games_sentform WHERE location = ''"))
            assert a_move_is_answered(site)
            assert not any(answer.done() for answer in answers)
        finally:
            Wire(site).get("/probe/release/")
    assert {answer.result().status for answer in answers} == {302}


def test_readers_who_stall_take_no_quick_thread_and_those_who_leave_free_theirs(site, send):
    readers = [send(get("/probe/endless/")) for _reader in range(2 * QUICK_THREADS)]
    wait_until(lambda: count(site, "streaming") == slow.BULK.at_once)
    assert a_move_is_answered(site)
    for reader in readers:
        reader.close()
    assert seated(site).post("/accounts/delete/", htmx=False).status == 302
    wait_until(lambda: count(site, "streaming") == 0)


def test_a_download_streams_and_is_given_up_when_its_reader_stalls(site, send):
    Wire(site).get("/probe/reset/?patience=0.5")
    download = HTTPResponse(send(get("/probe/endless/")))
    download.begin()
    assert download.read(5) == b"xxxxx"
    wait_until(lambda: count(site, "streaming") == 0)
    with pytest.raises(IncompleteRead):  # It must not pass for a whole file.
        download.read()
