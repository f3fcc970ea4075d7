"""A move's cost over HTTP, beside the floor. Requests take turns, so that noise falls on all.

A second site does not sync its commits. It shows what syncing costs a confirm, and has the floor.
With BENCH_AGAINST=COMMIT, that commit's site is served too, and takes its turns.
"""

import os
import statistics
from collections import defaultdict
from contextlib import ExitStack

from tests.benchmarks.common import (
    any_guess,
    checkout,
    databases,
    on_the_floor,
    report,
    report_ratio,
    signed_up,
    start_mega,
    timed,
    timed_peg,
)
from tests.support.server import ROOT
from tests.support.wire import Wire

ROUNDS = 60
WARM_UP = 10
TARGETS = {
    "Placing a peg": 2.5,
    "Confirming a row": 3,
    "The board page": 5,
    "Confirming the last row": 5,
}
MOST_SLOWER = 1.2  # than the other commit


def speed():
    against = os.environ.get("BENCH_AGAINST")
    for name, new_site in databases():
        with ExitStack() as running:
            roots = [ROOT, *([running.enter_context(checkout(against))] if against else [])]
            sites = [running.enter_context(new_site(root=root)) for root in roots]
            sites.append(running.enter_context(new_site(module="unsynced")))
            for who, arrive in (("a guest", Wire), ("signed in", signed_up)):
                report(f"Mega 6 at row 10, {name}, {who}")
                wires = list(map(arrive, sites))
                ours, *others, unsynced = _measure(wires, on_the_floor(sites[-1]))
                for what, most in TARGETS.items():
                    report_ratio(f"  {what}", ours[what], "the floor", ours["floor"], most)
                    for other in others:
                        report_ratio("", ours[what], against, other[what], MOST_SLOWER)
                synced, without = (times["Confirming a row"] * 1000 for times in (ours, unsynced))
                report("  Confirming a row, synced", f"{synced:.2f} ms", f"not: {without:.2f} ms")


def _measure(wires, floor):
    """For each site, the median of each kind of request."""
    times = {wire: defaultdict(list) for wire in wires}
    for _round in range(WARM_UP + ROUNDS):
        for wire in wires:
            _play_a_round(wire, floor, times[wire])
    return [
        {what: statistics.median(taken[WARM_UP:]) for what, taken in of_a_site.items()}
        for of_a_site in times.values()
    ]


def _play_a_round(wire, floor, times):
    def take(what, seconds):
        times[what].append(seconds)
        times["floor"].append(timed(floor.post("/floor/")))

    tenth = {"row": 10, "pinned": "......"}
    start_mega(wire, rows=9)
    peg = wire.move("place", pegs="6.....", stamp=1, **tenth)
    # An earlier commit, which `BENCH_AGAINST` may name, sends the row back.
    take("Placing a peg", timed(peg, "6.....") if peg.text else timed_peg(peg))
    take("The board page", timed(wire.get("/"), "Row 10, hole 1: orange"))
    take("Confirming a row", timed(wire.move("confirm", pegs=any_guess(), **tenth), "Row 10:"))
    start_mega(wire, rows=9, level="normal")
    last = wire.move("confirm", pegs=any_guess(), **tenth)
    take("Confirming the last row", timed(last, 'data-phase="over"'))
