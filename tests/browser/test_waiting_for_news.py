"""Which of a browser's windows hold a request for news."""

from playwright.sync_api import expect

from games.modes.rooms import seating
from tests.support import games, rooms
from tests.support.server import wait_until

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def waiting_requests(context):
    """A set that keeps itself up to date."""
    waiting = set()
    context.on("request", lambda sent: "mastermind-wait" in sent.headers and waiting.add(sent))
    context.on("requestfinished", lambda sent: waiting.discard(sent))
    context.on("requestfailed", lambda sent: waiting.discard(sent))
    return waiting


def until(page, condition):
    wait_until(lambda: page.wait_for_timeout(20) or condition(), seconds=10)


def test_a_hidden_tab_holds_no_request_and_asks_every_15_seconds(desk):
    (otter,) = rooms.open_room(desk.token)
    page, waiting = desk.page, waiting_requests(desk.page.context)
    page.clock.install()
    page.goto(rooms.room_of(otter).get_absolute_url())
    until(page, lambda: waiting)
    page.evaluate(SET_HIDDEN, True)
    until(page, lambda: not waiting)
    seating.join(room=rooms.room_of(otter), player=games.player_for(None), name="Fox")
    page.clock.run_for(15_000)
    expect(page.get_by_role("heading", name="2 players")).to_be_visible()
    desk.wait_for_a_round_trip()
    assert not waiting
    page.evaluate(SET_HIDDEN, False)
    until(page, lambda: waiting)


def test_of_seven_windows_four_wait_and_all_get_the_news(desk):
    (otter,) = rooms.open_room(desk.token)
    context = desk.page.context
    waiting = waiting_requests(context)
    pages = [desk.page, *(context.new_page() for _window in range(6))]
    for page in pages:
        with page.expect_response("**/rooms/news/**"):
            page.goto(rooms.room_of(otter).get_absolute_url(), timeout=10_000)
    until(desk.page, lambda: len(waiting) == 4)
    seating.join(room=rooms.room_of(otter), player=games.player_for(None), name="Fox")
    for page in pages:
        expect(page.get_by_role("heading", name="2 players")).to_be_visible()
    pages[0].goto("about:blank")
    until(pages[1], lambda: any(sent.frame.page in pages[4:] for sent in waiting))
