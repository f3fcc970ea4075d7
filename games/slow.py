"""Slow work takes turns, so that moves always find one of the server's few quick threads.

Call `wait_for_turn(queue)` before anything slow. Under `serve`, the request then steps aside: a
new quick thread takes the place of its own, and it waits where it stands, with no database
connection. It keeps its turn until it is answered. Anywhere else, such as in a command or under
`runserver`, the call does nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from threading import Semaphore
from typing import Any, TypeAlias

from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase

View: TypeAlias = Callable[..., HttpResponseBase]


class Queue:
    def __init__(self, name: str, *, at_once: int, places: int) -> None:
        self.name, self.at_once, self.places = name, at_once, places
        self.free_turns, self.free_places = Semaphore(at_once), Semaphore(places)


# A place is for a request that waits or runs. One more is refused.
# The first four share the solver's thread, a row or a guess at a time, so none waits for another.
SOLVER = Queue("solver", at_once=2, places=50)
LONG_SOLVER_WORK = Queue("long solver work", at_once=1, places=50)  # reviews, progress, awards
LAST_GAMES = Queue("last games", at_once=1, places=50)  # a lost one's card, one on a big screen
COMPUTER_PLAYERS = Queue("computer players", at_once=2, places=50)  # as a round starts
PASSWORDS = Queue("passwords", at_once=2, places=100)
BULK = Queue("bulk", at_once=2, places=30)  # downloads, deleting, mail and the admin
SECOND_COPIES = Queue("second copies", at_once=2, places=50)  # of forms, waiting for the first
QUEUES = (SOLVER, LONG_SOLVER_WORK, LAST_GAMES, COMPUTER_PLAYERS, PASSWORDS, BULK, SECOND_COPIES)


class QueueIsFull(Exception):
    pass


@dataclass
class QuickThread:
    replace: Callable[[], None]
    has_stepped_aside: bool = False
    held: ExitStack = field(default_factory=ExitStack)


_thread: ContextVar[QuickThread | None] = ContextVar("quick thread", default=None)


def wait_for_turn(queue: Queue) -> None:
    """A request waits only once, and never in a transaction, whose locks would hold others up."""
    thread = _thread.get()
    if thread is None or thread.has_stepped_aside or connection.in_atomic_block:
        return
    if not queue.free_places.acquire(blocking=False):
        raise QueueIsFull(queue.name)
    thread.held.callback(queue.free_places.release)
    thread.replace()
    thread.has_stepped_aside = True
    if not queue.free_turns.acquire(blocking=False):
        connection.close()
        queue.free_turns.acquire()
    thread.held.callback(queue.free_turns.release)
    thread.held.callback(connection.close)  # The thread ends with this request.


def posts_wait_in(queue: Queue) -> Callable[[View], View]:
    """For a view of Django's or allauth's, whose form is slow to handle."""

    def decorate(view: View) -> View:
        @wraps(view)
        def waiting(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method not in ("GET", "HEAD"):
                wait_for_turn(queue)
            return view(request, *args, **kwargs)

        return waiting

    return decorate


@contextmanager
def on_a_quick_thread(*, replace: Callable[[], None]) -> Iterator[QuickThread]:
    """The server's side: around each request."""
    thread = QuickThread(replace)
    token = _thread.set(thread)
    with thread.held:
        thread.held.callback(_thread.reset, token)
        yield thread
