"""How often the leaderboard puts the stronger of two players first, by rows and without luck.

Each player plays a code that fits the hints that they recall, and at every row overlooks each
earlier hint with a chance of their own. Whoever overlooks fewer is the stronger.
"""

from functools import cache
from itertools import combinations, product
from random import Random
from statistics import fmean

from games.rules import Rules, score
from records.ranking import RECENT_GAMES, Result, average_of
from tests.benchmarks.common import report, target

MINI = Rules(pegs=4, colours=6)
CODES = list(product(MINI.palette, repeat=MINI.pegs))
PLAYERS = 200
MOST_OVERLOOKED = 0.5  # by the weakest. The others are evenly spaced from 0.
CLOSE = 0.1


def ranking(seed=1):
    draw = Random(seed)
    chances = [MOST_OVERLOOKED * number / (PLAYERS - 1) for number in range(PLAYERS)]
    careers = [[_play(chance, draw) for _game in range(RECENT_GAMES)] for chance in chances]
    by_rows = [fmean(game.won_in or MINI.rows + 1 for game in games) for games in careers]
    without_luck = list(map(average_of, careers))
    pairs = list(combinations(range(PLAYERS), 2))
    close = [(strong, weak) for strong, weak in pairs if chances[weak] - chances[strong] <= CLOSE]
    for what, some in [("Pairs ranked the right way round", pairs), ("  Close pairs", close)]:
        before, after = (_share_right(averages, some) for averages in (by_rows, without_luck))
        baseline = f"by rows: {before:.1%}, of {len(some)} pairs"
        report(what, f"{after:.1%}", baseline, target("more", after > before))


def _play(chance, draw):
    from games.solver import rows_without_luck

    secret, history = draw.choice(CODES), []
    while len(history) < MINI.rows:
        recalled = [_codes_by_hint(row)[hint] for row, hint in history if draw.random() >= chance]
        guess = draw.choice(sorted(set.intersection(*recalled)) if recalled else CODES)
        history.append((guess, score(secret, guess)))
        if guess == secret:
            return Result(len(history), rows_without_luck(MINI, history))
    return Result(won_in=None)


@cache
def _codes_by_hint(guess):
    codes = {}
    for code in CODES:
        codes.setdefault(score(code, guess), set()).add(code)
    return codes


def _share_right(averages, pairs):
    """A tie is half right."""
    return fmean(
        0.5 if averages[strong] == averages[weak] else averages[strong] < averages[weak]
        for strong, weak in pairs
    )
