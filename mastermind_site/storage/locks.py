"""How the processes that share a data folder keep out of each other's way.

They take turns at starting, stopping and restoring. While it serves, each server holds a numbered
lock of its own, by which whoever has the turn can tell that the site is running.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from django.conf import settings
from django.core.management.base import OutputWrapper
from filelock import FileLock, Timeout

from mastermind_site.storage import data_folder
from mastermind_site.storage.live_file import InUse


@contextmanager
def turn(output: OutputWrapper) -> Iterator[None]:
    lock = _lock("turn")
    try:
        lock.acquire(timeout=2)
    except Timeout:
        with suppress(OSError):
            output.write("Waiting for another Mastermind that is busy with the data folder ...")
            output.flush()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def sole_use(output: OutputWrapper) -> Iterator[None]:
    """A turn with no server running. Raises `InUse` if one is."""
    with turn(output):
        if is_served():
            raise InUse
        yield


def take_a_servers_lock() -> FileLock:
    """The caller has the turn."""
    lock = next(filter(_is_free, (_lock(f"server-{number}") for number in count(1))))
    lock.acquire()
    return lock


def is_served() -> bool:
    """The caller has the turn."""
    files = (settings.DATA_DIR / "locks").glob("server-*")
    return not all(_is_free(_lock(file.name)) for file in files)


def _is_free(lock: FileLock) -> bool:
    with suppress(Timeout), lock.acquire(blocking=False):
        return True
    return False


def _lock(name: str) -> FileLock:
    return data_folder.lock(settings.DATA_DIR, name)
