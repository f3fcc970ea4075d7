"""What a room's news costs: one answer with none, one with a new row, and many idle lobbies."""

import statistics
import time

import psutil

from games.modes.rooms.models import COUNTDOWN, MOST_SEATS, PRESENCE_EVERY
from games.rules.ruleset import COLOURS, PEGS, ROWS
from tests.benchmarks.common import (
    checkout,
    databases,
    on_the_floor,
    report,
    report_ratio,
    signed_up,
    target,
    timed,
)
from tests.benchmarks.load import WORKERS
from tests.support.room_crowd import Room, devices_in, playing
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
POLLING_COMMIT = "85aafb9"  # 0.2.0, whose pages asked once a second
IDLE_DEVICES = 200
IDLE_WARM_UP_SECONDS = 4
MOST_SHARE_OF_POLLING = 0.2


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


def room_answers():
    for name, new_site in databases():
        report(f"One answer with a room's news, {name}")
        counting = new_site(*WORKERS)
        counting.environment["DJANGO_SETTINGS_MODULE"] = COUNTING_SETTINGS
        with counting:
            _one_new_row(counting)
        with new_site(*WORKERS) as site:
            _no_news(site)


def room_idle():
    with checkout(POLLING_COMMIT) as polling:
        for name, new_site in databases():
            report(f"{IDLE_DEVICES} devices in idle lobbies, {name}")
            ours, our_rate = _cost_of_idling(new_site(*WORKERS))
            theirs, their_rate = _cost_of_idling(new_site(*WORKERS, root=polling))
            report(
                "  Processor time, of one core",
                f"{ours:.1%}, {ours / theirs:.2f}x",
                f"{POLLING_COMMIT}: {theirs:.1%}",
                target(f"<= {MOST_SHARE_OF_POLLING}x", ours / theirs <= MOST_SHARE_OF_POLLING),
            )
            report("  Answers a second", f"{our_rate:.0f}", f"{POLLING_COMMIT}: {their_rate:.0f}")


def _cost_of_idling(site):
    """Over just the time in which each seat notes once that it is here."""
    seconds = PRESENCE_EVERY.total_seconds()
    with site:
        lobbies = range(IDLE_DEVICES // FEW_SEATS)
        devices = devices_in([Room(site, seats=FEW_SEATS, rounds=1, rows=1) for _ in lobbies])
        with playing(devices, pause=None):
            time.sleep(IDLE_WARM_UP_SECONDS)
            processes = [*site.workers, *_database_processes(site)]
            used, answers = _processor_seconds(processes), sum(one.answers for one in devices)
            time.sleep(seconds)
            used = _processor_seconds(processes) - used
            answers = sum(one.answers for one in devices) - answers
    assert all(one.stage == "lobby" for one in devices)
    assert [fault for one in devices for fault in one.faults] == []
    return used / seconds, answers / seconds


def _database_processes(site):
    if not site.database_url:
        return []
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    found = site.query(f"SELECT pid FROM pg_stat_activity WHERE {others} AND usename IS NOT NULL")
    return [psutil.Process(pid) for (pid,) in found]


def _processor_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _no_news(site):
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


def _one_new_row(site):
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
    """Gzip adds padding at random, and an answer may also note that the player is here."""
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
