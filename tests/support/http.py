"""A player who talks to a real server over HTTP, with no browser."""

import re
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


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

    def move(self, name, **fields):
        return self.post(f"/games/{self.game_id}/{name}/", fields, **{"HX-Request": "true"})

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=30)
        except HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.headers, response.read())
