"""Two sites, of 10,000 and of 100,000 games, asked the same things in turn."""

import statistics
import subprocess
import sys
import time

from tests.benchmarks.common import (
    databases,
    report,
    report_ratio,
    start_mega,
    target,
    timed,
    timed_peg,
)
from tests.support.wire import Wire

SIZES = (10_000, 100_000)
MOST_SLOWER = 1.3  # what a player asks for, on the larger site
LONGEST_WAIT = 0.5  # for a page of the admin
PAGES = {
    "Records": ("/records/", "5 rows"),
    "History": ("/history/", "5 rows"),
    "A leaderboard": ("/leaderboards/?rules=4x6x10", "You are number"),
}
ADMIN_LISTS = [
    *("records/record/", "records/leaderboardentry/", "accounts/user/"),
    *("games/player/", "games/game/", "games/guess/", "games/hint/"),
    *("records/record/?type=mini&level=easy", "games/game/?type=mini&outcome__exact=won"),
    *("records/record/?q=player321", "games/game/?q=player321", "records/record/?o=5"),
    *("games/game/?o=2", "games/game/?p=90"),
]
EMPTY_ADMIN_LISTS = [
    *("games/game/?type=nano", "games/game/?outcome__exact=lost", "games/game/?strict=yes"),
    *("games/game/?kind_name__exact=daily", "games/game/?helped__exact=1", "games/game/?q=zo"),
]


def scale():
    for name, new_site in databases():
        with new_site() as small, new_site() as large:
            report(f"100,000 games, {name}")
            wires = [_fill(site, games) for site, games in zip((small, large), SIZES, strict=True)]
            for what, (path, expected) in PAGES.items():
                _compare(what, wires, _page(path, expected), rounds=100)
            _compare("Placing a peg", wires, _place, rounds=40)
            _compare("Confirming a row", wires, _confirm, rounds=40)
            _compare("Ending a game", wires, _give_up, rounds=15)
            _wait_in_the_admin("", wires, "Players and games per day")
            for path in ADMIN_LISTS:
                _wait_in_the_admin(path, wires, "result_list")
            for path in EMPTY_ADMIN_LISTS:
                _wait_in_the_admin(path, wires, "0 games")

            small_mb, large_mb = map(_memory, (small, large))
            report("  Memory", f"{large_mb:.0f} MB", f"10,000 games: {small_mb:.0f} MB", "level")
            _export(large, wires[1])


def _fill(site, games):
    seed = [sys.executable, "-m", "tests.benchmarks.seed", str(games)]
    subprocess.run(seed, env=site.environment, check=True)
    wire = Wire(site)
    wire.sign_in("player1")
    return wire


def _medians(wires, measure, rounds):
    times = [[measure(wire) for wire in wires] for _round in range(rounds + 2)][2:]
    return map(statistics.median, zip(*times, strict=True))


def _compare(what, wires, measure, *, rounds):
    small, large = _medians(wires, measure, rounds)
    report_ratio(f"  {what}", large, "10,000 games", small, MOST_SLOWER)


def _wait_in_the_admin(path, wires, expected):
    small, large = _medians(wires, _page(f"/admin/{path}", expected), rounds=5)
    goal = target(f"< {LONGEST_WAIT * 1000:.0f} ms", large < LONGEST_WAIT)
    baseline = f"10,000 games: {small * 1000:.0f} ms"
    report(f"  {path or 'The admin’s front page'}", f"{large * 1000:.0f} ms", baseline, goal)


def _place(wire):
    start_mega(wire, rows=9)
    return timed_peg(wire.move("place", row=10, pegs="6.....", stamp=1, pinned="......"))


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
