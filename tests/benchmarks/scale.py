"""Two sites, of 100,000 and of 1,000,000 games, asked the same things in turn."""

import statistics
import subprocess
import sys
import time

from tests.benchmarks.common import databases, report, report_ratio, start_mega, timed
from tests.support.games import PASSWORD
from tests.support.wire import Wire

SIZES = (100_000, 1_000_000)
PAGES = {
    "Records": ("/records/", "5 rows"),
    "History": ("/history/", "5 rows"),
    "A leaderboard": ("/leaderboards/?type=mini&level=normal&repeats=on", "You are number"),
}
ADMIN_LISTS = [
    *("records/record/", "records/standing/", "accounts/user/"),
    *("games/player/", "games/game/", "games/guess/", "games/hint/"),
    *("records/record/?type=mini&level=easy", "games/game/?type=mini&outcome__exact=won"),
    *("records/record/?q=player4321", "games/game/?q=player4321", "records/record/?o=5"),
]
EMPTY_ADMIN_LISTS = [
    *("games/game/?type=nano", "games/game/?outcome__exact=lost"),
    *("games/game/?kind__exact=daily", "games/game/?helped__exact=1", "games/game/?strict=yes"),
]


def scale():
    for name, new_site in databases():
        with new_site() as small, new_site() as large:
            report(f"1,000,000 games, {name}")
            wires = [_fill(site, games) for site, games in zip((small, large), SIZES, strict=True)]
            for what, (path, expected) in PAGES.items():
                _compare(what, wires, _page(path, expected), rounds=100, most=1.3)
            _compare("Placing a peg", wires, _place, rounds=40, most=1.3)
            _compare("Confirming a row", wires, _confirm, rounds=40, most=1.3)
            _compare("Ending a game", wires, _give_up, rounds=15, most=1.3)
            for path in ADMIN_LISTS:
                _compare(path, wires, _page(f"/admin/{path}", "result_list"), rounds=9, most=2)
            for path in EMPTY_ADMIN_LISTS:
                _compare(path, wires, _page(f"/admin/{path}", "0 games"), rounds=9, most=2)

            small_mb, large_mb = map(_memory, (small, large))
            report("  Memory", f"{large_mb:.0f} MB", f"100,000 games: {small_mb:.0f} MB", "level")
            _export(large, wires[1])


def _fill(site, games):
    seed = [sys.executable, "-m", "tests.benchmarks.seed", str(games)]
    subprocess.run(seed, env=site.environment, check=True)
    wire = Wire(site)
    wire.sit_down()
    wire.post("/accounts/login/", htmx=False, login="player1", password=PASSWORD)
    return wire


def _compare(what, wires, measure, *, rounds, most):
    times = [[measure(wire) for wire in wires] for _round in range(rounds + 2)][2:]
    small, large = map(statistics.median, zip(*times, strict=True))
    report_ratio(f"  {what}", large, "100,000 games", small, most)


def _place(wire):
    start_mega(wire, rows=9)
    return timed(wire.move("place", row=10, pegs="6.....", stamp=1, pinned="......"), "6.....")


def _confirm(wire):
    start_mega(wire, rows=9)
    return timed(wire.move("confirm", row=10, pegs="654321", pinned="......"), "Row 10:")


def _give_up(wire):
    """On the board that the others play, since the player's place is then worked out again."""
    wire.sit_down()
    wire.post("/new/", htmx=False, type="mini", repeats="on", abandon=wire.game_id)
    wire.sit_down()
    return timed(wire.move("give-up"), "You gave up")


def _page(path, expected):
    return lambda wire: timed(wire.get(path), expected)


def _memory(site):
    return max(worker.memory_info().rss for worker in site.workers) / 1e6


def _export(site, wire):
    everything = {"action": "export_csv", "select_across": 1, "_selected_action": 1, "index": 0}
    wire.headers["Accept-Encoding"] = "identity"
    before, start = _memory(site), time.perf_counter()
    with wire.stream("/admin/records/record/", form=everything) as response:
        response.readline(), response.readline()
        first, lines, peak = time.perf_counter() - start, 1, before
        while block := response.read(1 << 18):
            lines, peak = lines + block.count(b"\n"), max(peak, _memory(site))
    whole = f"all {lines} records: {time.perf_counter() - start:.1f} s"
    report("  CSV export, first record", f"{first:.2f} s", whole, "streams")
    report("  Memory meanwhile", f"+{peak - before:.0f} MB", f"before: {before:.0f} MB", "level")
