"""How each process of `serve` starts.

On Windows, macOS and Python 3.14 and later, a worker imports this module before Django is set up.
So it may not import a model until then.
"""

import gc
import multiprocessing
import os
import threading
from collections.abc import Callable
from contextlib import suppress

from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import DatabaseError, connection


def load() -> Callable[..., object]:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    application = get_internal_wsgi_application()
    from games.middleware import second_press
    from mastermind_site.serving.front import Front
    from mastermind_site.storage import backups

    with suppress(DatabaseError):  # One that can only be read is still served.
        second_press.forget_unanswered()
    # SQLite's stays open. It keeps files beside the database, which a full disk could not make.
    if connection.vendor != "sqlite":
        connection.close()
    threading.Thread(target=backups.keep_one_each_day, daemon=True).start()
    # By default the collector runs several times a request, and now and then walks all of Django.
    # A much higher threshold would stop every thread for 40 ms at a time.
    gc.freeze()
    gc.set_threshold(2000)
    return Front(application)


def _exit_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against the next start."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
