"""What the benchmarks share: sites with the floor in them, timing, and the report's lines."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.postgres import Cluster
from tests.support.server import ROOT
from tests.support.site import Site
from tests.support.wire import Wire

MEGA = {"type": "mega", "level": "easy", "repeats": "on"}

_draw = random.Random(1)


def report(what, figure="", baseline="", goal=""):
    print(f"{what:40}{figure:>22}   {baseline:40}{goal}".rstrip(), flush=True)


def target(text, is_met):
    return text if is_met else f"{text}  MISSED"


def report_ratio(what, seconds, baseline_name, baseline, most):
    ratio = seconds / baseline
    goal = target(f"<= {most}x", ratio <= most)
    figure = f"{seconds * 1000:.2f} ms, {ratio:.2f}x"
    report(what, figure, f"{baseline_name}: {baseline * 1000:.2f} ms", goal)


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def percentile(values, which):
    return statistics.quantiles(values, n=100)[which - 1]


def databases():
    """Yields the name of each kind, and a function that makes a site on a new one of them."""

    def site(*flags, database_url="", root=ROOT, module="settings"):
        settings = {"DJANGO_SETTINGS_MODULE": f"tests.benchmarks.floor.{module}"}
        made = Site(*flags, database_url=database_url, PYTHONPATH=str(root), **settings)
        made.command = (sys.executable, root / "manage.py", "serve")
        return made

    only = os.environ.get("BENCH_DATABASE", "").lower()
    if only != "postgresql":
        yield "SQLite", site
    if only != "sqlite":
        with Cluster(fsync=True) as cluster:
            yield (
                "PostgreSQL",
                lambda *flags, **where: site(*flags, database_url=cluster.new_database(), **where),
            )


@contextmanager
def checkout(commit):
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "x"], input=files, cwd=folder, check=True)
        yield Path(folder)


def on_the_floor(site):
    wire = Wire(site)
    wire.get("/floor/start/")
    return wire


def signed_up(site):
    wire = Wire(site).sign_up()
    assert wire.get("/accounts/").status == 200
    return wire


def timed(answer, expected=""):
    """The time of an answer, which must be the right one."""
    assert answer.status == 200, answer.text
    assert expected in answer.text, answer.text
    return answer.seconds


def timed_peg(answer):
    """The same for a placement, which must be stored as it was sent."""
    assert answer.status == 204, answer.text
    return answer.seconds


def start_mega(wire, *, rows, level="easy"):
    """A new mega 6 with so many rows played, and not won by luck."""
    is_over = True
    while is_over:
        wire.sit_down()
        wire.post("/new/", htmx=False, **{**MEGA, "level": level}, abandon=wire.game_id)
        wire.sit_down()
        for row in range(1, rows + 1):
            answer = wire.move("confirm", row=row, pegs=any_guess(), pinned="......")
        is_over = 'data-phase="over"' in answer.text


def any_guess():
    return "".join(_draw.choices("123456789", k=6))
