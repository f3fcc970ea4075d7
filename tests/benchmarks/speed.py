"""A move's cost over HTTP, beside the floor. Requests take turns, so that noise falls on all."""

import statistics
from collections import defaultdict

from tests.benchmarks.common import (
    any_guess,
    databases,
    on_the_floor,
    report,
    report_ratio,
    start_mega,
    timed,
)
from tests.support.games import PASSWORD
from tests.support.wire import Wire

ROUNDS = 150
WARM_UP = 10
TARGETS = {
    "Placing a peg": 2,
    "Confirming a row": 3,
    "The board page": 4,
    "Confirming the last row": 3,
}


def speed():
    for name, new_site in databases():
        with new_site() as site:
            guest, user = Wire(site), Wire(site)
            user.sit_down()
            passwords = {"password1": PASSWORD, "password2": PASSWORD}
            user.post("/accounts/signup/", htmx=False, username="ann", **passwords)
            assert user.get("/accounts/").status == 200
            user.connection.close()  # The server would, while it waits its turn.
            for who, wire in (("a guest", guest), ("signed in", user)):
                report(f"Mega 6 at row 10, {name}, {who}")
                medians = _measure(wire, on_the_floor(site))
                for what, most in TARGETS.items():
                    report_ratio(f"  {what}", medians[what], "the floor", medians["floor"], most)


def _measure(wire, floor):
    times = defaultdict(list)
    tenth = {"row": 10, "pinned": "......"}

    def take(what, answer, expected):
        times[what].append(timed(wire, answer, expected))
        times["floor"].append(timed(floor, floor.post("/floor/")))

    for _round in range(WARM_UP + ROUNDS):
        start_mega(wire, rows=9)
        take("Placing a peg", wire.move("place", pegs="6.....", stamp=1, **tenth), "6.....")
        take("The board page", wire.get("/"), "Row 10, hole 1: orange")
        take("Confirming a row", wire.move("confirm", pegs=any_guess(), **tenth), "Row 10:")
        start_mega(wire, rows=9, level="normal")
        last = wire.move("confirm", pegs=any_guess(), **tenth)
        take("Confirming the last row", last, 'data-phase="over"')
    return {what: statistics.median(taken[WARM_UP:]) for what, taken in times.items()}
