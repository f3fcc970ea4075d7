"""What `serve` runs: an ASGI application that hands whole requests to Django's WSGI handler.

Waiting for a body, for a turn in a queue or for a slow reader takes none of the quick threads.
Django's own ASGI handler would start a thread, and a database connection, for each request, and
would read a whole download into memory.
"""

import asyncio
import io
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http import HTTPStatus
from typing import Any, TypeAlias
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from games import slow
from mastermind_site.queueing import QUEUE_WANTED, REFUSAL

QUICK_THREADS = 8
PATIENCE_SECONDS = 30  # for a request's body, and for a reader to take the next block
BLOCK_BYTES = 32_000
# A move gives up the interpreter at each query, and beside slow work would wait a whole turn each
# time. With no slow work, short turns only make a rush of quick requests take longer.
TURN_SECONDS = 0.005
TURN_SECONDS_BESIDE_SLOW_WORK = 0.0002

Message: TypeAlias = dict[str, Any]
Environ: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]


class Front:
    def __init__(self, handler: WSGIHandler) -> None:
        self.handler = handler
        # An executor's threads never retire, so each keeps its one database connection.
        self.quick = ThreadPoolExecutor(QUICK_THREADS, "quick", slow.keep_this_thread_quick)
        self.pools = {queue: ThreadPoolExecutor(queue.threads, queue.name) for queue in slow.QUEUES}
        self.places_taken: Counter[slow.Queue] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with suppress(ConnectionAbortedError):
            environ = await _read_request(scope, receive)
            queue = await self._answer_quickly(environ, send)
            if queue is None:
                return
            if self.places_taken[queue] < queue.places:
                await self._answer_slowly(queue, environ, Reader(receive, send))
            else:
                refused = {**environ, REFUSAL: HTTPStatus.SERVICE_UNAVAILABLE}
                await self._answer_quickly(refused, send)

    async def _answer_quickly(self, environ: Environ, send: Send) -> slow.Queue | None:
        """Returns a queue, and sends nothing, if the request turns out to need one."""
        environ = _unread(environ)
        loop = asyncio.get_running_loop()
        start, body = await loop.run_in_executor(self.quick, self._whole_response, environ)
        queue: slow.Queue | None = environ.get(QUEUE_WANTED)
        if queue is None:
            await send(start)
            await send(_body(body))
        return queue

    async def _answer_slowly(self, queue: slow.Queue, environ: Environ, reader: "Reader") -> None:
        loop = asyncio.get_running_loop()
        self._count_place(queue, +1)
        try:
            last = await loop.run_in_executor(self.pools[queue], self._stream, environ, reader)
        finally:
            self._count_place(queue, -1)
            reader.gone.cancel()
        await reader.send(_body(last))

    def _count_place(self, queue: slow.Queue, change: int) -> None:
        self.places_taken[queue] += change
        has_slow_work = self.places_taken.total() > 0
        sys.setswitchinterval(TURN_SECONDS_BESIDE_SLOW_WORK if has_slow_work else TURN_SECONDS)

    def _whole_response(self, environ: Environ) -> tuple[Message, bytes]:
        start, response = self._call_django(environ)
        with closing(response):
            return start, b"".join(response)

    def _stream(self, environ: Environ, reader: "Reader") -> bytes:
        """Returns what is left to send. One thread does it all: a cursor is tied to its thread."""
        start, response = self._call_django(environ)
        with closing(response):
            reader.send_from_thread(start)
            if not response.streaming:
                return b"".join(response)
            for block in _blocks(response):
                reader.send_from_thread(_body(block, more=True))
        return b""

    def _call_django(self, environ: Environ) -> tuple[Message, Any]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
            ]

        return start, self.handler(environ, start_response)  # type: ignore[arg-type]


class Reader:
    """The client, as a queue's thread sees it. One that leaves or stalls lets the thread go."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self.send = send
        self.loop = asyncio.get_running_loop()
        self.gone = asyncio.create_task(_disconnection(receive))

    def send_from_thread(self, message: Message) -> None:
        asyncio.run_coroutine_threadsafe(self._send_in_time(message), self.loop).result()

    async def _send_in_time(self, message: Message) -> None:
        if self.gone.done():
            raise ConnectionAbortedError
        try:
            await asyncio.wait_for(self.send(message), PATIENCE_SECONDS)
        except TimeoutError as error:
            raise ConnectionAbortedError from error


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _read_request(scope: Message, receive: Receive) -> Environ:
    """A body that is too large or too late is left out, and Django words the refusal."""
    environ, body = _environ(scope), b""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    size = declared = int(environ.get("CONTENT_LENGTH", -1))
    more = scope["method"] not in ("GET", "HEAD")
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while more and size <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionAbortedError
                body += message["body"]
                size = len(body)
                more = message["more_body"] and size != declared  # That spares a move one wait.
    except TimeoutError:
        environ[REFUSAL] = HTTPStatus.REQUEST_TIMEOUT
    return {**environ, "CONTENT_LENGTH": str(max(size, 0)), "wsgi.input": io.BytesIO(body)}


def _environ(scope: Message) -> Environ:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would pass a proxy, and then be taken for X-Forwarded-For.
        if b"_" in name or not value:
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + text
        else:
            environ[key] = text
    return environ


def _unread(environ: Environ) -> Environ:
    """A copy for Django to use up, since the request may have to be run again."""
    return {**environ, "wsgi.input": io.BytesIO(environ["wsgi.input"].getvalue())}


def _body(body: bytes, *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": more}


def _blocks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= BLOCK_BYTES:
            yield bytes(block)
            block.clear()
    yield bytes(block)
