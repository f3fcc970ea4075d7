"""One player's moves while others do heavy things, beside the same moves on a quiet site."""

import json
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from itertools import cycle
from urllib.parse import urlencode

from games import slow
from mastermind_site.serving.threads import QUICK_THREADS
from tests.benchmarks import solver
from tests.benchmarks.common import (
    any_guess,
    databases,
    percentile,
    report,
    target,
    timed,
    timed_peg,
)
from tests.support.games import PASSWORD
from tests.support.room_pages import LivePage
from tests.support.threads import at_once
from tests.support.wire import Wire

SECONDS = 10  # of the quiet run, and of each load that could go on for ever
PAUSE = 0.02  # between the neighbour's moves
IDLE_SECONDS = 35  # granian retires a thread of its own after 30
LONGEST_WAIT = 0.5
MOST_TIMES_QUIET = 4
CONNECTIONS = QUICK_THREADS + sum(queue.at_once for queue in slow.QUEUES)
LARGEST = {"type": "mega", "level": "easy", "repeats": "on", "extra_colour": "on", "empty": "on"}
NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}


def neighbours():
    for name, new_site in databases():
        with new_site() as site:
            report(f"Another player's move, {name}")
            neighbour = Neighbour(site)
            for scene in (
                *(_stalled_bodies, _sign_ups, _big_players, _reviews, _coach, _friends),
                *(_puzzles, _steps, _progress),
            ):
                scene(site, neighbour)
            if site.database_url:
                _connections(site)
            assert "Traceback" not in site.output, site.output


class Neighbour:
    """Places four pegs and confirms the row, again and again. The secret has no repeats."""

    def __init__(self, site):
        self.wire = seated(site)
        self.moves = self._moves()
        with self._playing():
            time.sleep(1)  # to warm up
        with self._playing() as times:
            time.sleep(SECONDS)
        self.quiet, self.quiet_longest = percentile(times, 99), max(times)
        report("  On a quiet site, p99", _ms(self.quiet), f"{len(times)} moves")

    @contextmanager
    def longest_wait(self, what):
        start = time.perf_counter()
        with self._playing() as times:
            yield
        took = time.perf_counter() - start
        baseline = f"quiet: {_ms(self.quiet_longest)}; the load took {took:.1f} s"
        goal = target(f"< {_ms(LONGEST_WAIT)}", max(times) < LONGEST_WAIT)
        report(f"  {what}", f"longest {_ms(max(times))}", baseline, goal)

    @contextmanager
    def p99(self, what):
        with self._playing() as times:
            yield
        p99 = percentile(times, 99)
        ratio = p99 / self.quiet
        goal = target(f"<= {MOST_TIMES_QUIET}x", ratio <= MOST_TIMES_QUIET)
        report(f"  {what}", f"p99 {_ms(p99)}, {ratio:.1f}x", f"quiet: {_ms(self.quiet)}", goal)

    @contextmanager
    def _playing(self):
        times, done = [], threading.Event()

        def play():
            while not (done.wait(PAUSE) and times):
                times.append(next(self.moves))

        with ThreadPoolExecutor(1) as thread:
            playing = thread.submit(play)
            try:
                yield times
            finally:
                done.set()
                playing.result()

    def _moves(self):
        wire = self.wire
        while True:
            start_game(wire, type="mini", level="easy")
            for number in range(1, 12):
                row = {"row": number, "pinned": "...."}
                for stamp, pegs in enumerate(["1...", "11..", "112.", "1122"], start=1):
                    yield timed_peg(wire.move("place", pegs=pegs, stamp=stamp, **row))
                yield timed(wire.move("confirm", pegs="1122", **row), f"Row {number}:")


def _stalled_bodies(site, neighbour):
    request = (
        "POST /new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nCookie: csrftoken={'x' * 32}\r\n\r\n"
    )
    with neighbour.longest_wait("16 bodies that never come"), ExitStack() as sockets:
        for _client in range(16):
            client = sockets.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            client.sendall(request.encode())
        time.sleep(2)


