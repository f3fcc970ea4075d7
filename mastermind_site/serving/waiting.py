"""Where a request with a ticket waits for news, with no thread and no database connection.

It has not reached Django yet, and does so once, when its wait is over. See `games.news`.
"""

import asyncio
import logging
import signal
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from types import FrameType

from django.db import Error, connection

from games import news, registry

MOST_WAITING = 1000
# Each piece of news costs an answer for every page, so in a large room it gathers between them.
GATHERING_SECONDS_A_PAGE = 0.008
LONGEST_GATHERING_SECONDS = 0.2
# Where there has just been news there will soon be more, so a lookout then looks more often.
LIVELY_SECONDS, LIVELY_LOOKS = 15, 4

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Waiter:
    ticket: news.Ticket
    latest: str | None = None  # the version at the last look, unless there was none to be read
    over: asyncio.Future[None] = field(default_factory=asyncio.Future)

    @property
    def latest_ticket(self) -> news.Ticket | None:
        """With the latest version in it, which so needs no query of its own."""
        return self.ticket._replace(version=self.latest) if self.latest else None

    @property
    def is_behind(self) -> bool:
        return self.latest != self.ticket.version and not self.over.done()

    def wake(self) -> None:
        if not self.over.done():
            self.over.set_result(None)


class WaitingRoom:
    def __init__(self) -> None:
        sources = [mode.news for mode in registry.modes if mode.news]
        self.lookouts = {source.name: Lookout(source) for source in sources}
        self.is_closed = False
        self.hears_signals = False

    @property
    def count(self) -> int:
        return sum(len(lookout.waiters) for lookout in self.lookouts.values())

    @property
    def has_a_place(self) -> bool:
        return self.count < MOST_WAITING and not self.is_closed

    @asynccontextmanager
    async def until_news(
        self, ticket: news.Ticket, gone: asyncio.Future[None]
    ) -> AsyncIterator[Waiter]:
        """Or until the ticket runs out, the client is gone or the server stops.

        The waiter is kept up to date until the end of the block.
        """
        self._close_at_ctrl_c()
        seconds = min(ticket.until - time.time(), news.LONGEST_WAIT_SECONDS)
        with self.lookouts[ticket.source].watching(ticket) as waiter:
            ends = [waiter.over, gone]
            await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            yield waiter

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
    """Reads the versions of all that is waited for in one query, for as long as anyone waits.

    It has a thread of its own, and disturbs the event loop only when there is news.
    """

    def __init__(self, source: news.Source) -> None:
        self.source = source
        self.waiters: set[Waiter] = set()
        self.gathers_until: dict[str, float] = {}  # by key
        self.has_waiters, self.has_changed = threading.Event(), threading.Event()
        news.changed.connect(self._hear, sender=source)
        threading.Thread(target=self._keep_looking, daemon=True).start()

    @contextmanager
    def watching(self, ticket: news.Ticket) -> Iterator[Waiter]:
        self.waiters.add(waiter := Waiter(ticket))
        self.has_waiters.set()
        try:
            yield waiter
        finally:
            self.waiters.remove(waiter)
            if not self.waiters:
                self.has_waiters.clear()

    def _hear(self, **_signal: object) -> None:
        self.has_changed.set()

    def _keep_looking(self) -> None:
        lively_until = 0.0
        while self.has_waiters.wait():
            now = time.monotonic()
            pause = self.source.seconds_between_looks / (LIVELY_LOOKS if now < lively_until else 1)
            ends = [end - now for end in self.gathers_until.values() if end > now]
            self.has_changed.wait(min([pause, *ends]))
            self.has_changed.clear()
            # A ticket that comes during the query may be newer than what the query reads.
            waiters = self.waiters.copy()
            versions = self._read({one.ticket.key for one in waiters}) if waiters else {}
            for waiter in waiters:
                waiter.latest = versions.get(waiter.ticket.key)
            behind = [one for one in waiters if one.is_behind]
            if behind:
                lively_until = now + LIVELY_SECONDS
                with suppress(RuntimeError):  # The loop has closed, since the worker is stopping.
                    behind[0].over.get_loop().call_soon_threadsafe(self._wake, behind)

    def _read(self, keys: set[str]) -> Mapping[str, str]:
        """With the database down, every request goes on to Django, which says so."""
        try:
            return self.source.versions_of(keys)
        except Exception as error:
            if not isinstance(error, Error):
                logger.exception("Could not look for news")
            connection.close()
            return {}

    def _wake(self, behind: list[Waiter]) -> None:
        now = time.monotonic()
        gathering = {key: end for key, end in self.gathers_until.items() if end > now}
        woken: Counter[str] = Counter()
        for waiter in sorted(behind, key=lambda waiter: not waiter.ticket.is_urgent):
            if waiter.ticket.is_urgent:
                waiter.wake()
            elif waiter.ticket.key not in gathering and not waiter.over.done():
                waiter.wake()
                woken[waiter.ticket.key] += 1
        self.gathers_until = gathering | {
            key: now + min(pages * GATHERING_SECONDS_A_PAGE, LONGEST_GATHERING_SECONDS)
            for key, pages in woken.items()
        }
