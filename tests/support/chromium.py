"""Find a Chrome or Chromium, and watch its network. Run as a program, get one if there is none."""

import os
import shutil
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from tests.support import apt

# Chromium without its tabs and toolbars. It opens a page for half the processor time.
SHELL = "chromium-headless-shell"
NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
]
# It leads to loopback, but unlike `localhost` it is no secure context: like a home network.
HOME_NAME = f"{socket.gethostname().partition('.')[0].lower()}.home.arpa"
FEATURES_OFF = (
    # Each starts a process for every new window, which is a third of the cost of opening one.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    # Playwright's own list, which ours replaces.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning"
)
MISSING = (
    "The browser tests need Chrome or Chromium, and none could be found or installed. "
    "Install one, or name its program in CHROME_BIN."
)


def find(playwright, *, prefer_shell=False):
    names = [SHELL, *NAMES] if prefer_shell else NAMES
    candidates = [os.environ.get("CHROME_BIN"), *map(shutil.which, names), *PLACES]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).is_file()), None)


def launch(playwright, *, prefer_shell=False, lean=False):
    """Unlike a player's, a `lean` one keeps no pages for Back. Each then costs a quarter less."""
    path = find(playwright, prefer_shell=prefer_shell)
    if path is None:
        raise RuntimeError(MISSING)
    home = f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1"
    if lean:
        off = f"--disable-features={FEATURES_OFF},RenderDocument"  # a new frame for each page
        unoptimised = "--js-flags=--no-opt --no-maglev"  # No page lives long enough to repay it.
        return playwright.chromium.launch(executable_path=path, args=[home, off, unoptimised])
    return playwright.chromium.launch(
        executable_path=path,
        # The shell has a switch of its own for the back-forward cache, which Playwright turns off.
        args=[home, f"--disable-features={FEATURES_OFF}", "--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    )


def close(context):
    """Chromium may never finish closing a page that is just setting off for another."""
    for page in context.pages:
        for _try in range(3):
            with suppress(Error):  # The page's own navigation has cut this one short.
                page.goto("about:blank")
                break
    context.close()


def slow_link(page, latency_ms):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {"latency": latency_ms, **unlimited})


class Traffic:
    """The GET requests from now on, less those that the browser's cache answers."""

    def __init__(self, page):
        self._requests = defaultdict(dict)
        session = page.context.new_cdp_session(page)
        for event in ("Network.requestWillBeSent", "Network.loadingFinished"):
            session.on(event, lambda news: self._requests[news["requestId"]].update(news))
        session.send("Network.enable")

    @property
    def fetched(self):
        """The address of each, and its bytes."""
        return [
            (one["request"]["url"], one["encodedDataLength"])
            for one in self._requests.values()
            if one.get("encodedDataLength") and one["request"]["method"] == "GET"
        ]

    @property
    def size(self):
        return sum(size for _address, size in self.fetched)


def _is_there():
    with sync_playwright() as playwright:
        return find(playwright) is not None


def ensure():
    if not (os.environ.get("CHROME_BIN") or shutil.which(SHELL)):
        apt.install(SHELL)  # Where that cannot be done, the whole browser does its work.
    if _is_there() or (apt.install("chromium") and _is_there()):
        return
    subprocess.call([sys.executable, "-m", "playwright", "install", "chromium", "--no-shell"])
    if not _is_there():
        sys.exit(MISSING)


if __name__ == "__main__":
    ensure()
