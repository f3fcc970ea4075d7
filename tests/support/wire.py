"""A browser's requests to a real server, at so little cost that benchmarks and crowds use it."""

import gzip
import re
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from ipaddress import ip_address
from itertools import count
from selectors import EVENT_READ, DefaultSelector
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.support.games import PASSWORD

OUTAGES = (OSError, HTTPException)
# The server closes a connection after 30 idle seconds, and might do so under a request.
IDLE_SECONDS = 25

_numbers = count(1)


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes
    seconds: float

    @property
    def text(self):
        return self.body.decode()


class Wire:
    """A device with an address and cookies of its own. Several threads can use it at once.

    `site` has a `url`. For HTTPS, `tls` is an `ssl.SSLContext`.
    """

    def __init__(self, site, *, tls=None):
        self.site, self.tls, self.timeout = site, tls, 60
        self.headers = {
            "Accept-Encoding": "gzip",
            "X-Forwarded-For": str(ip_address("10.0.0.0") + next(_numbers)),
        }
        self.cookies = {}
        self._idle = []

    def get(self, path, headers=None):
        return self._ask(path, headers, None)

    def post(self, path, headers=None, /, *, htmx=True, **fields):
        return self._ask(path, ({"HX-Request": "true"} if htmx else {}) | (headers or {}), fields)

    def follow(self, answer):
        """The page that the answer's redirects lead to."""
        while answer.status == 302:
            answer = self.get(answer.headers["Location"])
        return answer

    def submit(self, path, **fields):
        """Open the page, send its form, and follow the answer."""
        self.get(path)
        return self.follow(self.post(path, htmx=False, **fields))

    def sign_up(self, name="ann", **fields):
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        self.submit("/accounts/signup/", username=name, **passwords, **fields)
        return self

    def sign_in(self, name="ann", password=PASSWORD):
        return self.submit("/accounts/login/", login=name, password=password)

    def sit_down(self):
        """Open the board, and keep its text as `page`."""
        self.page = self.get("/").text
        self.game_id = re.search(r'data-game="(.+?)"', self.page)[1]
        return self

    def move(self, name, /, **fields):
        return self.post(f"/games/{self.game_id}/{name}/", **fields)

    def win(self, database):
        """Win the game on the board at its first row, by a look into the server's SQLite file."""
        self.move("place", row=1, pegs="1...", pinned="....")
        with closing(sqlite3.connect(database, timeout=20)) as stored:
            query = "SELECT secret FROM games_game WHERE id = ?"
            (secret,) = stored.execute(query, [self.game_id.replace("-", "")]).fetchone()
        return self.move("confirm", row=1, pegs=secret, pinned="....")

    @contextmanager
    def stream(self, path, headers=None, form=None):
        """The response to a GET, or to the POST of a form, with its body still to be read."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.copy().items())
        headers = {**self.headers, "Cookie": cookies, **(headers or {})}
        method, body = "GET", None
        if form is not None:
            method, body = "POST", urlencode(form)
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["csrftoken"]
        connection = self._connection()
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            self._keep_cookies(response)
            yield response
        except BaseException:
            connection.close()
            raise
        self._idle.append((connection, time.monotonic()))

    def _ask(self, *request):
        start = time.perf_counter()
        with self.stream(*request) as response:
            body = response.read()
        seconds = time.perf_counter() - start
        if response.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        return Answer(response.status, response.headers, body, seconds)

    def _keep_cookies(self, response):
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
            if "Max-Age=0" in cookie:
                self.cookies.pop(name, None)

    def _connection(self):
        """Like a browser, it opens another if those that it has are busy or closed."""
        with suppress(IndexError):
            while True:
                connection, since = self._idle.pop()
                if time.monotonic() - since < IDLE_SECONDS and _is_open(connection):
                    connection.sock.settimeout(self.timeout)
                    return connection
                connection.close()
        host = urlsplit(self.site.url).netloc
        if self.tls:
            return HTTPSConnection(host, timeout=self.timeout, context=self.tls)
        return HTTPConnection(host, timeout=self.timeout)


def _is_open(connection):
    """All that there can be to read on an idle connection is its end."""
    if connection.sock is None:
        return False
    with DefaultSelector() as selector:
        selector.register(connection.sock, EVENT_READ)
        return not selector.select(0)
