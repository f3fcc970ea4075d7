"""The solver's speed, memory and strength, each beside a baseline from the same run."""

import random
import statistics
import subprocess
import sys
import time
from itertools import permutations
from unittest import mock

from games.rules import Rules, score
from tests.benchmarks.common import percentile, report, seconds
from tests.support.published import PUBLISHED

LARGEST = Rules(6, 10, 12, empty=True)
SECRETS = 2000


def typical(work, *arguments):
    return statistics.median(seconds(work, *arguments) for _ in range(9))


def seeded_codes(rules, count, seed=1):
    draw = random.Random(seed)
    return [tuple(draw.choices(rules.palette, k=rules.pegs)) for _ in range(count)]


def coachs_games(count, opening=()):
    """Its games on the largest board, and how long each suggestion took."""
    from games.solver import suggest

    games, times = [], []
    for secret in seeded_codes(LARGEST, count):
        history = [(guess, score(secret, guess)) for guess in opening]
        while not history or history[-1][0] != secret:
            start = time.perf_counter()
            guess = suggest(LARGEST, history)
            times.append(time.perf_counter() - start)
            history.append((guess, score(secret, guess)))
        games.append(history)
    return games, times


def random_games(count):
    """Twelve rows of random guesses, the longest that a game can be."""
    return [
        [(guess, score(secret, guess)) for guess in seeded_codes(LARGEST, LARGEST.rows, seed)]
        for seed, secret in enumerate(seeded_codes(LARGEST, count), start=2)
    ]


def scoring():
    from games.solver.packed import every_code, parts

    codes = every_code(6, 11, True)
    fast = 2000 * 2000 / typical(parts, codes.sample(2000), codes.sample(2000))
    pairs = list(permutations(seeded_codes(LARGEST, 100), 2))
    plain = len(pairs) / typical(lambda: [score(*pair) for pair in pairs])
    baseline = f"games.rules.score: {plain / 1e6:.2f} M/s"
    report(
        "Scoring, with counts", f"{fast / 1e6:.0f} M/s, {fast / plain:.0f}x", baseline, ">= 500x"
    )


def waiting():
    from games.solver.packed import BLOCK, answers, every_code
    from games.solver.review import review

    # The least that a pass can be: mark the codes that fit, without gathering them.
    codes = every_code(6, 11, True)
    one_pass = typical(lambda: [answers(codes[:1], block) == 4 for block in codes.blocks(BLOCK)])
    games, slow = [], {}
    for name, opening in [("Suggestion, p95", []), ("  after 111111", [(1,) * 6])]:
        played, times = coachs_games(40, opening)
        games += played
        slow[name] = percentile(times, 95)
        figure = f"{slow[name] * 1000:.0f} ms, {slow[name] / one_pass:.1f}x"
        report(name, figure, f"one filtering pass of 6x11: {one_pass * 1000:.1f} ms", "<= 10x")

    games += random_games(20)
    reviewing = percentile([seconds(review, LARGEST, game) for game in games[::2]], 95)
    figure = f"{reviewing * 1000:.0f} ms, {reviewing / slow['Suggestion, p95']:.1f}x"
    report("Review, p95", figure, "a suggestion's p95", "<= 10x")


def memory():
    """In a grandchild, so that the peak is the coach's own: a child inherits this process's."""
    program = [sys.executable, "-m", "tests.benchmarks.every_board"]
    launcher = [sys.executable, "-c", f"import subprocess; subprocess.run({program})"]
    before, after = map(float, subprocess.check_output(launcher).split())
    baseline = f"the process without it: {before:.0f} MB"
    report("Memory, all boards and NumPy", f"+{after - before:.0f} MB", baseline, "<= 100 MB")


def books():
    from games.solver import book
    from tests.support.self_play import all_secrets, rows_for_each, rules_of

    more = PUBLISHED["more_optimal_totals"]
    fewest = {"4x6": PUBLISHED["optimal"]["total"], "4x6-strict": more["4x6_strict"]}
    fewest["4x7"] = more["4x7"]
    for one in book.BOOKS:
        rules = rules_of(one)
        rows = rows_for_each(rules, all_secrets(rules))
        with mock.patch.object(book, "BOOKS", []):
            without = sum(rows_for_each(rules, all_secrets(rules)))
        report(
            f"{one.name}, rows for all secrets",
            f"{sum(rows)}, at most {max(rows)}",
            f"with no book: {without}",
            f"= {fewest[one.name]}" if one.name in fewest else "",
        )


def strength():
    from tests.support.self_play import all_secrets, rows_for_each

    published = PUBLISHED["best_one_step_average_rows"]
    average = statistics.mean(rows_for_each(Rules(5, 8), all_secrets(Rules(5, 8))))
    report("5x8, all secrets", f"{average:.4f}", f"published: {published['5x8']}", "< 5.48")
    for name, rules in [("5x9", Rules(5, 9)), ("6x9", Rules(6, 9)), ("6x11", LARGEST)]:
        rows = rows_for_each(rules, seeded_codes(rules, SECRETS))
        figure = f"{statistics.mean(rows):.3f} +- {statistics.stdev(rows) / SECRETS**0.5:.3f}"
        report(
            f"{name}, {SECRETS} seeded secrets", figure, f"published: {published[name]}", "level"
        )
