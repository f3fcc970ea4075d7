import subprocess
import sys

from tests.support.server import ROOT

# It holds the first thread in the middle of its import, until the second has begun its own.
PROGRAM = """
import sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from games import coach
from games.rules import Rules

class Pause:
    def find_spec(self, name, *where):
        if name == "games.solver.luck":
            importing.set()

def hold(frame, event, argument):
    if importing.is_set() and frame.f_code.co_name == "<module>":
        sys.settrace(None)
        for asked in others:
            while not (asked.running() or asked.done()):
                time.sleep(0.01)
        time.sleep(0.2)

def first():
    sys.settrace(hold)
    return coach.codes_left(rules, ())

def later(ask, *arguments, **options):
    importing.wait()
    return ask(*arguments, **options)

importing, rules = threading.Event(), Rules(3, 3)
sys.meta_path.insert(0, Pause())
with ThreadPoolExecutor(8) as pool:
    others = [
        pool.submit(later, coach.any_that_fits, rules, (), share=0),
        pool.submit(later, coach.narrowing, rules, ()),
        pool.submit(later, lambda: coach.findings(rules, ()).codes_left),
        pool.submit(later, coach.answer_to, rules, ()),
    ]
    print([asked.result() for asked in (pool.submit(first), *others)])
"""


def test_requests_that_load_the_solver_at_the_same_moment_are_all_answered():
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=ROOT, capture_output=True, text=True, timeout=120
    )
    assert (result.stderr, result.stdout) == ("", "[27, (1, 1, 1), [27], 27, None]\n")
