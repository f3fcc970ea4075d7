"""The frames that are drawn while a peg is dragged in a room of 40, at full speed."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from playwright.sync_api import sync_playwright

from games.modes.rooms.models import MOST_SEATS
from tests.benchmarks.common import databases, report, target
from tests.benchmarks.paint import FRAME_MS, phone_of
from tests.benchmarks.room_news import confirm, start_a_round
from tests.support.table import centre
from tests.support.wire import Wire

SECONDS = 10
FEWEST_FRAMES = 59  # a second, of the 60 that the screen has
COUNT = """(seconds) => {
    const [times, list] = [[], document.getElementById("room-boards")];
    let changes = 0;
    new MutationObserver(() => changes++).observe(list, { childList: true, subtree: true });
    window.counted = new Promise((resolve) => requestAnimationFrame(function note(time) {
        times.push(time);
        if (time - times[0] < seconds * 1000) requestAnimationFrame(note);
        else resolve([times, changes]);
    }));
}"""


def drag():
    _name, new_site = next(databases())
    with new_site() as site, sync_playwright() as playwright, ThreadPoolExecutor() as beside:
        player, *rivals = (Wire(site) for _seat in range(MOST_SEATS))
        address = start_a_round(player, *rivals)
        table = phone_of(player, site, playwright)
        table.page.goto(address, wait_until="load")
        table.page.wait_for_timeout(1000)

        report(f"Frames a second in a room of {MOST_SEATS}")
        at_rest = _frames(table, lambda _table: time.sleep(SECONDS))
        _report("A drag", _frames(table, _circle), at_rest)
        rows = beside.submit(_play_a_row_each, rivals)
        times, changes = _frames(table, _circle)
        rows.result()
        assert changes >= SECONDS / 2, "no news came"
        _report(f"A drag, while {len(rivals)} rows arrive", (times, changes), at_rest)


def _frames(table, act):
    table.page.evaluate(COUNT, SECONDS)
    act(table)
    return table.page.evaluate("() => window.counted")


def _circle(table):
    """Over the row in hand and the rows above it."""
    table.drag(table.colour("Red"), table.hole(3), release=False)
    middle, start = centre(table.hole(3)), time.monotonic()
    while (spent := time.monotonic() - start) < SECONDS:
        x, y = 80 * math.sin(3 * spent), 40 * math.cos(3 * spent) - 40
        table.pointer.move({"x": middle["x"] + x, "y": middle["y"] + y})
    assert table.page.locator(".is-dragged").count() == 1
    table.pointer.up()


def _play_a_row_each(rivals):
    for wire in rivals:
        confirm(wire, 1, "112233")
        time.sleep(0.8 * SECONDS / len(rivals))


def _report(what, counted, at_rest):
    (rate, figure), (_rate, baseline) = _rate_of(counted[0]), _rate_of(at_rest[0])
    goal = target(f">= {FEWEST_FRAMES}", rate >= FEWEST_FRAMES)
    report(f"  {what}", figure, f"at rest: {baseline}", goal)


def _rate_of(times):
    gaps = [later - earlier for earlier, later in pairwise(times)]
    rate = 1000 * len(gaps) / sum(gaps)
    return rate, f"{rate:.1f}, {sum(gap > 1.5 * FRAME_MS for gap in gaps)} late"
