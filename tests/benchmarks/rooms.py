"""Rooms full of people, and a server that is killed under them."""

import asyncio
import math
import statistics
import sys
import time
from typing import NamedTuple

from games.modes.rooms.models import MOST_SEATS
from tests.benchmarks import room_news, room_results
from tests.benchmarks.common import databases, on_the_floor, percentile, report, target, timed
from tests.benchmarks.load import WORKERS
from tests.support import room_crowd
from tests.support.room_crowd import POLL_SECONDS, Room, people_in, playing

PEOPLE = 120
SMALL_ROOM = 4
MOVE_SECONDS = 3
SECONDS = 60
WARM_UP_SECONDS = 8  # New rooms start, count down and show their boards.
STEP_SECONDS = 10
FLOOR_STEP_SECONDS = 6
GROWTH = 1.25
MOST_P99 = 0.25  # A load is held with no error, and a p99 under this.
MOST_DELAY = 1.2
KILLS = 10


class OnTheFloor:
    """Asks the floor as often as a person in a room asks for anything."""

    def __init__(self, site):
        self.wire, self.times, self.faults = on_the_floor(site), [], []

    async def move(self):
        self.times.append(timed(await asyncio.to_thread(self.wire.post, "/floor/")))

    watch = move


class Run(NamedTuple):
    start: float
    end: float
    times: list
    has_faults: bool

    @property
    def p99(self):
        return percentile(self.times, 99) if len(self.times) > 1 else math.inf

    @property
    def is_held(self):
        return self.p99 < MOST_P99 and not self.has_faults


def rooms():
    for name, new_site in databases():
        report(f"Rooms, {name}")
        counting = new_site(*WORKERS)
        counting.environment["DJANGO_SETTINGS_MODULE"] = room_news.COUNTING_SETTINGS
        with counting:
            room_news.one_new_row(counting)
        for measure in (room_news.no_news, _load, _kills):
            with new_site(*WORKERS) as site:
                measure(site)
    room_results.room_results()


def _load(site):
    crowd = _more_rooms(site, [], PEOPLE)
    run = _run(people_in(crowd), WARM_UP_SECONDS, SECONDS)
    on_floor = [OnTheFloor(site) for _person in range(PEOPLE)]
    floor = _run(on_floor, 1, STEP_SECONDS)
    _report_delay(crowd[0].delays(run.start, run.end), floor)
    report(
        f"  {PEOPLE} people for {SECONDS} s, p99",
        f"{run.p99 * 1000:.0f} ms",
        f"the floor's: {floor.p99 * 1000:.0f} ms",
        target(f"< {MOST_P99 * 1000:.0f} ms", run.p99 < MOST_P99),
    )
    people = people_in(crowd)
    started = [stage for person in people for stage in person.started]
    report(
        "    Moves; next rounds, Play agains",
        f"{sum(p.moves for p in people)}; {started.count('reveal')}, {started.count('podium')}",
        f"{len(run.times) / SECONDS:.0f} requests a second",
    )
    _report_faults(site, crowd, "    Errors, lost or doubled rows")

    def in_rooms(count):
        return _run(people_in(_more_rooms(site, crowd, count)), WARM_UP_SECONDS, STEP_SECONDS)

    def on_the_floor_alone(count):
        on_floor.extend(OnTheFloor(site) for _person in range(len(on_floor), count))
        return _run(on_floor, 1, FLOOR_STEP_SECONDS)

    held, by_floor = _greatest_load(run, in_rooms), _greatest_load(floor, on_the_floor_alone)
    report("  Greatest number held", held, f"the floor: {by_floor}")


def _kills(site):
    crowd = _more_rooms(site, [], PEOPLE, patient=True)
    room_crowd.kill_in_mid_round(site, crowd, times=KILLS, pause=MOVE_SECONDS)
    room_crowd.finish_matches(crowd, pause=0.3, seconds=180)
    outages = sum(person.outages for person in people_in(crowd))
    report(f"  kill -9, {KILLS} times", "", f"{outages} requests met an outage")
    finished = sum(room.is_finished for room in crowd)
    all_of_them = target(f"= {len(crowd)}", finished == len(crowd))
    report("    Rooms that reached the podium", str(finished), "", all_of_them)
    _report_faults(site, crowd, "    Errors, lost or doubled rows")
    if finished < len(crowd):
        sys.exit("A room did not finish.")


def _more_rooms(site, crowd, people, **options):
    """The first is full. Rounds are short and differ, so that within a minute some of each end."""
    if not crowd:
        crowd.append(Room(site, seats=MOST_SEATS, rounds=1, rows=3, **options))
    while len(people_in(crowd)) < people:
        rounds, rows = (1, 3)[len(crowd) % 2], 2 + len(crowd) % 3
        crowd.append(Room(site, seats=SMALL_ROOM, rounds=rounds, rows=rows, **options))
    return crowd


def _run(people, warm_up, seconds):
    with playing(people, pause=MOVE_SECONDS):
        time.sleep(warm_up)
        for person in people:
            person.times.clear()
        start = time.monotonic()
        time.sleep(seconds)
    times = [taken for person in people for taken in person.times]
    # The last rows have had no time to arrive.
    end = start + seconds - 2 * MOST_DELAY
    return Run(start, end, times, any(person.faults for person in people))


def _greatest_load(run, run_with):
    """More join at each step, and the others play on. It also says what ended the steps."""
    held, tried = f"< {PEOPLE}", PEOPLE
    while run.is_held:
        held, tried = tried, SMALL_ROOM * math.ceil(tried * GROWTH / SMALL_ROOM)
        run = run_with(tried)
    cause = "errors" if run.has_faults else f"{run.p99 * 1000:.0f} ms"
    return f"{held} ({tried}: {cause})"


def _report_delay(delays, floor):
    """A row that never arrived has an endless delay. At best one waits for a move and a poll."""
    p95 = sorted(delays)[math.ceil(len(delays) * 0.95) - 1] if delays else math.inf
    at_best = 0.95 * POLL_SECONDS + 2 * statistics.median(floor.times)
    report(
        f"  A row reaches {MOST_SEATS - 1} others, p95",
        f"{p95:.2f} s",
        f"polling the floor: {at_best:.2f} s",
        target(f"<= {MOST_DELAY} s", p95 <= MOST_DELAY),
    )
    missing = delays.count(math.inf)
    report(
        "    Not there by the end", str(missing), f"of {len(delays)}", target("= 0", not missing)
    )


def _report_faults(site, crowd, what):
    found = room_crowd.faults(site, crowd)
    rows = room_crowd.rows_answered(people_in(crowd))
    report(what, str(len(found)), f"{rows} rows answered", target("= 0", not found))
    if found:
        sys.exit("\n".join(found[:10]))
