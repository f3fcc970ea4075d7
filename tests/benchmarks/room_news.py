"""What one poll of a room costs: with no news, and with one new row."""

import statistics
import time

from games.modes.rooms.models import COUNTDOWN, MOST_SEATS
from games.rules.ruleset import COLOURS, PEGS, ROWS
from tests.benchmarks.common import on_the_floor, report, report_ratio, signed_up, target, timed
from tests.support.room_pages import LivePage, fill_room, rows_in, secrets, step_to_start
from tests.support.wire import Wire

POLLS = 500
WARM_UP = 50
MOST_TIMES_THE_FLOOR = 1.5
MOST_BYTES = 2000
FEW_SEATS = 4
ROW = 10
LARGEST = {"type": "custom", "pegs": max(PEGS), "colours": max(COLOURS), "rows": max(ROWS)}
COUNTING_SETTINGS = "tests.benchmarks.floor.counting"
COUNT_HEADER = "Count-Queries"


class Watcher:
    """The page that `path` leads to, once it has had all the news so far."""

    def __init__(self, wire, path):
        while (answer := wire.get(path)).status == 302:
            path = answer.headers["Location"]
        self.wire, self.page = wire, LivePage(path, answer.text)
        self.page.seen = self.ask().headers["Mastermind-Seen"]

    def ask(self, headers=None):
        """It keeps its `seen`, and so can be given the same news again."""
        return self.wire.get(self.page.news_address, self.page.headers | (headers or {}))


def no_news(site):
    """Requests take turns, so that noise falls on all."""
    wires = {"a guest": Wire(site), "signed in": signed_up(site)}
    address = start_a_round(*wires.values(), *(Wire(site) for _seat in range(MOST_SEATS - 2)))
    watchers = {who: Watcher(wire, address) for who, wire in wires.items()}
    floor, times = on_the_floor(site), {who: [] for who in ("floor", *watchers)}
    for _poll in range(WARM_UP + POLLS):
        for who, watcher in watchers.items():
            answer = watcher.ask()
            assert (answer.status, answer.headers["Mastermind-Seen"]) == (204, watcher.page.seen)
            times[who].append(answer.seconds)
            times["floor"].append(timed(floor.post("/floor/")))
    medians = {who: statistics.median(taken[WARM_UP:]) for who, taken in times.items()}
    for who in watchers:
        what = f"  No news, {who}"
        report_ratio(what, medians[who], "the floor", medians["floor"], MOST_TIMES_THE_FLOOR)


def one_new_row(site):
    """`site` must have the `COUNTING_SETTINGS`."""
    few, many = _cost_of_a_row(site, FEW_SEATS), _cost_of_a_row(site, MOST_SEATS)
    floor = on_the_floor(site)
    floor_size = _size(floor.post("/floor/"))
    floor.headers[COUNT_HEADER] = "on"
    floor_queries = floor.post("/floor/").headers[COUNT_HEADER]
    for who, (size, queries) in many.items():
        fits = target(f"<= {MOST_BYTES} B", size <= MOST_BYTES)
        report(f"  Row {ROW}, to {who}", f"{size} B", f"the floor: {floor_size} B", fits)
        _size_among_few, among_few = few[who]
        report(
            f"    Queries, {FEW_SEATS} and {MOST_SEATS} seats",
            f"{among_few} and {queries}",
            f"the floor: {floor_queries}",
            target("the same", queries == among_few),
        )


def _cost_of_a_row(site, seats):
    """For each kind of watcher, the bytes of the answer that brings it, and its queries."""
    mover, player, solver, *others = (Wire(site) for _seat in range(seats))
    address = start_a_round(mover, player, solver, *others)
    secret = secrets(site)[solver.game_id]
    # Colours that vary, as the pins then do, compress least. None is the secret.
    colours = "123456789" * 3
    guesses = [colours[start : start + len(secret)] for start in range(2 * ROW)]
    *earlier, last = [guess for guess in guesses if guess != secret][:ROW]
    confirm(solver, 1, secret)
    for row, guess in enumerate(earlier, start=1):
        for wire in (mover, player, *others):
            confirm(wire, row, guess)
    watchers = {
        "a playing seat": Watcher(player, address),
        "a solver, with colours": Watcher(solver, address),
        "the big screen": Watcher(Wire(site), f"{address}screen/"),
    }
    confirm(mover, ROW, last)
    return {who: _cost_of_the_news(watcher) for who, watcher in watchers.items()}


def _cost_of_the_news(watcher):
    """Gzip adds padding at random, and one poll in twenty also notes that the player is here."""
    answers = [watcher.ask() for _poll in range(10)]
    assert all([rows for *_seat, rows in rows_in(news.text)] == [ROW] for news in answers)
    counts = [watcher.ask({COUNT_HEADER: "on"}).headers[COUNT_HEADER] for _poll in range(3)]
    return max(map(_size, answers)), statistics.median(map(int, counts))


def _size(answer):
    lines = ["HTTP/1.1 200 OK", *(f"{name}: {value}" for name, value in answer.headers.items()), ""]
    return sum(len(line) + 2 for line in lines) + int(answer.headers["Content-Length"])


def start_a_round(host, *others):
    address = fill_room(host, *others, **LARGEST, empty="on")
    host.post(f"{address}start/", htmx=False, step=step_to_start(host.get(address).text))
    time.sleep(COUNTDOWN.total_seconds())
    for wire in (host, *others):
        wire.game_id = wire.get(address).headers["Location"].split("/")[2]
    return address


def confirm(wire, row, pegs):
    timed(wire.move("confirm", row=row, pegs=pegs, pinned="." * len(pegs)), f"Row {row}:")
