"""The screen stays on in mid-round and on the big screen, with or without Wake Lock."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from games.modes.rooms import moves
from tests.support import rooms
from tests.support.chromium import HOME_NAME
from tests.support.server import wait_until
from tests.support.table import PHONE

COUNT_LOCKS = """
    globalThis.held = 0;
    if (navigator.wakeLock) {
        navigator.wakeLock.request = async () => (held++, {release: () => held--});
    }
"""
# Chromium's terms for a muted video.
PLAYS_OVER_THE_PAGE = """() => {
    const video = document.querySelector("video");
    const {width, height} = video.getBoundingClientRect();
    return !video.paused && video.videoWidth && width * height > innerWidth * innerHeight / 2;
}"""


def until(table, function):
    def is_so():
        table.page.wait_for_timeout(20)
        with suppress(Error):  # News has just sent the page elsewhere.
            return table.page.evaluate(function)

    wait_until(is_so, seconds=20)


def test_a_secure_page_holds_a_lock_while_a_round_is_on(phone):
    otter, fox = rooms.open_room(phone.token, None, way="class")
    phone.page.add_init_script(COUNT_LOCKS)
    phone.page.goto(rooms.room_of(otter).get_absolute_url())
    phone.page.wait_for_event("response", lambda response: "/news/" in response.url)
    assert phone.page.evaluate("held") == 0
    rooms.start(otter)
    until(phone, "held === 1")
    until(phone, "document.dispatchEvent(new Event('visibilitychange'))")
    until(phone, "held === 1")
    rooms.play(fox, "1234")
    until(phone, "held === 0")


def test_over_plain_http_a_video_plays_on_and_is_in_nobodys_way(sit_down, server):
    url = f"http://{HOME_NAME}:{server.port}"
    phone, screen = sit_down(url=url, **PHONE), sit_down(url=url)
    otter, _fox = rooms.open_room(phone.token, None)
    address = rooms.room_of(otter).get_absolute_url()
    screen.page.goto(f"{address}screen/")
    assert screen.page.evaluate("'wakeLock' in navigator") is False
    until(screen, PLAYS_OVER_THE_PAGE)
    screen.page.evaluate("""() => new Promise((done) => {
        document.querySelector("video").addEventListener("seeked", done);
    })""")
    until(screen, PLAYS_OVER_THE_PAGE)

    rooms.start(otter)
    phone.page.goto(address)
    until(phone, PLAYS_OVER_THE_PAGE)
    phone.tap(phone.colour("Red"))
    phone.expect_row(1, "red empty empty empty")
    moves.close_room(otter.room_id)
    expect(screen.page.get_by_text("only those who have a seat")).to_be_visible()
    expect(screen.page.locator("video")).to_have_count(0)
