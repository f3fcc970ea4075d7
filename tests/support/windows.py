"""A phone-sized window in each engine, with the same few things that can be done to it.

A gesture is a list of steps: ("move", x, y), ("down",), ("up",) and ("pause", milliseconds).
"""

import os
import subprocess
import warnings
from contextlib import ExitStack, contextmanager

from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.proxy import Proxy

from tests.support import engines
from tests.support.chromium import launch
from tests.support.table import Finger

WIDTH, HEIGHT = 390, 664
ERRORS = (PlaywrightError, WebDriverException)
# geckodriver has already turned off updates, telemetry, safe browsing and the like.
QUIET_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
}

# Selenium is given every program, so it has nothing to fetch. This makes sure.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


class PlaywrightWindow:
    """For Chromium, which then needs no driver of the same version."""

    def __init__(self, context):
        self.page = context.new_page()
        self.finger = Finger(self.page)

    def get(self, url):
        self.page.goto(url)

    def run(self, function, *arguments):
        return self.page.evaluate(f"(all) => ({function})(...all)", list(arguments))

    def set_cookie(self, name, value):
        self.page.context.clear_cookies()
        cookie = {"name": name, "value": value, "domain": self.run("() => location.hostname")}
        self.page.context.add_cookies([{**cookie, "path": "/"}])

    def gesture(self, steps):
        is_down = False
        for kind, *values in steps:
            if kind == "move":
                point = dict(zip("xy", values, strict=True))
                if is_down:
                    self.finger.move(point)
            elif kind == "pause":
                self.page.wait_for_timeout(*values)
            else:
                is_down = kind == "down"
                self.finger.down(point) if is_down else self.finger.up()

    def type(self, keys):
        for key in keys:
            self.page.keyboard.press(
                {"\n": "Enter", "\b": "Backspace", "\x1b": "Escape"}.get(key, key)
            )

    def paste(self):
        self.page.keyboard.press("ControlOrMeta+V")


class SeleniumWindow:
    def __init__(self, driver, pointer):
        self.driver, self.pointer = driver, pointer

    def get(self, url):
        self.driver.get(url)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def set_cookie(self, name, value):
        self.driver.delete_all_cookies()
        self.driver.add_cookie({"name": name, "value": value, "path": "/"})

    def gesture(self, steps):
        pointer = PointerInput(self.pointer, self.pointer)
        for kind, *values in steps:
            if kind == "move":
                pointer.create_pointer_move(0, *values, origin="viewport")
            elif kind == "pause":
                pointer.create_pause(values[0] / 1000)
            elif kind == "down":
                pointer.create_pointer_down(button=0)
            else:
                pointer.create_pointer_up(button=0)
        ActionBuilder(self.driver, mouse=pointer).perform()

    def type(self, keys):
        special = str.maketrans({"\n": Keys.RETURN, "\b": Keys.BACKSPACE, "\x1b": Keys.ESCAPE})
        ActionChains(self.driver).send_keys(keys.translate(special)).perform()

    def paste(self):
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(
            Keys.CONTROL
        ).perform()


@contextmanager
def chromium(playwright):
    """The whole browser, as players have it."""
    size = {"width": WIDTH, "height": HEIGHT}
    with (
        launch(playwright) as browser,
        browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context,
    ):
        yield PlaywrightWindow(context)


@contextmanager
def firefox(proxy_port):
    programs = engines.programs()["Firefox"]
    options = webdriver.FirefoxOptions()
    options.binary_location = programs["firefox"]
    options.add_argument("--headless")
    options.enable_bidi = True
    options.proxy = _only_through(proxy_port)
    for name, value in {**QUIET_FIREFOX, "intl.accept_languages": "en"}.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(programs["geckodriver"])) as driver:
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
        )
        yield SeleniumWindow(driver, "touch")


@contextmanager
def webkit(proxy_port):
    """Its window is somewhat wider than asked for, and it takes no touches."""
    programs = engines.programs()["WebKit"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = programs["MiniBrowser"]
    options.add_argument("--automation")
    options.proxy = _only_through(proxy_port)
    with ExitStack() as stack:
        display = stack.enter_context(_virtual_screen(programs["Xvfb"]))
        variables = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": "en",
        }
        # With no graphics card, compositing only costs time.
        variables["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        service = webdriver.WebKitGTKService(
            programs["WebKitWebDriver"], env={**os.environ, **variables}
        )
        with warnings.catch_warnings():  # Selenium makes a call that it has itself deprecated.
            warnings.filterwarnings("ignore", "setting remote_server_addr", DeprecationWarning)
            driver = stack.enter_context(webdriver.WebKitGTK(options, service))
        driver.set_window_size(WIDTH, HEIGHT + 40)  # with its toolbar
        yield SeleniumWindow(driver, "mouse")


def _only_through(port):
    """The proxy leads to the site, whatever its name, and lets nothing reach the internet."""
    address = f"127.0.0.1:{port}"
    return Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address})


@contextmanager
def _virtual_screen(xvfb):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
