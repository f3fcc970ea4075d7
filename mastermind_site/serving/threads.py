"""The quick threads. Each keeps its one database connection from request to request."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Lock, Thread
from typing import TypeVar

from django.db import connection

from games import slow
from mastermind_site.serving import network
from mastermind_site.serving.schedule import Job, Line, Schedule

QUICK_THREADS = 8
# A request spends most of its time waiting for a database on another machine, so several can run.
AT_ONCE_WITH_A_DISTANT_DATABASE = 4
# A move gives up the interpreter at each query, and beside slow work would wait Python's usual 5 ms
# to get it back each time. In `scripts/bench neighbours`, that makes a move beside the making of
# puzzles five times as slow. With no slow work, switching sooner only makes a rush take longer.
USUAL_SWITCH_SECONDS = sys.getswitchinterval()
SWITCH_SECONDS_BESIDE_SLOW_WORK = 0.0002

_Result = TypeVar("_Result")


class QuickThreads:
    """A pool that stays at its size when a thread steps aside for slow work. See `games.slow`."""

    def __init__(self) -> None:
        self.schedule = Schedule(at_once=how_many_at_once(connection.settings_dict["HOST"]))
        self.aside, self.counting = 0, Lock()
        for _thread in range(QUICK_THREADS):
            self._add_thread()

    async def run(self, work: Callable[[slow.QuickThread], _Result], line: Line) -> _Result:
        result: Future[_Result] = Future()
        self.schedule.add(partial(_do, work, result), line)
        return await asyncio.wrap_future(result)

    def _add_thread(self) -> None:
        Thread(target=self._take_jobs, daemon=True).start()

    def _take_jobs(self) -> None:
        while not self._do_next_job().has_stepped_aside:
            pass
        self._count_aside(-1)

    def _do_next_job(self) -> slow.QuickThread:
        job = self.schedule.take()
        with slow.on_a_quick_thread(replace=partial(self._replace_this_thread, job)) as thread:
            job.work(thread)
        self.schedule.end(job)
        return thread

    def _replace_this_thread(self, job: Job) -> None:
        self.schedule.end(job)
        self._add_thread()
        self._count_aside(+1)

    def _count_aside(self, change: int) -> None:
        with self.counting:
            self.aside += change
            sys.setswitchinterval(
                SWITCH_SECONDS_BESIDE_SLOW_WORK if self.aside else USUAL_SWITCH_SECONDS
            )


def how_many_at_once(database_host: str) -> int:
    """SQLite has no host, and a socket's is a path."""
    is_here = database_host[:1] in ("", "/") or network.is_loopback(database_host)
    return 1 if is_here else AT_ONCE_WITH_A_DISTANT_DATABASE


def _do(
    work: Callable[[slow.QuickThread], _Result], result: Future[_Result], thread: slow.QuickThread
) -> None:
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work(thread))
        except BaseException as error:
            result.set_exception(error)
