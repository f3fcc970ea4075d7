"""A database that can be read but not written: its disk is full, or it is read-only."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, transaction

_SQLITE_ERRORS = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
_POSTGRESQL_ERRORS = ("53100", "25006")  # disk full, read-only


def cannot_write(error: BaseException | None) -> bool:
    cause = error and error.__cause__  # the driver's own
    if name := getattr(cause, "sqlite_errorname", None):
        return bool(name.startswith(_SQLITE_ERRORS))
    return getattr(cause, "sqlstate", None) in _POSTGRESQL_ERRORS


@contextmanager
def unless_full() -> Iterator[None]:
    """For one statement, outside any transaction, that a page has to open without."""
    try:
        yield
    except DatabaseError as error:
        if not cannot_write(error):
            raise


@contextmanager
def saved_if_possible() -> Iterator[None]:
    """A transaction for what a page stores in passing, and has to open without."""
    with unless_full(), transaction.atomic():
        yield
