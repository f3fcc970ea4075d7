"""From asking for the board to a key placing a peg, on a slow link."""

import statistics

from playwright.sync_api import sync_playwright

from tests.benchmarks.common import databases, report, target
from tests.support import chromium
from tests.support.chromium import Traffic, slow_link
from tests.support.table import PHONE

VISITS = 5
LATENCY_MS = 600
MOST_ROUND_TRIPS, MOST_REQUESTS, MOST_BYTES = 3, 8, 60_000
# Presses a key again and again from the page's first moment, and notes when a peg has come of it.
PRESS = """window.placedAt = new Promise((resolve) => {
    const timer = setInterval(() => {
        document.body?.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
        if (!document.querySelector('.is-current [data-peg="1"]')) return;
        clearInterval(timer);
        resolve(performance.now());
    }, 5);
})"""
LOADED_AT = "performance.getEntriesByType('navigation')[0].domInteractive"


def visit():
    _name, new_site = next(databases())
    with new_site() as site, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        bare, first, second = zip(*(_come_twice(browser, site) for _ in range(VISITS)), strict=True)
    report(f"Until a key places a peg, with {LATENCY_MS} ms of latency")
    baseline = f"a bare page: {statistics.median(bare) / LATENCY_MS:.1f}"
    for name, visits, most in (("first", first, MOST_REQUESTS), ("second", second, 1)):
        times, requests, sizes = zip(*visits, strict=True)
        trips = statistics.median(times) / LATENCY_MS
        goal = target(f"<= {MOST_ROUND_TRIPS}", trips <= MOST_ROUND_TRIPS)
        report(f"  A {name} visit, in round trips", f"{trips:.1f}", baseline, goal)
        goal = target(f"<= {most}", max(requests) <= most)
        report("    Requests", str(max(requests)), "", goal)
        goal = target(f"<= {MOST_BYTES} B", max(sizes) <= MOST_BYTES)
        report("    Bytes", f"{max(sizes):.0f} B", "", goal)


def _come_twice(browser, site):
    """The time of a bare page, and of each visit its time, its requests and their bytes."""
    with browser.new_context(base_url=site.url, **PHONE) as context:
        page = context.new_page()
        slow_link(page, LATENCY_MS)
        page.goto("/healthz")
        bare = page.evaluate(LOADED_AT)
        page.add_init_script(PRESS)
        return bare, _visit(page), _visit(page)


def _visit(page):
    page.goto("about:blank")
    traffic = Traffic(page)
    page.goto("/", wait_until="networkidle")
    return page.evaluate("window.placedAt"), len(traffic.fetched), traffic.size
