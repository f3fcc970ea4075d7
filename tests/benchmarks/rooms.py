"""Rooms full of people: how soon news comes, how many are held, and a server that is killed."""

import math
import sys
import time
from typing import NamedTuple

from games.modes.rooms.models import MOST_SEATS
from tests.benchmarks.common import checkout, databases, percentile, report, target
from tests.benchmarks.load import WORKERS
from tests.benchmarks.room_news import POLLING_COMMIT, room_answers, room_idle
from tests.benchmarks.room_results import room_results
from tests.benchmarks.screen_frames import screen_frames
from tests.benchmarks.team import room_teams
from tests.support import room_crowd
from tests.support.room_crowd import Room, devices_in, people_in, playing

PEOPLE = 120
SMALL_ROOM = 4
ROOMS_WITH_A_SCREEN = 6
MOVE_SECONDS = 3
SECONDS = 45  # The full room plays a whole round.
WARM_UP_SECONDS = 7  # New rooms start, count down and show their boards.
STEP_SECONDS = 8
FIRST_STEP = 96
GROWTH = 1.25
# A load is held with no error, and with moves and news within these.
MOST_P99 = 0.25
MOST_DELAY = 1.2
KILLS = 10
# By the room's seats, and whether it is to the big screen.
DELAY_TARGETS = {
    (SMALL_ROOM, False): 0.2,
    (MOST_SEATS, False): 0.5,
    (SMALL_ROOM, True): 0.3,
    (MOST_SEATS, True): 0.3,
}


class Run(NamedTuple):
    times: list  # of moves
    delays: dict  # as `DELAY_TARGETS`
    faults: list

    @property
    def p99(self):
        return percentile(self.times, 99) if len(self.times) > 1 else math.inf

    @property
    def all_delays(self):
        return [delay for delays in self.delays.values() for delay in delays]

    @property
    def failure(self):
        """Why the load is not held, if it is not."""
        if self.faults:
            return "errors"
        if self.p99 >= MOST_P99:
            return f"moves {self.p99 * 1000:.0f} ms"
        delay = _p95(self.all_delays)
        return f"news {delay:.1f} s" if delay > MOST_DELAY else ""


def rooms():
    for part in PARTS:
        part()


def room_delays():
    """With few enough people that a slow machine has time to spare."""
    with checkout(POLLING_COMMIT) as polling:
        for name, new_site in databases():
            report(f"A full room and three small ones, {name}")
            people = MOST_SEATS + 3 * SMALL_ROOM
            with new_site(*WORKERS, root=polling) as site:
                before = _run(_more_rooms(site, [], people), SECONDS)
            with new_site(*WORKERS) as site:
                crowd = _more_rooms(site, [], people)
                run = _run(crowd, SECONDS)
                _report_delays(run, before)
                _report_moves(crowd, run, before)


def room_load():
    with checkout(POLLING_COMMIT) as polling:
        for name, new_site in databases():
            report(f"{PEOPLE} people in rooms, {name}")
            with new_site(*WORKERS, root=polling) as site:
                before = _run(_more_rooms(site, [], PEOPLE), SECONDS)
            assert not before.faults, before.faults[0]
            with new_site(*WORKERS) as site:
                crowd = _more_rooms(site, [], PEOPLE)
                run = _run(crowd, SECONDS)
                _report_delays(run, before)
                _report_moves(crowd, run, before)
                _report_faults(site, crowd)


def room_most():
    """On SQLite alone, whose one writer is what might hold fewer."""
    name, new_site = next(databases())
    if name != "SQLite":
        return
    report("The most people in rooms, SQLite")
    with checkout(POLLING_COMMIT) as polling:
        theirs, their_end = _greatest_load(new_site(*WORKERS, root=polling))
    ours, our_end = _greatest_load(new_site(*WORKERS))
    goal = target("no fewer", ours >= max(theirs, PEOPLE))
    report("  Held", str(ours or "fewer"), f"{POLLING_COMMIT}: {theirs or 'fewer'}", goal)
    report("  Not held", our_end, f"{POLLING_COMMIT}: {their_end}")


