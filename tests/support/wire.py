"""A browser's requests with as little cost as can be, for benchmarks and crowds."""

import gzip
import re
import time
from http.client import HTTPConnection
from ipaddress import ip_address
from itertools import count
from urllib.parse import urlencode

from tests.support.http import Answer

_numbers = count(1)


class Wire:
    """One connection, kept open. `seconds` is how long the last answer took."""

    def __init__(self, site):
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
        self.headers = {
            "Accept-Encoding": "gzip",
            "X-Forwarded-For": str(ip_address("10.0.0.0") + next(_numbers)),
        }
        self.cookies = {}

    def get(self, path, headers=None):
        return self._ask("GET", path, None, headers)

    def post(self, path, *, htmx=True, **fields):
        return self._ask("POST", path, urlencode(fields), self._form_headers(htmx))

    def move(self, name, **fields):
        return self.post(f"/games/{self.game_id}/{name}/", **fields)

    def sit_down(self):
        page = self.get("/").text
        self.game_id = re.search(r'data-game="(.+?)"', page)[1]
        return page

    def begin(self, method, path, body=None, headers=None):
        """The response, with its body still to be read."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        try:
            self.connection.request(
                method, path, body, {**self.headers, "Cookie": cookies, **(headers or {})}
            )
            return self.connection.getresponse()
        except OSError:
            self.connection.close()
            raise

    def begin_form(self, path, **fields):
        return self.begin("POST", path, urlencode(fields), self._form_headers(htmx=False))

    def _form_headers(self, htmx):
        return {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": self.cookies["csrftoken"],
            **({"HX-Request": "true"} if htmx else {}),
        }

    def _ask(self, *request):
        start = time.perf_counter()
        response = self.begin(*request)
        body = response.read()
        self.seconds = time.perf_counter() - start
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if response.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        return Answer(response.status, response.headers, body)
