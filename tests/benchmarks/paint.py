"""From an input to the frame that shows its peg, on a slow link and a slow phone."""

import statistics

from playwright.sync_api import sync_playwright

from tests.benchmarks.common import databases, percentile, report, start_mega, target
from tests.support import chromium
from tests.support.chromium import slow_link
from tests.support.table import PHONE, Table
from tests.support.wire import Wire

INPUTS = 60
FRAME_MS = 1000 / 60
# A frame's callbacks run just before it is drawn, and a message sent from one arrives just after.
WATCH = """(type) => {
    const pegs = () => [...document.querySelectorAll(".is-current .hole")]
        .map((hole) => hole.dataset.peg);
    window.painted = new Promise((resolve) => addEventListener(type, ({ timeStamp }) => {
        const before = String(pegs());
        requestAnimationFrame(() => {
            const changed = String(pegs()) !== before;
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve([changed, performance.now() - timeStamp]);
            port2.postMessage(null);
        });
    }, { capture: true, once: true }));
}"""


def paint():
    _name, new_site = next(databases())
    with new_site() as site, sync_playwright() as playwright:
        wire = Wire(site)
        start_mega(wire, rows=9)
        table = phone_of(wire, site, playwright)
        table.page.goto("/")
        table.tap(table.colour("Red"))
        table.keys("Backspace")  # Quick fill has placed it.
        slow_link(table.page, 300)
        session = table.page.context.new_cdp_session(table.page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})

        report("A peg, with 300 ms of latency, CPU / 4")
        for name, event, place, idle in (
            ("tap", "pointerup", lambda: table.tap(table.hole(1)), lambda: table.tap(table.status)),
            ("key", "keydown", lambda: table.type("2"), lambda: table.type("x")),
        ):
            placed, unused = [], []
            for _input in range(INPUTS):
                placed.append(_watch(table.page, event, place))
                table.keys("Backspace")
                table.page.wait_for_timeout(800)
                unused.append(_watch(table.page, event, idle))
            at_once = sum(changed for changed, _ms in placed)
            idle_changes = sum(changed for changed, _ms in unused)
            figure, baseline = f"{at_once} of {INPUTS}", f"an idle {name}: {idle_changes}"
            report(f"  In the frame after a {name}", figure, baseline, f"= {INPUTS}")
            _compare("median", statistics.median, placed, unused, frames=1)
            _compare(
                "95th percentile", lambda times: percentile(times, 95), placed, unused, frames=2
            )


def phone_of(wire, site, playwright):
    context = chromium.launch(playwright).new_context(base_url=site.url, **PHONE)
    context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in wire.cookies.items()])
    return Table(context.new_page(), token=None, touch=True)


def _watch(page, event, act):
    page.evaluate(WATCH, event)
    act()
    return page.evaluate("() => window.painted")


def _compare(what, measure, placed, unused, *, frames):
    busy, idle = (measure([ms for _changed, ms in inputs]) for inputs in (placed, unused))
    goal = target(f"<= {idle + frames * FRAME_MS:.0f} ms", busy <= idle + frames * FRAME_MS)
    report(f"    Until drawn, {what}", f"{busy:.0f} ms", f"idle: {idle:.0f} ms", goal)
