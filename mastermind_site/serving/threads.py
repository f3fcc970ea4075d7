"""The quick threads. Each keeps its one database connection from request to request."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeAlias, TypeVar

from games import slow

# Threads share the interpreter. If forty pages at a round's start could take them all, a move would
# wait for its share at every query, and others for the lock that it holds.
THREADS_FOR_MOVES, THREADS_FOR_PAGES = 6, 2
QUICK_THREADS = THREADS_FOR_MOVES + THREADS_FOR_PAGES
# A move gives up the interpreter at each query, and beside other work would wait Python's usual 5 ms
# to get it back each time.
TURN_SECONDS = 0.0005

_Result = TypeVar("_Result")
_Job: TypeAlias = tuple[Callable[[slow.QuickThread], Any], Future[Any]]


class QuickThreads:
    """A pool that stays at its size when a thread steps aside for slow work. See `games.slow`."""

    def __init__(self, size: int) -> None:
        self.jobs: SimpleQueue[_Job] = SimpleQueue()
        for _thread in range(size):
            self._add_thread()

    async def run(self, work: Callable[[slow.QuickThread], _Result]) -> _Result:
        result: Future[_Result] = Future()
        self.jobs.put((work, result))
        return await asyncio.wrap_future(result)

    def _add_thread(self) -> None:
        Thread(target=self._take_jobs, daemon=True).start()

    def _take_jobs(self) -> None:
        while True:
            with slow.on_a_quick_thread(replace=self._add_thread) as thread:
                _do(self.jobs.get(), thread)
            if thread.has_stepped_aside:
                return


def _do(job: _Job, thread: slow.QuickThread) -> None:
    work, result = job
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work(thread))
        except BaseException as error:
            result.set_exception(error)
