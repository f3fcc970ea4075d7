"""The quick threads. Each keeps its one database connection from request to request."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeAlias, TypeVar

from games import slow

# Threads share the interpreter. If forty pages at a round's start could take them all, a move would
# wait for its share at every query, and others for the lock that it holds.
THREADS_FOR_MOVES, THREADS_FOR_PAGES = 6, 2
QUICK_THREADS = THREADS_FOR_MOVES + THREADS_FOR_PAGES
# Then a page takes any thread, since its own may be waiting for a locked database.
PAGES_PATIENCE_SECONDS = 1
# A move gives up the interpreter at each query, and beside slow work would wait Python's usual 5 ms
# to get it back each time. In `scripts/bench neighbours`, that makes a move beside the making of
# puzzles five times as slow. With no slow work, short turns only make a rush take longer.
USUAL_TURN_SECONDS = sys.getswitchinterval()
TURN_SECONDS_BESIDE_SLOW_WORK = 0.0002

_Result = TypeVar("_Result")
_Job: TypeAlias = tuple[Callable[[slow.QuickThread], Any], Future[Any]]


class QuickThreads:
    """A pool that stays at its size when a thread steps aside for slow work. See `games.slow`."""

    def __init__(self) -> None:
        self.moves: SimpleQueue[_Job] = SimpleQueue()
        self.pages: SimpleQueue[_Job] = SimpleQueue()
        self.aside, self.counting = 0, Lock()
        for jobs in [self.moves] * THREADS_FOR_MOVES + [self.pages] * THREADS_FOR_PAGES:
            self._add_thread(jobs)

    async def run(self, work: Callable[[slow.QuickThread], _Result], *, is_a_page: bool) -> _Result:
        if is_a_page:
            queued = _queue(work, self.pages)
            answer = asyncio.wrap_future(queued)
            await asyncio.wait([answer], timeout=PAGES_PATIENCE_SECONDS)
            if not queued.cancel():  # It has begun.
                return await answer
        return await asyncio.wrap_future(_queue(work, self.moves))

    def _add_thread(self, jobs: SimpleQueue[_Job]) -> None:
        Thread(target=self._take_jobs, args=[jobs], daemon=True).start()

    def _take_jobs(self, jobs: SimpleQueue[_Job]) -> None:
        while True:
            with slow.on_a_quick_thread(replace=partial(self._replace_this_thread, jobs)) as thread:
                _do(jobs.get(), thread)
            if thread.has_stepped_aside:
                self._count_aside(-1)
                return

    def _replace_this_thread(self, jobs: SimpleQueue[_Job]) -> None:
        self._add_thread(jobs)
        self._count_aside(+1)

    def _count_aside(self, change: int) -> None:
        with self.counting:
            self.aside += change
            sys.setswitchinterval(
                TURN_SECONDS_BESIDE_SLOW_WORK if self.aside else USUAL_TURN_SECONDS
            )


def _queue(work: Callable[[slow.QuickThread], _Result], jobs: SimpleQueue[_Job]) -> Future[_Result]:
    result: Future[_Result] = Future()
    jobs.put((work, result))
    return result


def _do(job: _Job, thread: slow.QuickThread) -> None:
    work, result = job
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work(thread))
        except BaseException as error:
            result.set_exception(error)
