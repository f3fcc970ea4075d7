"""`manage.py serve`: make the site ready, say where it is, and serve it."""

import errno
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from granian import Granian
from granian.constants import Interfaces, RuntimeModes
from granian.log import LogLevels
from granian.server.common import AbstractServer

from mastermind_site import network, static_files, worker
from mastermind_site.accounts import deleting

# The first 16 colours follow the terminal's theme. These two never change.
BLACK, WHITE = 16, 231


class Command(BaseCommand):
    help = "Migrates the database and serves Mastermind to this computer and its network."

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
        address = _free_address(host, port)
        _migrate(self.stdout)
        _finish_deleting()
        _collect_static_files(self.stdout)

        server = Granian(
            settings.WSGI_APPLICATION,
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            websockets=False,
            runtime_mode=RuntimeModes.st,
            workers=workers,
            respawn_failed_workers=True,
            # Browsers hold idle connections open, and Ctrl+C should not wait for them.
            workers_kill_timeout=2,
            log_level=LogLevels.error,
        )
        if sys.platform != "win32":
            _stop_with_the_terminal(server)
        server.on_startup(lambda: self.announce(address, port))
        server.serve(target_loader=worker.load, wrap_loader=False)

    def announce(self, address: str, port: int) -> None:
        lines = _hosted(address, port) if settings.HOSTED else self._at_home(address, port)
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

    def _at_home(self, address: str, port: int) -> list[str]:
        here = "localhost" if network.is_every_interface(address) else address
        lines = ["", "Mastermind is ready.", "", f"  On this computer:  {network.url(here, port)}"]
        if reachable := network.reachable_host(address):
            url = network.url(reachable, port)
            lines += [f"  On your network:   {url}", "", _qr_code(url, self.stdout.encoding)]
        else:
            why = "see --host" if network.is_loopback(address) else "no home network was found"
            lines += [f"  Other devices cannot reach it: {why}.", ""]
        return [*lines, f"The data folder is {settings.DATA_DIR}", "Press Ctrl+C to stop."]


def _hosted(address: str, port: int) -> list[str]:
    lines = [f"Mastermind is ready on {network.url(address, port)} for {settings.SITE_URL}"]
    if not settings.PROXY_COUNT:
        lines.append("MASTERMIND_PROXY_COUNT is 0, so all visitors share the proxy's rate limits.")
    return lines


def _stop_with_the_terminal(server: AbstractServer[Any]) -> None:
    """granian takes SIGHUP as an order to reload, even under nohup, which has it ignored."""
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    handler = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _free_address(host: str, port: int) -> str:
    """Resolve the host and try the port: granian would share a taken port without a word."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
    return str(address[0])


def _migrate(output: OutputWrapper) -> None:
    try:
        if connection.vendor == "postgresql":
            # Servers that start together take turns. Closing the connection lets go of the lock.
            connection.cursor().execute("SELECT pg_advisory_lock(hashtext('mastermind migrate'))")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            output.write("Bringing the database up to date ...")
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        where = "DATABASE_URL" if os.environ.get("DATABASE_URL") else settings.DATA_DIR
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database in {where}: {reason}") from error
    finally:
        # The workers are forked from this process, and must not share its connection.
        connection.close()


def _finish_deleting() -> None:
    """A database that can only be read is still served, and the next start tries again."""
    with suppress(DatabaseError):
        deleting.finish_deleting()
    connection.close()


def _collect_static_files(output: OutputWrapper) -> None:
    try:
        if not static_files.are_collected():
            output.write("Collecting the static files ...")
            static_files.collect()
    except OSError as error:
        raise CommandError(f"Cannot use the data folder {settings.DATA_DIR}: {error}") from error


def _qr_code(url: str, encoding: str | None) -> str:
    """In colours of its own: in the terminal's, it would be inverted on a light background."""
    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
    if (encoding or "").lower().startswith("utf"):
        colours = f"\x1b[38;5;{WHITE};48;5;{BLACK}m"
        pairs = zip(rows[::2], [*rows[1::2], [1] * len(rows)], strict=True)
        lines = [
            colours + "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
            for pair in pairs
        ]
    else:
        lines = [
            "".join(f"\x1b[48;5;{BLACK if dark else WHITE}m  " for dark in row) for row in rows
        ]
    return "".join(f"{line}\x1b[0m\n" for line in lines)
