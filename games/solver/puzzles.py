"""Making puzzles: draw rows until one code is left, and keep the first of the right level."""

from random import Random

import numpy as np

from games.rules import Code, Rules, errors, score
from games.rules.puzzles import MOST_ROWS, SEEDS, Puzzle, Rows, rules_of
from games.rules.steps import StepReason
from games.solver.knowledge import Known, clues_of, copies_of, places_of
from games.solver.packed import Codes, answer_of, answers, every_code
from games.solver.position import Position
from games.solver.steps import simplest
from games.solver.supposing import by_a_chain

FEWEST_ROWS = 3
WITH_SEVERAL_ROWS = (3, 5)  # the levels at which some step names more than one
STEPS_FOR_EACH_SUPPOSE = 5
MOST_LINKS = 2


def make_puzzle(level: int, seed: int) -> Puzzle:
    rules = rules_of(level)
    if not (isinstance(seed, int) and seed in SEEDS):
        raise errors.NoSuchSeed(most=SEEDS[-1])
    random = Random(seed * 10 + level)
    while True:
        answer = _any_code(rules, random)
        rows = _rows_for(answer, rules, random)
        puzzle = Puzzle(level, rules, rows, answer)
        if FEWEST_ROWS <= len(rows) <= MOST_ROWS and _is_of_its_level(puzzle):
            return puzzle


def answer_to(rules: Rules, rows: Rows) -> Code | None:
    """None unless exactly one code fits."""
    left = Position.of(rules, rows).left
    return tuple(symbol + 1 for symbol in left.first()) if len(left) == 1 else None


def _any_code(rules: Rules, random: Random) -> Code:
    """Of `Random`'s methods, only this one gives the same numbers in every version of Python."""
    return tuple(1 + int(random.random() * rules.colours) for _hole in range(rules.pegs))


def _rows_for(answer: Code, rules: Rules, random: Random) -> Rows:
    codes = every_code(rules.pegs, rules.colours, True)
    fits, left = {}, np.ones(len(codes), bool)
    while np.count_nonzero(left) > 1:
        if (guess := _any_code(rules, random)) != answer:
            symbols = Codes.of([[peg - 1 for peg in guess]])
            fits[guess] = answers(symbols, codes)[0] == answer_of(*score(answer, guess))
            left &= fits[guess]
    for guess in list(fits):
        others = [fit for other, fit in fits.items() if other != guess]
        if others and np.count_nonzero(np.logical_and.reduce(others)) == 1:
            del fits[guess]
    return tuple((guess, score(answer, guess)) for guess in fits)


def _is_of_its_level(puzzle: Puzzle) -> bool:
    """It takes the steps that `explain` would, and stops at the first that does not suit."""
    known, clues = Known.at_the_start(puzzle.rules), clues_of(puzzle.history)
    truth = known.adding(true=places_of(puzzle.answer) | copies_of(puzzle.answer))
    allows_several, steps = puzzle.level in WITH_SEVERAL_ROWS, []
    while known.settled != truth.settled:
        if deduction := simplest(known, clues):
            steps.append((deduction.reason, len(deduction.rows)))
            known = known.after(deduction)
        elif allows_several and (step := by_a_chain(known, clues, truth, most_links=MOST_LINKS)):
            steps.append((step.reason, len(step.rows)))
            known = known.with_facts(step.results)
        else:
            return False
        if steps[-1][1] > 1 and not allows_several:
            return False
    supposes = sum(reason is StepReason.SUPPOSE for reason, _rows in steps)
    has_several = any(rows > 1 for _reason, rows in steps)
    return has_several == allows_several and supposes * STEPS_FOR_EACH_SUPPOSE <= len(steps)