def _sign_ups(site, neighbour):
    wires = [seated(site) for _wire in range(40)]
    with neighbour.longest_wait("40 sign-ups at once"):
        at_once(lambda n: _form(wires[n], "signup", username=f"pupil{n}", **NEW_PASSWORD), 40)


def _big_players(site, neighbour):
    wire = big_guest(site)
    with neighbour.longest_wait("13,650 games: signing up"):
        _form(wire, "signup", username="big", **NEW_PASSWORD)
    _download(site, neighbour, wire)
    wire = big_guest(site)
    with neighbour.longest_wait("As many again: signing in"):
        _form(wire, "login", login="big", password=PASSWORD)
    with neighbour.longest_wait("Deleting that account"):
        _form(wire, "delete", password=PASSWORD)
    assert site.query("SELECT count(*) FROM games_game WHERE kind_name = 'daily'") == [(0,)]


def _download(site, neighbour, wire):
    (worker,) = site.workers
    wire.headers["Accept-Encoding"] = "identity"
    before = peak = worker.memory_info().rss
    blocks = []
    with neighbour.longest_wait("Downloading them"), wire.stream("/accounts/data/") as response:
        while block := response.read(1 << 16):
            blocks.append(block)
            peak = max(peak, worker.memory_info().rss)
    data = b"".join(blocks)
    assert len(json.loads(data)["games"]) > 13_650
    goal = target("less than the file", peak - before < len(data))
    size = f"the file: {len(data) / 1e6:.0f} MB"
    report("  Memory meanwhile", f"+{(peak - before) / 1e6:.0f} MB", size, goal)


def _reviews(site, neighbour):
    def review(number):
        for game_id in games[number]:
            assert wires[number].post(f"/games/{game_id}/review/").status == 200

    wires = [seated(site) for _wire in range(10)]
    games = [[finished_game(wire) for _game in range(4)] for wire in wires]
    starter = seated(site)
    with neighbour.p99("40 reviews, and Computer guesses"), ThreadPoolExecutor(10) as pool:
        reviews = [pool.submit(review, number) for number in range(10)]
        while wait(reviews, timeout=0.5).not_done:
            start_game(starter, **LARGEST, players=0)
        for finished in reviews:
            finished.result()


def _coach(site, neighbour):
    def use_the_coach(number):
        wire = wires[number]
        for row in cycle(range(1, 5)):
            timed(wire.move("suggest"), "The coach suggests")
            timed(wire.move("confirm", row=row, pegs=any_guess(), pinned="......"))
            if time.monotonic() > deadline:
                return
            if row == 4:
                start_game(wire, **LARGEST)

    wires = [seated(site) for _wire in range(12)]
    for wire in wires:
        start_game(wire, **LARGEST)
    deadline = time.monotonic() + SECONDS
    with neighbour.p99("12 people use the coach on 6x11"):
        at_once(use_the_coach, 12)


def _friends(site, neighbour):
    sender, friends = seated(site), [seated(site) for _friend in range(40)]
    _follow(sender, sender.post("/challenges/", htmx=False, **LARGEST))
    code = {"row": 0, "pegs": "123456", "pinned": "......"}
    link = sender.move("confirm-code", htmx=False, **code).headers["Location"]
    for friend in friends:
        _follow(friend, friend.post(link, htmx=False, name=""))
        for row in range(1, 5):
            friend.move("confirm", row=row, pegs="111111", pinned="......")

    sender.headers["HX-Request"] = "true"
    sizes, times = [], []
    with neighbour.longest_wait("A new row among 40 friends"):
        for friend in friends[:10]:
            page = sender.get(link).text
            friend.move("confirm", row=5, pegs="111111", pinned="......")
            news = sender.get(LivePage(link, page).news_address)
            times.append(timed(news, "row 5"))
            sizes.append(len(news.body))
    figure = f"{max(sizes) / 1000:.0f} kB, {_ms(percentile(times, 50))}"
    goal = target("< a tenth of it", max(sizes) < len(page) / 10)
    report("  The sender's news of it", figure, f"the whole page: {len(page) / 1000:.0f} kB", goal)


