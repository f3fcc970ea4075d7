"""`manage.py serve`: make the site ready, say where it is, and serve it."""

import os
import signal
import socket
import sys
import threading
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from granian import Granian
from granian.constants import Interfaces, RuntimeModes
from granian.log import LogLevels
from granian.server.common import AbstractServer

from mastermind_site.serving import announcement, machine, worker
from mastermind_site.storage import opening

# Of one worker. A page that waits for news holds one, and needs others for its moves.
MOST_CONNECTIONS = 8000


class Command(BaseCommand):
    help = "Migrates the database and serves Mastermind to this computer and its network."
    requires_system_checks = []  # Some open the database, which another start may be upgrading.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
        parser.add_argument("--port", type=int, default=8000, help="port (default: 8000)")
        parser.add_argument("--workers", type=int, default=1, help="processes (default: 1)")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise CommandError("--port takes a number from 1 to 65535.")
        if workers < 1:
            raise CommandError("--workers takes a number from 1 up.")
        if workers > 1 and sys.platform == "win32":
            self.stdout.write(f"Serving with 1 worker, not {workers}: Windows allows no more.")
            workers = 1
        address = machine.free_address(host, port)
        machine.check_that_numpy_runs()
        machine.allow_more_open_files()
        os.umask(0o077)
        with opening.open_site(self.stdout):
            self._serve(address, port, workers)

    def _serve(self, address: str, port: int, workers: int) -> None:
        server = Granian(
            settings.WSGI_APPLICATION,
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            websockets=False,
            runtime_mode=RuntimeModes.st,
            workers=workers,
            backpressure=MOST_CONNECTIONS,
            respawn_failed_workers=True,
            # Browsers hold idle connections open, and Ctrl+C should not wait for them.
            workers_kill_timeout=2,
            log_level=LogLevels.error,
        )
        if sys.platform == "win32":
            _stop_at_ctrl_c(server)
        else:
            _stop_with_the_terminal(server)
        server.on_startup(lambda: self.announce(address, port))
        server.serve(target_loader=worker.load, wrap_loader=False)

    def announce(self, address: str, port: int) -> None:
        try:
            self.stdout.write(announcement.text(address, port, self.stdout.encoding))
            self.stdout.flush()
        except OSError:  # The output goes to a file on a full disk.
            _drop_unwritten_output()


def _stop_with_the_terminal(server: AbstractServer[Any]) -> None:
    """granian takes SIGHUP as an order to reload, even under nohup, which has it ignored."""
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    handler = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _stop_at_ctrl_c(server: AbstractServer[Any]) -> None:
    """Windows does not wake granian for it, which would then take the worker's end for a crash."""
    listening, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach())

    def wait() -> None:
        listening.recv(1)
        server.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    threading.Thread(target=wait, daemon=True).start()


def _drop_unwritten_output() -> None:
    """Python would try it again before it starts a worker, and fail."""
    output = os.dup(sys.stdout.fileno())
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
    sys.stdout.flush()
    os.dup2(output, sys.stdout.fileno())
    os.close(output)
