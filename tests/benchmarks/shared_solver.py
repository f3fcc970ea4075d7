"""One player's coach and result card while others keep the solver busy, beside a quiet site's."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

from games.modes.rooms.models import MOST_SEATS
from tests.benchmarks.common import any_guess, databases, percentile, report, target, timed
from tests.benchmarks.neighbours import LARGEST, finished_game, seated, start_game
from tests.support.room_pages import fill_room, step_to_start

QUIET_SECONDS = 15
PAUSE = 0.05
EXPERTS = MOST_SEATS - 2
STARTS = 3
REVIEWS = 40
MOST_TIMES_QUIET = 10


def shared_solver():
    for name, new_site in databases():
        with new_site() as site:
            report(f"Another player's coach on mega 6, {name}")
            player = _uses_the_coach(seated(site))
            for _warm_up in range(10):
                next(player)
            quiet = _beside(player, lambda: time.sleep(QUIET_SECONDS))
            for what, load in (("A room of 38 experts", _experts), ("40 reviews", _reviews)):
                work = load(site)
                start = time.perf_counter()
                busy = _beside(player, *work)
                report(f"  {what} on 6x11", f"{time.perf_counter() - start:.1f} s")
                for kind, times in busy.items():
                    _report(kind, times, quiet[kind])
            assert "Traceback" not in site.output, site.output


def _uses_the_coach(wire):
    """Yields what was asked for, and its time. Every position is new to the solver."""
    while True:
        start_game(wire, type="mega", level="easy", repeats="on")
        for row in range(1, 4):
            timed(wire.move("confirm", row=row, pegs=any_guess(), pinned="......"))
            yield "A suggestion", timed(wire.move("suggest"), "The coach suggests")
        wire.move("give-up")
        yield "A result card", timed(wire.get(f"/board/{wire.game_id}/comment/"))


def _beside(player, *work):
    times = {"A suggestion": [], "A result card": []}
    with ThreadPoolExecutor(len(work)) as pool:
        running = list(map(pool.submit, work))
        while wait(running, timeout=PAUSE).not_done:
            kind, seconds = next(player)
            times[kind].append(seconds)
        for finished in running:
            finished.result()
    return times


def _experts(site):
    host = seated(site)
    address = fill_room(host, **LARGEST, rounds_wanted=5)
    for _seat in range(EXPERTS):
        host.post(f"{address}computer/", htmx=False)
    site.query("UPDATE games_seat SET strength = 'expert' WHERE strength <> ''")

    def start_rounds():
        for _round in range(STARTS):
            step = step_to_start(host.get(address).text)
            host.post(f"{address}start/", htmx=False, step=step)
            (step,) = site.query("SELECT step FROM games_room")[0]
            host.post(f"{address}end/", htmx=False, step=step)
        played = site.query("SELECT count(*) FROM games_roundentry WHERE strength = 'expert'")
        assert played == [(STARTS * EXPERTS,)]

    return [start_rounds]


def _reviews(site):
    wires = [seated(site) for _wire in range(REVIEWS)]
    for wire in wires:
        finished_game(wire)
    return [lambda wire=wire: timed(wire.move("review")) for wire in wires]


def _report(kind, times, quiet_times):
    p95, quiet = percentile(times, 95), percentile(quiet_times, 95)
    report(
        f"    {kind}, p95",
        f"{p95 * 1000:.0f} ms, {p95 / quiet:.1f}x",
        f"quiet: {quiet * 1000:.0f} ms; {len(times)} and {len(quiet_times)} requests",
        target(f"<= {MOST_TIMES_QUIET}x", p95 <= MOST_TIMES_QUIET * quiet),
    )