def _puzzles(site, neighbour):
    def make_puzzles(_number):
        wire = Wire(site)
        while time.monotonic() < deadline:
            open_a_puzzle(wire, level=5)

    deadline = time.monotonic() + SECONDS
    with neighbour.p99("12 people make level 5 puzzles"):
        at_once(make_puzzles, 12)


def _steps(site, neighbour):
    def ask(number):
        for _step in players[number]:
            if time.monotonic() > deadline:
                return

    players = [steps_of_games(seated(site)) for _player in range(12)]
    for steps in players:  # As with the coach, their games have begun before the clock starts.
        next(steps)
    deadline = time.monotonic() + SECONDS
    with neighbour.p99("12 people ask for steps on 6x11"):
        at_once(ask, 12)


def _progress(site, neighbour):
    wire = big_guest(site, 10_000)
    with neighbour.p99("10,000 games: progress fills in"):
        for _batch in filling_in(wire):
            pass


def open_a_puzzle(wire, **choice):
    address = wire.get(f"/puzzles/?{urlencode(choice)}").headers["Location"]
    page = wire.get(address)
    timed(page, "Check code")
    return page.text


def steps_of_games(wire):
    """Plays on 6x11 without end, asks for every step after each row, and yields its time."""
    while True:
        start_game(wire, **LARGEST)
        for row in range(1, 7):
            timed(wire.move("confirm", row=row, pegs=any_guess(), pinned="......"))
            has_more = True
            while has_more:
                answer = wire.move("explain-step")
                has_more = 'id="next-step"' in answer.text
                yield timed(answer, 'id="close-step"')


def filling_in(wire):
    """Asks for the progress on 6x11 as the page does, and yields the time of each request."""
    is_missing = True
    while is_missing:
        answer = wire.post("/you/progress/", rules=solver.LARGEST.key)
        is_missing = "<form" in answer.text
        yield timed(answer, "<svg")


def _connections(site):
    """By now every queue has been used, and the site has been busy and idle in turn."""

    def rush():
        at_once(lambda n: [Wire(site).get(path) for path in ["/healthz", "/admin/"] * 5], 40)

    rush()
    time.sleep(IDLE_SECONDS)
    rush()
    own = "datname = current_database() AND backend_type = 'client backend'"
    ((found,),) = site.query(f"SELECT count(*) - 1 FROM pg_stat_activity WHERE {own}")
    goal = target(f"<= {CONNECTIONS}", found <= CONNECTIONS)
    report("  Connections, after an idle spell", str(found), "one worker", goal)


def big_guest(site, *games):
    """`games` is as in `big_player`."""
    wire = seated(site)
    wire.move("give-up")
    ((player,),) = site.query(
        f"SELECT player_id FROM games_game WHERE id = '{wire.game_id.replace('-', '')}'"
    )
    fill = [sys.executable, "-m", "tests.benchmarks.big_player", *map(str, (player, *games))]
    subprocess.run(fill, env=site.environment, check=True)
    return wire


def finished_game(wire):
    """Of five rows on 6x11."""
    start_game(wire, **LARGEST)
    for row in range(1, 6):
        wire.move("confirm", row=row, pegs=any_guess(), pinned="......")
    wire.move("give-up")
    return wire.game_id


def seated(site):
    return Wire(site).sit_down()


def start_game(wire, **rules):
    assert wire.post("/new/", htmx=False, abandon=wire.game_id, **rules).headers["Location"] == "/"
    wire.sit_down()


def _follow(wire, redirect):
    wire.game_id = redirect.headers["Location"].split("/")[2]


def _form(wire, name, **fields):
    wire.timeout = 300  # The last of 40 sign-ups waits for 39 hashes.
    answer = wire.post(f"/accounts/{name}/", htmx=False, **fields)
    assert (answer.status, answer.headers["Location"]) == (302, "/"), answer.text


def _ms(seconds):
    return f"{seconds * 1000:.0f} ms"
