"""Slow work waits in a queue that has threads of its own, so that moves always find a thread.

Call `use(queue)` before anything slow. Under `serve`, a request that is still on a quick thread
stops there, waits in that queue without any thread, and is then run again from its start. So what
it has done up to the call must be harmless to do twice, as every move is. Anywhere else, such as
in a command or under `runserver`, the call does nothing.
"""

import threading
from typing import NamedTuple


class Queue(NamedTuple):
    name: str
    threads: int
    places: int  # for requests that wait or run. One more is refused


SOLVER = Queue("solver", threads=1, places=50)
PASSWORDS = Queue("passwords", threads=2, places=100)
BULK = Queue("bulk", threads=2, places=30)  # downloads, deleting, mail and the admin
QUEUES = (SOLVER, PASSWORDS, BULK)

_this_thread = threading.local()


class NeedsQueue(Exception):
    def __init__(self, queue: Queue) -> None:
        super().__init__(queue.name)
        self.queue = queue


def use(queue: Queue) -> None:
    """A request that has come through one queue stays on that queue's thread."""
    if getattr(_this_thread, "is_quick", False):
        raise NeedsQueue(queue)


def keep_this_thread_quick() -> None:
    _this_thread.is_quick = True
