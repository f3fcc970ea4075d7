"""Find a Chrome or Chromium. Run as a program, get one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
]
MISSING = (
    "The browser tests need Chrome or Chromium, and none could be found or installed. "
    "Install one, or name its program in CHROME_BIN."
)


def find(playwright):
    candidates = [os.environ.get("CHROME_BIN"), *map(shutil.which, NAMES), *PLACES]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).is_file()), None)


def launch(playwright):
    path = find(playwright)
    if path is None:
        raise RuntimeError(MISSING)
    return playwright.chromium.launch(
        executable_path=path,
        # Playwright turns the back-forward cache off, but players' browsers have it.
        ignore_default_args=["--disable-back-forward-cache"],
    )


def _is_there():
    with sync_playwright() as playwright:
        return find(playwright) is not None


def _installers():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get"):
        yield [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium"]]
    yield [[sys.executable, "-m", "playwright", "install", "chromium", "--no-shell"]]


def ensure():
    if _is_there():
        return
    for commands in _installers():
        print("Getting Chromium:", " ".join(commands[-1]), flush=True)
        for command in commands:
            subprocess.call(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
        if _is_there():
            return
    sys.exit(MISSING)


if __name__ == "__main__":
    ensure()