def room_kills():
    for name, new_site in databases():
        report(f"{PEOPLE} people in rooms and {KILLS} times kill -9, {name}")
        with new_site(*WORKERS) as site:
            crowd = _more_rooms(site, [], PEOPLE, patient=True)
            room_crowd.kill_in_mid_round(site, crowd, times=KILLS, pause=MOVE_SECONDS)
            room_crowd.finish_matches(crowd, pause=MOVE_SECONDS / 2, seconds=180)
            outages = sum(device.outages for device in devices_in(crowd))
            finished = sum(room.is_finished for room in crowd)
            report(
                "  Rooms that reached the podium",
                str(finished),
                f"{outages} requests met an outage",
                target(f"= {len(crowd)}", finished == len(crowd)),
            )
            _report_faults(site, crowd)
        if finished < len(crowd):
            sys.exit("A room did not finish.")


PARTS = (
    room_answers,
    room_idle,
    room_delays,
    room_load,
    room_most,
    room_kills,
    room_teams,
    room_results,
    screen_frames,
)


def _more_rooms(site, crowd, people, **options):
    """The first is full. Rounds are short and differ, so that within a minute some of each end."""
    if not crowd:
        crowd.append(Room(site, seats=MOST_SEATS, rounds=1, rows=3, screens=1, **options))
    while len(people_in(crowd)) < people:
        rounds, rows = (1, 3)[len(crowd) % 2], 2 + len(crowd) % 3
        screens = int(len(crowd) < ROOMS_WITH_A_SCREEN)
        room = Room(site, seats=SMALL_ROOM, rounds=rounds, rows=rows, screens=screens, **options)
        crowd.append(room)
    return crowd


def _run(crowd, seconds):
    devices = devices_in(crowd)
    with playing(devices, pause=MOVE_SECONDS):
        time.sleep(WARM_UP_SECONDS)
        for device in devices:
            device.times.clear()
        start = time.monotonic()
        time.sleep(seconds)
    end = start + seconds - 2 * MOST_DELAY  # The last rows have had no time to arrive.
    delays = {key: [] for key in DELAY_TARGETS}
    for room in crowd:
        for on_screens in (False, True):
            delays[len(room.people), on_screens] += room.delays(start, end, on_screens=on_screens)
    times = [taken for device in devices for taken in device.times]
    return Run(times, delays, [fault for device in devices for fault in device.faults])


def _greatest_load(site):
    """More join at each step, and the others play on. It also says what ended the steps."""
    held, tried, crowd = 0, FIRST_STEP, []
    with site:
        while not (failure := _run(_more_rooms(site, crowd, tried), STEP_SECONDS).failure):
            held, tried = tried, SMALL_ROOM * math.ceil(tried * GROWTH / SMALL_ROOM)
    return held, f"{tried}: {failure}"


def _p95(delays):
    """A row that never arrived has an endless delay."""
    return sorted(delays)[math.ceil(len(delays) * 0.95) - 1] if delays else math.inf


def _report_delays(run, before):
    for (seats, on_screens), most in DELAY_TARGETS.items():
        delays = run.delays[seats, on_screens]
        report(
            f"  Room of {seats}, a row to {'its screen' if on_screens else 'the others'}, p95",
            f"{_p95(delays):.2f} s, of {len(delays)}",
            f"{POLLING_COMMIT}: {_p95(before.delays[seats, on_screens]):.2f} s",
            target(f"<= {most} s", _p95(delays) <= most),
        )
    missing = run.all_delays.count(math.inf)
    report("  Not there by the end", str(missing), "", target("= 0", not missing))


def _report_moves(crowd, run, before):
    report(
        f"  Moves for {SECONDS} s, p99",
        f"{run.p99 * 1000:.0f} ms, of {len(run.times)}",
        f"{POLLING_COMMIT}: {before.p99 * 1000:.0f} ms",
        target(f"< {MOST_P99 * 1000:.0f} ms", run.p99 < MOST_P99),
    )
    started = [stage for person in people_in(crowd) for stage in person.started]
    report("  Next rounds, Play agains", f"{started.count('reveal')}, {started.count('podium')}")


def _report_faults(site, crowd):
    found = room_crowd.faults(site, crowd)
    rows = f"{room_crowd.rows_answered(people_in(crowd))} rows answered"
    report("  Errors, lost or doubled rows", str(len(found)), rows, target("= 0", not found))
    if found:
        sys.exit("\n".join(found[:10]))
