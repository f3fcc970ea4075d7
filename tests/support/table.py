"""A player at the board in a real browser, who finds things by role and accessible name."""

import math
import re
import time
from contextlib import contextmanager, nullcontext

from playwright.sync_api import expect

from games.models import Player
from games.moves import devices
from tests.support import games

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
CENTRE = """control => {
    const box = control.getBoundingClientRect();
    return {x: box.x + box.width / 2, y: box.y + box.height / 2};
}"""
SECOND_PRESS_MS = 520
LONG_PRESS_MS = 900  # real time, so that the browser too takes it for a long press
LOADS_A_PAGE = "control => control.type === 'submit' && control.form.method !== 'dialog'"


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def is_same_press(one, other):
    """Each is a point, or a key as it is typed."""
    if isinstance(one, dict) and isinstance(other, dict):
        return math.dist(one.values(), other.values()) <= 20
    return one == other and one in ("\n", " ")


class Mouse:
    def __init__(self, page):
        self.mouse = page.mouse

    def down(self, point):
        self.mouse.move(**point)
        self.mouse.down()

    def move(self, point):
        self.mouse.move(**point)

    def up(self):
        self.mouse.up()


class Finger:
    """Touches that enter the browser where a screen's do, so scrolling and zooming are live."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def down(self, point):
        self.send("touchStart", [point])

    def move(self, point):
        self.send("touchMove", [point])

    def up(self):
        self.send("touchEnd", [])

    def send(self, kind, points, **more):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more})


class Table:
    def __init__(self, page, token, *, touch=False, javascript=True):
        self.page = page
        self.token = token
        self.touch = touch
        self.javascript = javascript
        self.pointer = Finger(page) if touch else Mouse(page)
        self.last_press, self.last_press_at = None, 0
        self.status = page.get_by_role("status")

    def deal(self, secret="1234", rules=games.MINI, rows=(), **preferences):
        games.play_rows(games.deal(self.token, secret, rules, **preferences), *rows)
        self.page.goto("/")
        return self

    def start_match(self, secret=None, **options):
        game = games.start_match(self.token, **options)
        if secret:
            games.hide(game, secret)
        self.page.goto("/")
        return self

    def add_player(self, name, face="2"):
        """On a device where nobody has played, that is its first player."""
        device = games.token_hash(self.token)
        present = Player.objects.on_device(device).first() or games.player_for(self.token)
        details = {"name": name, "face": face}
        return devices.add_player(device_hash=device, present=present, details=details)

    def second_tab(self):
        page = self.page.context.new_page()
        page.goto("/")
        return Table(page, self.token, touch=self.touch)

    @property
    def player(self):
        return Player.objects.get(token_hash=games.token_hash(self.token))

    @property
    def stored(self):
        return self.player.current_game()

    # Finding

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def colour(self, name):
        return self.page.get_by_role("radio", name=name, exact=True)

    def hole(self, number):
        return self.page.get_by_role("button", name=re.compile(rf", hole {number}:"))

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def peg(self, row, hole):
        return self.page.locator(f"[data-row='{row}'] .hole").nth(hole - 1)

    # Doing

    @contextmanager
    def meant(self, first, last):
        """Presses that are meant come too late to be taken for the second half of a double one.

        Nor do they come before the page's scripts, which follow what it shows.
        """
        self.page.wait_for_load_state()
        if first is not None and is_same_press(first, self.last_press):
            since = 1000 * (time.monotonic() - self.last_press_at)
            self.page.wait_for_timeout(max(0, SECOND_PRESS_MS - since))
        yield
        self.last_press, self.last_press_at = last, time.monotonic()

    def intercept(self, pattern, handler, **options):
        """`page.route`, but it waits: for a moment, a page that is open still gets past a route."""
        self.page.route(pattern, handler, **options)
        if self.page.url == "about:blank":
            return
        self.page.route("**/intercepted", lambda route: route.fulfill(status=204))
        ask = "() => fetch('/intercepted').then(({status}) => status)"
        assert any(self.page.evaluate(ask) == 204 for _try in range(100))

    def tap(self, *locators):
        point = locators[0].evaluate(CENTRE) if self.javascript else None  # A script is the guard.
        with self.meant(point, point if len(locators) == 1 else None):
            self._tap(locators)

    def _tap(self, locators):
        for locator in locators:
            loads_a_page = not self.javascript and locator.evaluate(LOADS_A_PAGE)
            with self.page.expect_navigation() if loads_a_page else nullcontext():
                locator.tap() if self.touch else locator.click()

    def press(self, name):
        self.tap(self.button(name))

    def agree(self):
        self.tap(self.page.get_by_role("button", name=re.compile("^Yes")))

    def drag(self, source, target, *, release=True):
        start, end = centre(source), centre(target)
        self.pointer.down(start)
        for step in range(1, 6):
            self.pointer.move({k: start[k] + (end[k] - start[k]) * step / 5 for k in "xy"})
        if release:
            self.pointer.up()

    def long_press(self, locator):
        self.pointer.down(centre(locator))
        self.page.wait_for_timeout(LONG_PRESS_MS)
        self.pointer.up()

    def type(self, keys):
        """A newline is Enter."""
        with self.meant(keys[0], keys[-1]):
            self.page.keyboard.type(keys)

    def keys(self, *names):
        first, last = ({"Enter": "\n", "Space": " "}.get(names[end]) for end in (0, -1))
        with self.meant(first, last):
            for name in names:
                self.page.keyboard.press(name)

    def wake(self):
        """As when the tab is looked at again."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def wait_for_a_frame(self):
        """Sending, sounds, tips and announcements wait for one. None comes on a paused clock."""
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def wait_for_a_round_trip(self):
        self.page.evaluate("fetch('/healthz').then(() => null)")

    def wait_for_answers(self):
        """To all moves so far. A status alone may be the one that says that they are late."""
        self.page.wait_for_function("() => localStorage.length === 0")

    def catch_up(self):
        """Let whatever the page has set off so far reach the server."""
        self.wait_for_a_frame()
        self.wait_for_a_round_trip()

    # Checking

    def expect_row(self, row, pegs):
        for number, peg in enumerate(pegs.split(), start=1):
            expect(self.button(f"Row {row}, hole {number}: {peg}")).to_be_visible()

    def expect_stored(self, read, wanted):
        stored = Player.objects.filter(token_hash=games.token_hash(self.token))
        for _ in range(500):
            if stored.exists() and read(self.stored) == wanted:
                return
            self.page.wait_for_timeout(20)
        assert read(self.stored) == wanted

    def expect_saved(self, pegs, pinned=None):
        self.expect_stored(lambda game: game.draft_pegs, pegs)
        if pinned:
            self.expect_stored(lambda game: game.draft_locked, pinned)

    def expect_guesses(self, *wanted):
        self.expect_stored(games.guesses, list(wanted))
