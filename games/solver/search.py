"""Choosing a guess, on a fixed budget of scorings.

A guess splits the codes that are left into parts, one for each answer. Its cost is an estimate of
the rows that all those codes will still need. Where there are too many guesses to try them all,
the search tries a spread of them, then climbs from the best by changing a peg or swapping two.
When few codes are left, it looks one guess further ahead before it decides.
"""

from functools import cache
from itertools import combinations

import numpy as np

from games.solver.packed import Array, Codes, answers, every_code, parts

BUDGET = 600_000  # scorings, for each of the steps: spreading, climbing and deciding
SECRETS_TO_CLIMB_ON = 500
CLIMBS = 3
FINALISTS = 32
LOOK_AHEAD_BELOW = 300  # codes left
LOOKED_AT = 16
SECOND_GUESSES = 400

ONE_ROW = 1000

# The rows that a part of n codes needs, on average, are close to
#     2 - 1/n + log(1 + ((n - 1) / KNEE) ** 1.5) / (1.5 * log(BRANCHING))
# The first terms are what one perfect guess would achieve. The constants are fitted to self-play
# on 5 pegs, and set in rough proportion for the others.
KNEE = {3: 3.5, 4: 5.5, 5: 8.2, 6: 11.0}
BRANCHING = {3: 5.5, 4: 8.0, 5: 11.6, 6: 14.0}


def best_guess(left: Codes, symbols: int, *, strict: bool = False) -> Codes:
    """Under strict rules, only the codes that are left are tried."""
    if len(left) <= 2:
        return left[:1]
    secrets = left.sample(SECRETS_TO_CLIMB_ON)
    # Reading a guess's parts takes about as long as one more scoring for each answer.
    affordable = BUDGET // (len(secrets) + left.all_black)

    could_win = _ranked(left.sample(affordable // 2), secrets, len(left))
    if len(left) <= left.all_black and parts(could_win[:1], left).max() == 1:
        return could_win[:1]  # It may win, and otherwise tells all the rest apart.

    others = left if strict else every_code(left.pegs, symbols, True)
    best = _ranked(could_win[:FINALISTS] + others.sample(affordable // 2), secrets, len(left))
    if len(others) > affordable // 2 and not strict:
        for _climb in range(CLIMBS):
            near = _neighbours(best[:FINALISTS], symbols)[: affordable // CLIMBS]
            best = _ranked(best[:FINALISTS] + near, secrets, len(left))
    if len(left) <= LOOK_AHEAD_BELOW and not strict:
        return _looking_ahead(best[:LOOKED_AT], left, left + others.sample(SECOND_GUESSES))
    return _ranked(best[:FINALISTS], left.sample(BUDGET // FINALISTS), len(left))[:1]


def best_opening(left: Codes, symbols: int) -> Codes:
    """With all colours and holes still alike, only the pattern of repeats matters."""
    patterns = [
        [symbol for symbol, times in enumerate(sizes) for _ in range(times)]
        for sizes in _partitions(left.pegs, left.pegs)
        if len(sizes) <= symbols
    ]
    return _ranked(Codes.of(patterns), left.sample(BUDGET // 3), len(left))[:1]


def _ranked(guesses: Codes, secrets: Codes, left: int) -> Codes:
    """The different guesses, cheapest first, judged on a sample of the codes that are left."""
    _lanes, firsts = np.unique(guesses.lanes, return_index=True)
    guesses = guesses[firsts]
    sizes = parts(guesses, secrets)[:, :-1]  # All black needs no more rows.
    costs = _rows_needed(guesses.pegs, len(secrets), left)[sizes].sum(axis=1)
    return guesses[np.argsort(costs, kind="stable")[:FINALISTS]]


def _looking_ahead(guesses: Codes, left: Codes, second_guesses: Codes) -> Codes:
    """The guess that is cheapest when each of its parts is given its own best second guess."""
    width, rows_needed = left.all_black + 1, _rows_needed(left.pegs, len(left), len(left))
    second_answers = answers(second_guesses, left).T.astype(np.intp) * len(second_guesses)
    second_answers += np.arange(len(second_guesses))

    def cost_of(part: Array) -> int:
        if len(part) <= 2:
            return int(ONE_ROW * (2 * len(part) - 1))
        sizes = np.bincount(second_answers[part].ravel(), minlength=width * len(second_guesses))
        costs = rows_needed[sizes.reshape(width, -1)[:-1]].sum(axis=0)
        return int(ONE_ROW * len(part) + costs.min())

    totals = [
        sum(cost_of(np.flatnonzero(got == answer)) for answer in set(got.tolist()) - {width - 1})
        for got in answers(guesses, left)
    ]
    return guesses[np.argsort(totals, kind="stable")[:1]]


def _rows_needed(pegs: int, sampled: int, left: int) -> Array:
    """By the size of a part in the sample. Whole numbers, so that ties fall alike everywhere."""
    size = np.arange(1, sampled + 1) * (left / sampled)
    beyond = np.log1p(((size - 1) / KNEE[pegs]) ** 1.5) / (1.5 * np.log(BRANCHING[pegs]))
    rows: Array = np.concatenate([[0], np.rint(ONE_ROW * (2 * size - 1 + size * beyond))])
    return rows.astype(np.int64)


def _neighbours(codes: Codes, symbols: int) -> Codes:
    """All codes that are one changed peg or one swap away, those of the first code first."""
    sources, replacements = _changes(codes.pegs, symbols)
    changed = np.where(replacements < 0, codes.symbols()[:, sources], replacements)
    return Codes.of(changed.reshape(-1, codes.pegs))


@cache
def _changes(pegs: int, symbols: int) -> tuple[Array, Array]:
    """For each change and hole: the hole to take the peg from, and a symbol to use instead."""
    swaps = list(combinations(range(pegs), 2))
    sources = np.tile(np.arange(pegs), (len(swaps) + pegs * symbols, 1))
    replacements = np.full(sources.shape, -1)
    for change, (one, other) in enumerate(swaps):
        sources[change, [one, other]] = other, one
    for change, (hole, symbol) in enumerate(np.ndindex(pegs, symbols), start=len(swaps)):
        replacements[change, hole] = symbol
    return sources, replacements


def _partitions(total: int, largest: int) -> list[tuple[int, ...]]:
    if total == 0:
        return [()]
    sizes = range(1, min(total, largest) + 1)
    return [(size, *rest) for size in sizes for rest in _partitions(total - size, size)]
