"""Which of the requests that wait for a quick thread starts next, and when.

Threads share the interpreter. Beside other requests, a move waits to get it back after each query,
and all other moves wait for the lock that it holds. So one runs at a time, and moves go first.
One that steps aside for a queue of `games.slow` has ended, as far as the schedule goes.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from threading import Condition
from typing import NamedTuple

from games.news import Ticket

# One that takes longer is most likely waiting, for a lock or a disk, and another starts beside it.
LONGEST_ALONE_SECONDS = 0.15
# Moves, forms and news. While the database is locked, the other threads can still show pages.
MOST_THAT_MAY_WRITE = 6


class Line(NamedTuple):
    """Requests of one sort. The more of them wait, the longer the last lets other lines go first.

    So forty boards that are asked for at once hold up no move or news, and are not starved either.
    """

    name: str
    seconds_each: float


MOVES = Line("moves", seconds_each=0)
FORMS = Line("forms", seconds_each=0.02)
PAGES = Line("pages", seconds_each=0.1)


def news_of(ticket: Ticket) -> Line:
    """Each room has its own line. A big screen does not wait behind its room's phones."""
    name = "urgent news" if ticket.is_urgent else f"{ticket.source} {ticket.key}"
    return Line(name, seconds_each=0.01)


@dataclass(eq=False)
class Job:
    work: Callable[..., None]
    line: Line
    due_at: float


class Schedule:
    def __init__(self, *, at_once: int) -> None:
        self.at_once = at_once
        self.waiting: list[Job] = []
        self.running: dict[Job, float] = {}  # each with the time until which it holds others back
        self.changed = Condition()

    def add(self, work: Callable[..., None], line: Line) -> None:
        with self.changed:
            place = 1 + sum(job.line == line for job in self.waiting)
            self.waiting.append(Job(work, line, time.monotonic() + place * line.seconds_each))
            self.changed.notify()

    def take(self) -> Job:
        """It waits until a job may start. Call `end` when that is done."""
        with self.changed:
            while (job := self._next()) is None or (seconds := self._seconds_until_free()) > 0:
                self.changed.wait(seconds if job else None)
            self.waiting.remove(job)
            self.running[job] = time.monotonic() + LONGEST_ALONE_SECONDS
            if self.waiting:
                self.changed.notify()  # Some thread has to watch the time for them.
            return job

    def end(self, job: Job) -> None:
        """It wakes nobody, since the caller's thread, or a new one, goes on to `take` the next."""
        with self.changed:
            self.running.pop(job, None)

    def _next(self) -> Job | None:
        only_pages = sum(job.line != PAGES for job in self.running) >= MOST_THAT_MAY_WRITE
        may_start = (job for job in self.waiting if job.line == PAGES or not only_pages)
        return min(may_start, key=attrgetter("due_at"), default=None)

    def _seconds_until_free(self) -> float:
        ends = sorted(self.running.values())
        return ends[-self.at_once] - time.monotonic() if len(ends) >= self.at_once else 0
