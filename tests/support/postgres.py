"""A throw-away PostgreSQL on loopback. Run as a program, it runs pytest on one."""

import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support import apt
from tests.support.server import free_port


def program(name):
    """Debian keeps PostgreSQL's server programs, and nginx, off an ordinary user's PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))


class Cluster:
    def __init__(self, *, fsync=False):
        self.fsync = fsync

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="mastermind-postgres-"))
        if apt.IS_ROOT:
            shutil.chown(self.folder, "postgres")
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        self._run("initdb", "--no-sync", *options)
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Returns its address."""
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def _run(self, name, *arguments):
        subprocess.run(
            [program(name), "--pgdata", self.folder / "data", *arguments],
            user="postgres" if apt.IS_ROOT else None,  # it refuses to run as root
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )


def main():
    for name, package in [
        ("initdb", "postgresql"),
        ("nginx", "nginx-light"),
        ("caddy", "caddy"),
        ("openssl", "openssl"),
    ]:
        if not (program(name) or (apt.install(package) and program(name))):
            sys.exit(f"--postgres needs the program {name}. On Debian it is in {package}.")
    with Cluster() as cluster:
        variables = {**os.environ, "DATABASE_URL": cluster.url()}
        return subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=variables)


if __name__ == "__main__":
    sys.exit(main())
