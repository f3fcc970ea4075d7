"""Puzzles, steps and progress: their time beside a suggestion's, and a worker's memory."""

import re
import statistics
import time
from itertools import islice

from games.rules.puzzles import LEVELS
from games.rules.steps import StepReason, Told
from tests.benchmarks import neighbours
from tests.benchmarks.analysis import analysis
from tests.benchmarks.common import any_guess, databases, percentile, report, target, timed
from tests.benchmarks.ranking import ranking
from tests.benchmarks.solver import LARGEST, coachs_games, random_games

PUZZLES = 40  # of each level
GAMES = 3  # of the coach's, and as many of random guesses
MOST_FOR_A_PUZZLE, MOST_FOR_A_STEP = 10, 5  # times a suggestion
MOST_SUPPOSES = 1 / 5
MOST_MEGABYTES = 30
YOU = f"/you/?rules={LARGEST.key}"


def learning():
    games, times = coachs_games(10)
    suggestion = percentile(times, 95)
    _puzzles(suggestion)
    _steps([game[:-1] for game in games[:GAMES]] + random_games(GAMES), suggestion)
    analysis()
    for name, new_site in islice(databases(), 1):  # `neighbours` has progress on both.
        _memory(new_site)
        with new_site() as site:
            report(f"Progress on 6x11, {name}")
            _progress(site)
    ranking()


def _puzzles(suggestion):
    from games.solver import explain, make_puzzle

    reasons = []
    for level in LEVELS:
        times = []
        for seed in range(PUZZLES):
            start = time.perf_counter()
            puzzle = make_puzzle(level, seed)
            times.append(time.perf_counter() - start)
            if level >= 3:
                reasons += [step.reason for step in explain(puzzle.rules, puzzle.history)]
        _report_p95(f"Making a level {level} puzzle, p95", times, suggestion, MOST_FOR_A_PUZZLE)
    share = reasons.count(StepReason.SUPPOSE) / len(reasons)
    goal = target(f"<= {MOST_SUPPOSES:.0%}", share <= MOST_SUPPOSES)
    report("Suppositions, levels 3 to 5", f"{share:.1%}", f"of {len(reasons)} steps", goal)


def _steps(games, suggestion):
    """After each row, the player asks until nothing more follows. That last answer counts too."""
    from games.solver.steps import next_step

    times, supposing = [], []
    for game in games:
        told = Told()
        for row in range(1, len(game) + 1):
            has_more = True
            while has_more:
                start = time.perf_counter()
                step, told, holes, _counts = next_step(LARGEST, game[:row], told)
                times.append(time.perf_counter() - start)
                has_more = step is not None
                if has_more and step.reason is StepReason.SUPPOSE:
                    supposing.append(times[-1])
            if all(len(colours) == 1 for colours in holes):
                break
    _report_p95("The next step on 6x11, p95", times, suggestion, MOST_FOR_A_STEP)
    _report_p95("  Suppositions alone", supposing, suggestion, MOST_FOR_A_STEP)
    counted = f"of {len(times)} steps, {len(supposing)} supposing"
    report("  The longest", _beside(max(times), suggestion), counted)


def _memory(new_site):
    """The most that a worker holds after any request, beyond what it held before the first."""
    for what, has_suggested in [("Memory, after a suggestion", True), ("  if fresh", False)]:
        with new_site() as site:
            (worker,), wire = site.workers, neighbours.big_guest(site, 20)
            neighbours.start_game(wire, **neighbours.LARGEST)
            timed(wire.move("confirm", row=1, pegs=any_guess(), pinned="......"))
            fresh = worker.memory_info().rss
            if has_suggested:
                timed(wire.move("suggest"), "The coach suggests")
            before = worker.memory_info().rss
            grown = (max(worker.memory_info().rss for _ in _learn(wire)) - before) / 1e6
        if has_suggested:
            baseline = f"the suggestion, with NumPy: +{(before - fresh) / 1e6:.0f} MB"
        else:
            baseline = f"a fresh worker: {fresh / 1e6:.0f} MB"
        goal = target(f"<= {MOST_MEGABYTES} MB", grown <= MOST_MEGABYTES)
        report(what, f"+{grown:.0f} MB", baseline, goal)


def _learn(wire):
    for level in LEVELS:
        for seed in range(2):
            page = neighbours.open_a_puzzle(wire, level=level, seed=seed)
            explain = re.search(r'formaction="(.+?/explain-step/)', page)[1]
            yield timed(wire.post(explain), "Step 1.")
    yield from islice(neighbours.steps_of_games(wire), 50)
    yield from neighbours.filling_in(wire)


def _progress(site):
    def opening(wire, expected):
        return statistics.median(timed(wire.get(YOU), expected) for _ in range(9))

    def compare(what, expected):
        slow, quick = opening(large, expected), opening(small, expected)
        report(what, _beside(slow, quick), f"with 20 games: {quick * 1000:.0f} ms")

    small, large = neighbours.big_guest(site, 20), neighbours.big_guest(site, 10_000)
    compare("  /you/ with 10,000 games", "Work out")
    few, many = (list(neighbours.filling_in(wire)) for wire in (small, large))
    report("  Filling it in", f"{sum(many):.1f} s", f"with 20 games: {sum(few):.1f} s")
    report("  Its longest request", f"{max(many) * 1000:.0f} ms", f"of {len(many)}")
    compare("  /you/ once it is filled in", "<polyline")


def _report_p95(what, times, suggestion, most):
    p95 = percentile(times, 95)
    goal = target(f"<= {most}x", p95 <= most * suggestion)
    report(what, _beside(p95, suggestion), f"a suggestion's p95: {suggestion * 1000:.0f} ms", goal)


def _beside(seconds, baseline):
    return f"{seconds * 1000:.0f} ms, {seconds / baseline:.1f}x"
