"""Writes too large for one transaction, made in short ones so that other players get a turn."""

import time
from collections.abc import Callable

from django.db import transaction

GAMES_PER_BATCH = 100


def run_in_batches(batch: Callable[[], bool]) -> None:
    """Call `batch`, in a transaction each time, for as long as it says that there is more."""
    while True:
        with transaction.atomic():
            started = time.monotonic()
            if not batch():
                return
        # SQLite keeps no queue: a writer that waits only tries again now and then.
        time.sleep(time.monotonic() - started)
