"""The quick threads. Each keeps its one database connection from request to request."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeAlias, TypeVar

from games import slow

QUICK_THREADS = 8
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
        self.jobs: SimpleQueue[_Job] = SimpleQueue()
        self.aside, self.counting = 0, Lock()
        for _thread in range(QUICK_THREADS):
            self._add_thread()

    async def run(self, work: Callable[[slow.QuickThread], _Result]) -> _Result:
        result: Future[_Result] = Future()
        self.jobs.put((work, result))
        return await asyncio.wrap_future(result)

    def _add_thread(self) -> None:
        Thread(target=self._take_jobs, daemon=True).start()

    def _take_jobs(self) -> None:
        while True:
            with slow.on_a_quick_thread(replace=self._replace_this_thread) as thread:
                _do(self.jobs.get(), thread)
            if thread.has_stepped_aside:
                self._count_aside(-1)
                return

    def _replace_this_thread(self) -> None:
        self._add_thread()
        self._count_aside(+1)

    def _count_aside(self, change: int) -> None:
        with self.counting:
            self.aside += change
            sys.setswitchinterval(
                TURN_SECONDS_BESIDE_SLOW_WORK if self.aside else USUAL_TURN_SECONDS
            )


def _do(job: _Job, thread: slow.QuickThread) -> None:
    work, result = job
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work(thread))
        except BaseException as error:
            result.set_exception(error)
