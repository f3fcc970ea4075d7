"""A player in any engine's window, on a home network. Things are named by CSS selectors."""

import math
import time
from contextlib import suppress
from operator import attrgetter

from games.middleware.visitors import COOKIE
from games.models import Player
from tests.support import games, windows
from tests.support.chromium import HOME_NAME

PATIENCE = 20  # seconds
# A control that has just appeared ignores the same key, or a press at the same spot, for 500 ms.
SECOND_PRESS = 0.55
SAME_SPOT = 60  # pixels, with room to spare

BOX = "(selector) => document.querySelector(selector)?.getBoundingClientRect().toJSON()"
TEXT = "(selector) => document.querySelector(selector)?.textContent.replace(/\\s+/g, ' ') ?? ''"
CENTRE_IF_PRESSABLE = """(selector) => {
    const element = document.querySelector(selector);
    if (!element || element.matches(":disabled")) return null;
    const {x, y, width, height} = element.getBoundingClientRect();
    const centre = [Math.round(x + width / 2), Math.round(y + height / 2)];
    return element.contains(document.elementFromPoint(...centre)) ? centre : null;
}"""
# WebKit's driver returns from a navigation before the page's modules have run.
HAS_LOADED = "() => !window.isLeft && document.readyState === 'complete'"
NOTE_ERRORS = """() => {
    const note = (text) => sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`;
    addEventListener("error", ({message}) => note(message));
    addEventListener("unhandledrejection", ({reason}) => note(reason));
    addEventListener("securitypolicyviolation", ({violatedDirective}) => note(violatedDirective));
}"""
TAP = [("down",), ("up",)]


def colour(digit):
    return f".board-palette [data-peg='{digit}']"


def hole(number):
    return f".is-current .hole:nth-child({number})"


class Phone:
    def __init__(self, window, relay):
        self.window, self.relay = window, relay
        self.url = f"http://{HOME_NAME}:{relay.port}"
        self.token = games.new_token()
        self.pressed_at, self.pressed_spot = -math.inf, (0, 0)
        self.open("/help/")
        window.set_cookie(COOKIE, self.token)

    def put_down(self):
        """Returns the scripts' errors, and leaves nothing for the window's next player."""
        self.open("/help/")
        errors = self.window.run("() => sessionStorage.errors ?? ''")
        self.window.run("() => { sessionStorage.clear(); localStorage.clear(); }")
        return errors

    def open(self, path):
        self.window.run("() => { window.isLeft = true; }")
        self.window.get(self.url + path)
        self.wait_for(HAS_LOADED)
        self.window.run(NOTE_ERRORS)
        return self

    def deal(self, secret="1234", rows=()):
        games.play_rows(games.deal(self.token, secret), *rows)
        return self.open("/")

    @property
    def stored(self):
        return Player.objects.get(token_hash=games.token_hash(self.token)).current_game()

    # Looking

    def wait_until(self, read, is_right=bool):
        deadline, seen = time.monotonic() + PATIENCE, None
        while True:
            with suppress(*windows.ERRORS):  # A script fails while one page gives way to the next.
                if is_right(seen := read()):
                    return seen
            assert time.monotonic() < deadline, f"gave up waiting; last seen: {seen!r}"
            time.sleep(0.02)

    def wait_for(self, function, *arguments):
        return self.wait_until(lambda: self.window.run(function, *arguments))

    def box(self, selector):
        return self.wait_for(BOX, selector)

    def centre(self, selector):
        return self.wait_for(CENTRE_IF_PRESSABLE, selector)

    def expect_text(self, text, selector="[role=status]"):
        self.wait_until(lambda: self.window.run(TEXT, selector) or "", lambda seen: text in seen)

    def expect_saved(self, pegs, pinned="...."):
        read = attrgetter("draft_pegs", "draft_locked")
        self.wait_until(lambda: read(self.stored), lambda saved: saved == (pegs, pinned))

    # Doing

    def gesture(self, spot, *steps):
        """No answer comes until it ends: Firefox's driver fails on a page that is being left."""
        with self.relay.stalled():
            self.window.gesture([("move", *spot), *steps])
        self.pressed_at, self.pressed_spot = time.monotonic(), spot

    def pause_after_last_press(self):
        time.sleep(max(0, self.pressed_at + SECOND_PRESS - time.monotonic()))

    def tap(self, *selectors):
        """For colours, holes and pins, which count every tap."""
        for selector in selectors:
            self.gesture(self.centre(selector), *TAP)

    def press(self, *selectors):
        for selector in selectors:
            if math.dist(self.centre(selector), self.pressed_spot) < SAME_SPOT:
                self.pause_after_last_press()
            self.tap(selector)

    def double_tap(self, spot):
        self.pause_after_last_press()
        self.gesture(spot, *TAP, ("pause", 130), *TAP)

    def timed_double_tap(self, spot):
        """Returns the milliseconds between the two taps, as the page saw them."""
        self.window.run("""() => {
            window.taps = [];
            for (const kind of ["pointerdown", "pointerup"]) {
                addEventListener(kind, () => taps.push(performance.now()), true);
            }
        }""")
        self.double_tap(spot)
        return self.wait_for("() => taps.length >= 4 && taps.at(-1) - taps[0]")

    def drag(self, source, target):
        start, end = self.centre(source), self.centre(target)
        way = [
            ("move", *(round(a + (b - a) * step / 4) for a, b in zip(start, end, strict=True)))
            for step in range(1, 5)
        ]
        self.gesture(start, ("down",), *way, ("up",))

    def long_press(self, selector):
        self.gesture(self.centre(selector), ("down",), ("pause", 900), ("up",))

    def type(self, keys):
        """A newline is Enter, \\b Backspace and \\x1b Escape."""
        with self.relay.stalled():
            self.window.type(keys)
