"""The real `manage.py serve`, in a process of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from django.db import connection

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment(data_dir, **variables):
    return {
        **os.environ,
        "DATABASE_URL": "",
        "DJANGO_ALLOW_ASYNC_UNSAFE": "",
        "DJANGO_SETTINGS_MODULE": "mastermind_site.settings",
        "MASTERMIND_DATA_DIR": str(data_dir),
        "PYTHONDONTWRITEBYTECODE": "",  # or each start compiles the site anew
        "PYTHONPATH": "",
        "PYTHONUTF8": "1",
        **variables,
    }


def manage(data_dir, *arguments, **variables):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, arguments)],
        env=environment(data_dir, **variables),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def shared_database():
    """The variables that put a server on the tests' own database."""
    if connection.vendor == "sqlite":
        return {}
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"])
    return {"DATABASE_URL": url.geturl()}


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


class Server:
    command = (sys.executable, ROOT / "manage.py", "serve")
    seconds_to_start = 60

    def __init__(self, data_dir, *flags, **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.flags = ["--host", "127.0.0.1", "--port", str(self.port), *flags]
        self.environment = environment(data_dir, **variables)

    def __enter__(self):
        self.log = tempfile.NamedTemporaryFile("ab", suffix=".log")
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        self.log.close()

    def stop(self):
        self.process.terminate()
        return self.process.wait()

    def start(self):
        self.launch()
        wait_until(
            lambda: self.process.poll() is not None or is_listening(self.port),
            self.seconds_to_start,
        )
        assert self.process.poll() is None, self.output

    def launch(self):
        self.process = subprocess.Popen(
            [*self.command, *self.flags],
            cwd=tempfile.gettempdir(),
            env=self.environment,
            stdout=self.log,
            stderr=subprocess.STDOUT,
        )

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self, *, workers_too=False):
        workers = self.workers if workers_too else []
        self.process.kill()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        self.process.wait()
        wait_until(lambda: not is_listening(self.port))

    @property
    def output(self):
        return Path(self.log.name).read_text(encoding="utf-8")
