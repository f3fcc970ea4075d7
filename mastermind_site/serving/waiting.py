"""Where a request with a ticket waits for news, with no thread and no database connection.

It has not reached Django yet, and does so once, when its wait is over. See `games.news`.
"""

import asyncio
import logging
import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from types import FrameType

from django.db import Error, connection

from games import news, registry, slow
from mastermind_site.serving.threads import QuickThreads

MOST_WAITING = 1000
# Each piece of news costs a request for every page, so the more there are, the longer it gathers.
GATHERING_SECONDS_A_PAGE = 0.012
LONGEST_GATHERING_SECONDS = 0.25

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Waiter:
    ticket: news.Ticket
    over: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def wake(self) -> None:
        if not self.over.done():
            self.over.set_result(None)


class WaitingRoom:
    def __init__(self) -> None:
        thread = QuickThreads(size=1)
        sources = [mode.news for mode in registry.modes if mode.news]
        self.lookouts = {source.name: Lookout(source, thread) for source in sources}
        self.is_closed = False
        self.hears_signals = False

    @property
    def count(self) -> int:
        return sum(len(lookout.waiters) for lookout in self.lookouts.values())

    @property
    def has_a_place(self) -> bool:
        return self.count < MOST_WAITING and not self.is_closed

    async def wait(self, ticket: news.Ticket, gone: asyncio.Future[None]) -> None:
        """Until there is news, the ticket runs out, the client is gone or the server stops."""
        self._close_at_ctrl_c()
        seconds = min(ticket.until - time.time(), news.LONGEST_WAIT_SECONDS)
        with self.lookouts[ticket.source].watching(ticket) as waiter:
            ends = [waiter.over, gone]
            await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)

    def close(self) -> None:
        self.is_closed = True
        for lookout in self.lookouts.values():
            for waiter in lookout.waiters:
                waiter.wake()

    def _close_at_ctrl_c(self) -> None:
        """granian lets requests finish before it stops, and tells the application only afterwards.

        It sets its own handlers after the application is loaded, so these join them at first use.
        """
        if self.hears_signals or threading.current_thread() is not threading.main_thread():
            return
        self.hears_signals, loop = True, asyncio.get_running_loop()
        earlier = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def close_and_pass_on(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.close)
            if callable(handler := earlier[signal.Signals(number)]):
                handler(number, frame)

        for number in earlier:
            signal.signal(number, close_and_pass_on)


class Lookout:
    """Reads the versions of all that is waited for in one query, for as long as anyone waits."""

    def __init__(self, source: news.Source, thread: QuickThreads) -> None:
        self.source, self.thread = source, thread
        self.waiters: set[Waiter] = set()
        self.gathers_until: dict[str, float] = {}  # by key
        self.has_changed = asyncio.Event()
        self.task: asyncio.Task[None] | None = None
        news.changed.connect(self._hear, sender=source)

    @contextmanager
    def watching(self, ticket: news.Ticket) -> Iterator[Waiter]:
        self.waiters.add(waiter := Waiter(ticket))
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._keep_looking())
        try:
            yield waiter
        finally:
            self.waiters.remove(waiter)

    def _hear(self, key: str, **_others: object) -> None:
        """In the thread that made the change."""
        if self.task:
            self.task.get_loop().call_soon_threadsafe(self._look_soon, key)

    def _look_soon(self, key: str) -> None:
        if any(waiter.ticket.key == key for waiter in self.waiters):
            self.has_changed.set()

    async def _keep_looking(self) -> None:
        while self.waiters:
            await self._pause()
            # A ticket that comes during the query may be newer than what the query reads.
            if waiters := [waiter for waiter in self.waiters if not waiter.over.done()]:
                keys = {waiter.ticket.key for waiter in waiters}
                versions = await self.thread.run(partial(self._read, keys))
                self._wake([w for w in waiters if versions.get(w.ticket.key) != w.ticket.version])

    async def _pause(self) -> None:
        now = time.monotonic()
        ends = [end - now for end in self.gathers_until.values() if end > now]
        with suppress(TimeoutError):
            async with asyncio.timeout(min([self.source.seconds_between_looks, *ends])):
                await self.has_changed.wait()
        self.has_changed.clear()

    def _read(self, keys: set[str], _thread: slow.QuickThread) -> Mapping[str, str]:
        """With the database down, every request goes on to Django, which says so."""
        try:
            return self.source.versions_of(keys)
        except Error as error:
            logger.info("Could not look for news: %s", error)
            connection.close()
            return {}

    def _wake(self, behind: list[Waiter]) -> None:
        now = time.monotonic()
        gathering = {key: end for key, end in self.gathers_until.items() if end > now}
        self.gathers_until = dict(gathering)
        for waiter in sorted(behind, key=lambda waiter: not waiter.ticket.is_urgent):
            key = waiter.ticket.key
            if waiter.ticket.is_urgent:
                waiter.wake()
            elif key not in gathering:
                waiter.wake()
                end = self.gathers_until.get(key, now) + GATHERING_SECONDS_A_PAGE
                self.gathers_until[key] = min(end, now + LONGEST_GATHERING_SECONDS)
