"""A player who talks to a real server over HTTP, with no browser."""

import re
import sqlite3
from contextlib import closing
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.support.games import PASSWORD


class Answer(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Remote:
    def __init__(self, url):
        self.url = url
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, **headers):
        return self._open(Request(self.url + path, headers=headers))

    def post(self, path, fields, **headers):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        headers = {"X-CSRFToken": token, **headers}
        return self._open(Request(self.url + path, urlencode(fields).encode(), headers))

    def sit_down(self):
        self.game_id = re.search(r'data-game="(.+?)"', self.get("/").text)[1]
        return self

    def submit(self, path, **fields):
        self.get(path)
        return self.post(path, fields)

    def sign_up(self, name="ann", **fields):
        self.submit(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD, **fields
        )
        return self

    def sign_in(self, name="ann", password=PASSWORD):
        return self.submit("/accounts/login/", login=name, password=password)

    def win(self, database):
        """Win the game on the board at its first row, by a look into the server's SQLite file."""
        self.move("place", row=1, pegs="1...", pinned="....")
        with closing(sqlite3.connect(database, timeout=20)) as stored:
            query = "SELECT secret FROM games_game WHERE id = ?"
            (secret,) = stored.execute(query, [self.game_id.replace("-", "")]).fetchone()
        return self.move("confirm", row=1, pegs=secret, pinned="....")

    def move(self, name, **fields):
        return self.post(f"/games/{self.game_id}/{name}/", fields, **{"HX-Request": "true"})

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=30)
        except HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.headers, response.read())
