"""One page as several devices show it, which costs far less than reaching it on each."""

from typing import NamedTuple

from tests.support.server import wait_until

# Nothing while colours are still on their way from the last look.
SHOWN = """() => !document.getAnimations().some((motion) => motion instanceof CSSTransition) && [
    document.documentElement.clientWidth,
    document.documentElement.clientHeight,
    matchMedia("(pointer: coarse)").matches,
    matchMedia("(prefers-color-scheme: dark)").matches,
]"""


class Look(NamedTuple):
    name: str
    width: int
    height: int
    is_phone: bool = False
    is_dark: bool = False


SMALL_WINDOW = Look("a small window", 320, 568)
LOW_WINDOW = Look("a low window", 568, 320)
LIGHT_PHONE = Look("a light phone", 320, 568, is_phone=True)
LARGE_PHONE = Look("a large phone", 390, 844, is_phone=True)
DARK_DESKTOP = Look("a dark desktop", 1280, 800, is_dark=True)


class Looks:
    """`checks` has a list for each look. Each takes the page and the scene, and lists the faults.

    Between scenes the page has the first look. It must have no viewport of Playwright's.
    """

    def __init__(self, page, checks):
        self.page, self.checks = page, checks
        self.session = page.context.new_cdp_session(page)
        self.first, self.present = next(iter(checks)), None
        self._take(self.first)

    def faults(self, scene):
        self.page.wait_for_load_state()
        found = []
        for look, checks in self.checks.items():
            self._take(look)
            self._expect(look)
            for check in checks:
                found += [f"{scene}, on {look.name}: {fault}" for fault in check(self.page, scene)]
        self._take(self.first)
        self._expect(self.first)
        return found

    def _take(self, look):
        if look == self.present:
            return
        size = {"width": look.width, "height": look.height, "deviceScaleFactor": 1}
        self.session.send("Emulation.setDeviceMetricsOverride", {**size, "mobile": look.is_phone})
        self.session.send("Emulation.setTouchEmulationEnabled", {"enabled": look.is_phone})
        self.page.emulate_media(color_scheme="dark" if look.is_dark else "light")
        self.present = look

    def _expect(self, look):
        wait_until(lambda: self.page.evaluate(SHOWN) == list(look[1:]))
