"""What `serve` needs of the computer: a port, enough open files, and a processor for NumPy."""

import errno
import multiprocessing
import socket
import sys
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

OPEN_FILES = 10_240  # the most that macOS gives. A phone holds up to six connections.


def free_address(host: str, port: int) -> str:
    """Resolve the host and try the port: granian would share a taken port without a word."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
    return str(address[0])


def allow_more_open_files() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def check_that_numpy_runs() -> None:
    """In a process of its own, because on too old a processor it kills the one that loads it."""
    if sys.platform == "linux":
        trial = multiprocessing.get_context("fork").Process(target=_load_numpy)
    else:
        trial = multiprocessing.get_context("spawn").Process(target=_load_numpy)
    trial.start()
    trial.join()
    if trial.exitcode:
        raise CommandError(
            "NumPy, which the coach needs, does not run here. A processor without x86-64-v2, "
            "such as a virtual machine's kvm64, needs NumPy 2.3, and so Python 3.14 or older."
        )


def _load_numpy() -> None:
    try:
        import_module("numpy")
    except (ImportError, RuntimeError):
        sys.exit(1)


def command(name: str) -> str:
    """What to type to run one of the site's commands, from the folder that it was started in."""
    if not settings.IN_A_CHECKOUT:
        return f"mastermind {name}"
    python = Path(sys.executable)
    if python.is_relative_to(settings.BASE_DIR):
        return f"{python.relative_to(settings.BASE_DIR)} manage.py {name}"
    return f"python manage.py {name}"
