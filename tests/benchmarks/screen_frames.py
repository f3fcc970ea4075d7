"""The frames that the big screen draws while 40 seats play, beside the same page left idle."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from playwright.sync_api import sync_playwright

from games.modes.rooms.models import MOST_SEATS
from tests.benchmarks.common import any_guess, databases, report, target
from tests.benchmarks.paint import FRAME_MS
from tests.benchmarks.room_news import confirm, start_a_round
from tests.support import chromium
from tests.support.room_pages import secrets
from tests.support.wire import Wire

SECONDS = 10
ROWS_EACH = 2
FEWEST_FRAMES = 55  # a second
TELEVISION = {"width": 1280, "height": 720}
COUNT = """(seconds) => new Promise((resolve) => {
    const times = [];
    requestAnimationFrame(function note(time) {
        times.push(time);
        if (time - times[0] < seconds * 1000) requestAnimationFrame(note);
        else resolve(times);
    });
})"""
ROWS_SHOWN = """() => [...document.querySelectorAll(".rival")]
    .reduce((sum, { dataset }) => sum + Number(dataset.played), 0)"""


def screen_frames():
    _name, new_site = next(databases())
    with new_site() as site, sync_playwright() as playwright, ThreadPoolExecutor() as beside:
        seats = [Wire(site) for _seat in range(MOST_SEATS)]
        address = start_a_round(*seats)
        page = chromium.launch(playwright).new_page(viewport=TELEVISION)
        page.goto(f"{site.url}{address}screen/")
        page.wait_for_timeout(1000)

        _rate, idle = _rate_of(page.evaluate(COUNT, SECONDS / 2))
        playing = beside.submit(_play, seats, secrets(site)[seats[0].game_id])
        rate, figure = _rate_of(page.evaluate(COUNT, SECONDS))
        rows = page.evaluate(ROWS_SHOWN)
        playing.result()
        assert rows >= MOST_SEATS, "too little news came"
        report(f"The big screen at 720p, with {MOST_SEATS} seats")
        goal = target(f">= {FEWEST_FRAMES}", rate >= FEWEST_FRAMES)
        report(f"  Frames a second, over {rows} rows", figure, f"idle: {idle}", goal)


def _play(seats, secret):
    """In their last row, one in four finds the code."""
    start, moves = time.monotonic(), ROWS_EACH * len(seats)
    for move in range(moves):
        earlier, number = divmod(move, len(seats))
        solves = earlier + 1 == ROWS_EACH and number % 4 == 0
        confirm(seats[number], earlier + 1, secret if solves else any_guess())
        time.sleep(max(0, start + SECONDS * (move + 1) / moves - time.monotonic()))


def _rate_of(times):
    gaps = [later - earlier for earlier, later in pairwise(times)]
    rate = 1000 * len(gaps) / sum(gaps)
    return rate, f"{rate:.1f}, {sum(gap > 1.5 * FRAME_MS for gap in gaps)} late"
