"""A `Wire` for asyncio, so that hundreds of devices leave the processor to the server."""

import asyncio
import gzip
import time
from urllib.parse import urlencode

from tests.support.http import Answer

OUTAGES = (ConnectionError, asyncio.IncompleteReadError)
PATIENCE_SECONDS = 60
# The server closes a connection after 30 idle seconds. A browser that meets that moment asks again.
IDLE_SECONDS = 25


class AsyncWire:
    """It carries on as the browser that `wire` was. The names of an answer's headers are in
    lower case, and `times` has how long each answer took."""

    def __init__(self, wire):
        wire.connection.close()
        self.port, self.cookies = wire.connection.port, wire.cookies
        self.headers = {"Host": f"127.0.0.1:{self.port}", **wire.headers}
        self.idle, self.times = [], []

    async def get(self, path, headers=None):
        return await self._ask("GET", path, headers or {})

    async def post(self, path, headers=None, **fields):
        body = urlencode(fields)
        form = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body),
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        return await self._ask("POST", path, form | (headers or {}), body)

    def close(self):
        while self.idle:
            _reader, writer, _since = self.idle.pop()
            writer.close()

    async def _ask(self, method, path, headers, body=""):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {**self.headers, "Cookie": cookies, **headers}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        start = time.perf_counter()
        async with asyncio.timeout(PATIENCE_SECONDS):
            reader, writer = await self._connection()
            try:
                writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
                answer = await self._read(reader)
            except BaseException:
                writer.close()
                raise
        self.times.append(time.perf_counter() - start)
        self.idle.append((reader, writer, time.monotonic()))
        return answer

    async def _connection(self):
        """Like a browser, it opens another if those that it has are busy or closed."""
        while self.idle:
            reader, writer, since = self.idle.pop()
            if not reader.at_eof() and time.monotonic() - since < IDLE_SECONDS:
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)

    async def _read(self, reader):
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().splitlines()[:-1]
        headers = {}
        for line in lines:
            name, _colon, value = line.partition(":")
            headers[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                cookie, _equals, content = value.strip().partition(";")[0].partition("=")
                self.cookies[cookie] = content
        assert "transfer-encoding" not in headers, "only whole answers can be read"
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        if headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        return Answer(int(status.split()[1]), headers, body)
