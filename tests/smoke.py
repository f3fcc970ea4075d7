"""Serve, play a game with the coach, back up, stop and restore, with the standard library alone.

    python tests/smoke.py [EMULATOR ...]

It runs on any system where `requirements.txt` is installed. An emulator, such as
`qemu-x86_64 -cpu kvm64`, is put in front of the server's Python.
"""

import ctypes
import json
import os
import platform
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
ON_WINDOWS = sys.platform == "win32"
PATIENCE_SECONDS = 300
PRESS_CTRL_C = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


class Browser:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path):
        return self._open(Request(self.url + path))

    def move(self, game, name, **fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        headers = {"X-CSRFToken": token, "HX-Request": "true"}
        address = f"{self.url}/games/{game}/{name}/"
        return self._open(Request(address, urlencode(fields).encode(), headers))

    def _open(self, request):
        with self.opener.open(request, timeout=PATIENCE_SECONDS) as response:
            return response.read().decode(errors="replace")


def manage(*arguments):
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.run(command, input="", capture_output=True, text=True, errors="replace")


@contextmanager
def serving(emulator, port, log):
    command = [*emulator, *MANAGE, "serve", "--host", "127.0.0.1", "--port", str(port)]
    # Apart from ours, so that Ctrl+C reaches all of its processes and no others.
    if ON_WINDOWS:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # It would inherit "ignore".
        group = {"creationflags": subprocess.CREATE_NO_WINDOW}
    else:
        group = {"start_new_session": True}
    with log.open("wb") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        server = subprocess.Popen(command, **streams, **group)
    try:
        wait_for(server, port)
        yield
        if ON_WINDOWS:
            subprocess.run(
                [sys.executable, "-c", PRESS_CTRL_C, str(server.pid)], input=b"", check=True
            )
        else:
            os.killpg(server.pid, signal.SIGINT)
        assert server.wait(60) == 0
    finally:
        server.kill()
        server.wait()
        print(log.read_text(errors="replace"), flush=True)
    assert not re.search("Traceback|ERROR", log.read_text(errors="replace"))


def wait_for(server, port):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return Browser(port).get("/healthz")
        time.sleep(0.2)
    raise AssertionError("The server did not start.")


def load_the_board(browser):
    """Returns the id of its game."""
    page = browser.get("/")
    files = {name: browser.get(name) for name in set(re.findall(r'"(/static/[^"#]+)', page))}
    styles = "".join(text for name, text in files.items() if name.endswith(".css"))
    assert "--pegs" in styles
    assert "@import" not in styles
    assert any("Mastermind-Stored" in text for name, text in files.items() if name.endswith(".js"))
    return re.search(r'data-game="(.+?)"', page)[1]


def win_with_the_coach(browser, game):
    """Returns the number of rows."""
    for row in range(1, 11):
        advice = browser.move(game, "suggest")
        assert "The coach suggests" in advice
        pegs = re.search(r'name="pegs" value="(\d{4})"', advice)[1]
        if "Solved in" in browser.move(game, "confirm", row=row, pegs=pegs, pinned="...."):
            return row
    raise AssertionError("The coach did not find the code.")


def rows_won_in(database):
    with closing(sqlite3.connect(database)) as stored:
        return stored.execute("SELECT rows_used FROM games_game WHERE outcome = 'won'").fetchall()


def check(emulator, scratch):
    folder, backup = scratch / "Zoë の data", scratch / "backup.sqlite3"
    os.environ["MASTERMIND_DATA_DIR"] = str(folder)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    with serving(emulator, port, scratch / "serve.log"):
        browser = Browser(port)
        rows = win_with_the_coach(browser, load_the_board(browser))
        assert "Backed up" in manage("backup", backup).stdout
        assert "The site is running" in manage("restore", backup).stderr
        assert "is in use" in manage("serve", "--host", "127.0.0.1", "--port", port).stderr

    assert [path.name for path in folder.glob("db.*")] == ["db.sqlite3"]
    assert rows_won_in(folder / "db.sqlite3") == [(rows,)]
    (folder / "db.sqlite3").write_text("spoilt")
    assert "Restored" in manage("restore", backup).stdout
    assert rows_won_in(folder / "db.sqlite3") == [(rows,)]
    assert json.loads(manage("solve", "--json", "1122:1,0").stdout)["remaining"] == 256
    print(f"Won in {rows} rows, backed up, stopped and restored on {platform.platform()}")


if __name__ == "__main__":
    scratch = Path(tempfile.mkdtemp(prefix="mastermind-smoke-"))
    check(sys.argv[1:], scratch)
    shutil.rmtree(scratch)  # After a failure it stays, to be looked at.
