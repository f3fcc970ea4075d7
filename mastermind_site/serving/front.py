"""What `serve` runs: an ASGI application that hands whole requests to Django's WSGI handler.

Waiting for a body, for news, for a turn in a queue or for a slow reader takes no quick thread.
Django's own ASGI handler would start a thread, and a database connection, for each request, and
would read a whole download into memory.
"""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeAlias
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from games import news, slow
from mastermind_site.middleware import CAME_TOO_LATE
from mastermind_site.serving import schedule
from mastermind_site.serving.threads import QuickThreads
from mastermind_site.serving.waiting import WaitingRoom

PATIENCE_SECONDS = 30  # for a request's body, and for a reader to take the next block
BLOCK_BYTES = 32_000
TICKET = "HTTP_" + news.WAIT_HEADER.upper().replace("-", "_")

Message: TypeAlias = dict[str, Any]
Environ: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]


class Front:
    def __init__(self, handler: WSGIHandler) -> None:
        self.handler = handler
        self.threads = QuickThreads()
        self.waiting = WaitingRoom()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with suppress(ConnectionAbortedError), closing(Reader(receive, send)) as reader:
            environ = await _read_request(scope, receive)
            environ[news.MAY_WAIT] = self.waiting.has_a_place
            answer = self._answer_after_waiting if TICKET in environ else self._answer_now
            for message in await answer(environ, reader):
                await send(message)

    async def _answer_now(self, environ: Environ, reader: "Reader") -> list[Message]:
        return await self.threads.run(partial(self._answer, environ, reader), _line_of(environ))

    async def _answer_after_waiting(self, environ: Environ, reader: "Reader") -> list[Message]:
        ticket = news.Ticket.read(environ[TICKET])
        if not (ticket and environ[news.MAY_WAIT] and environ["REQUEST_METHOD"] == "GET"):
            # With no new ticket, the page lets a second pass before it asks again.
            return await self._answer_now({**environ, news.MAY_WAIT: False}, reader)
        async with self.waiting.until_news(ticket, reader.gone) as waiter:
            if reader.gone.done():
                raise ConnectionAbortedError
            if self.waiting.is_closed:
                return _stopping()

            def answer(thread: slow.QuickThread) -> list[Message]:
                # More news may have come while it stood in line.
                return self._answer({**environ, news.WAITED: waiter.latest_ticket}, reader, thread)

            messages = await self.threads.run(answer, schedule.news_of(ticket))
        return [_without_cookies(message) for message in messages]

    def _answer(
        self, environ: Environ, reader: "Reader", thread: slow.QuickThread
    ) -> list[Message]:
        """Returns what is left to send. A download goes from its thread, which has its cursor."""
        start, response = self._call_django(environ)
        with closing(response):
            if not (response.streaming and thread.has_stepped_aside):
                return [start, _body(b"".join(response))]
            reader.send_from_thread(start)
            for block in _blocks(response):
                reader.send_from_thread(_body(block, more=True))
        return [_body(b"")]

    def _call_django(self, environ: Environ) -> tuple[Message, Any]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
            ]

        return start, self.handler(environ, start_response)  # type: ignore[arg-type]


class Reader:
    """The client, as a download's thread sees it. One that leaves or stalls lets the thread go."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self.receive, self.send = receive, send
        self.loop = asyncio.get_running_loop()
        self._gone: asyncio.Task[None] | None = None

    @property
    def gone(self) -> asyncio.Task[None]:
        """Done once the client has left. Most requests never ask."""
        self._gone = self._gone or asyncio.create_task(_disconnection(self.receive))
        return self._gone

    def close(self) -> None:
        if self._gone:
            self._gone.cancel()

    def send_from_thread(self, message: Message) -> None:
        asyncio.run_coroutine_threadsafe(self._send_in_time(message), self.loop).result()

    async def _send_in_time(self, message: Message) -> None:
        if self.gone.done():
            raise ConnectionAbortedError
        try:
            await asyncio.wait_for(self.send(message), PATIENCE_SECONDS)
        except TimeoutError as error:
            raise ConnectionAbortedError from error


def _line_of(environ: Environ) -> schedule.Line:
    if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return schedule.PAGES
    return schedule.MOVES if "HTTP_HX_REQUEST" in environ else schedule.FORMS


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
        environ[CAME_TOO_LATE] = True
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


def _stopping() -> list[Message]:
    status, headers = HTTPStatus.SERVICE_UNAVAILABLE.value, [(b"Retry-After", b"1")]
    return [{"type": "http.response.start", "status": status, "headers": headers}, _body(b"")]


def _without_cookies(message: Message) -> Message:
    """A request that has waited has old cookies. Its answer could undo another window's sign-in."""
    if "headers" not in message:
        return message
    kept = [(name, value) for name, value in message["headers"] if name != b"Set-Cookie"]
    return {**message, "headers": kept}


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
