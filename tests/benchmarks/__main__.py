"""The work of `scripts/bench`."""

import os
import sys
import tempfile

import django

with tempfile.TemporaryDirectory() as folder:
    # Only so that the tests' helpers can be imported. Each site has a data folder of its own.
    os.environ.update(DJANGO_SETTINGS_MODULE="mastermind_site.settings", MASTERMIND_DATA_DIR=folder)
    django.setup()

from tests.benchmarks import (
    drag,
    learning,
    load,
    neighbours,
    paint,
    rooms,
    scale,
    shared_solver,
    solver,
    speed,
    visit,
    worker_memory,
)
from tests.benchmarks.common import report

BROWSER = (visit.visit, paint.paint, drag.drag)
SITE = (speed.speed, scale.scale, load.load, load.kills, neighbours.neighbours)
WORKER = (shared_solver.shared_solver, worker_memory.worker_memory)
SOLVER = (solver.memory, solver.scoring, solver.waiting, solver.books, solver.strength)
BENCHMARKS = {
    work.__name__: work
    for work in (*BROWSER, *SITE, *WORKER, rooms.rooms, *SOLVER, learning.learning)
}

WITH_PARTS = BENCHMARKS | {part.__name__: part for part in (*rooms.PARTS, learning.analysis)}

if not set(sys.argv[1:]) <= WITH_PARTS.keys():
    sys.exit(f"The benchmarks are: {', '.join(WITH_PARTS)}.")
report("", "Measured", "Baseline", "Target")
for name in sys.argv[1:] or BENCHMARKS:
    WITH_PARTS[name]()
