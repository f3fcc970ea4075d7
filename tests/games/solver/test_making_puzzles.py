from functools import cache

import pytest

from games.rules import errors, score
from games.rules.puzzles import LEVELS, read_rows, write_rows
from games.solver import explain, make_puzzle, remaining

# For each level: its pegs and colours, and whether a step names several rows.
TABLE = {1: (3, 5, False), 2: (4, 6, False), 3: (4, 6, True), 4: (5, 8, False), 5: (5, 8, True)}


@cache
def made(level):
    puzzles = [make_puzzle(level, seed) for seed in range(8)]
    return [(puzzle, explain(puzzle.rules, puzzle.history)) for puzzle in puzzles]


@pytest.mark.parametrize("level", LEVELS)
def test_one_code_fits_a_puzzle_and_no_row_can_be_left_out(level):
    for puzzle, _steps in made(level):
        rules, rows = puzzle.rules, puzzle.history
        assert all(score(puzzle.answer, guess) == hint for guess, hint in rows)
        assert remaining(rules, rows) == 1
        assert all(remaining(rules, rows[:n] + rows[n + 1 :]) > 1 for n in range(len(rows)))
        assert read_rows(write_rows(rows), rules) == rows


@pytest.mark.parametrize("level", LEVELS)
def test_a_puzzles_board_and_steps_are_those_of_its_level(level):
    for puzzle, steps in made(level):
        names_several = any(len(step.rows) > 1 for step in steps)
        assert (puzzle.rules.pegs, puzzle.rules.colours, names_several) == TABLE[level]
        assert steps[-1].holes == tuple({peg} for peg in puzzle.answer)
        assert level > 2 or "suppose" not in [step.reason for step in steps]


def test_at_most_one_step_in_five_of_the_harder_levels_is_a_suppose():
    reasons = [step.reason for level in (3, 4, 5) for _one, steps in made(level) for step in steps]
    assert 0 < 5 * reasons.count("suppose") <= len(reasons)


@pytest.mark.parametrize(
    ("level", "rows"),
    [
        (1, "331.00-424.01-235.20"),
        (2, "6416.10-2133.03-6113.02"),
        (3, "5423.01-2335.11-4121.01"),
        (4, "82864.01-14684.00-57513.02-22231.12-86767.10-31484.10"),
        (5, "64686.20-38313.01-47363.12-18546.12"),
    ],
)
def test_a_level_and_a_seed_always_give_the_same_puzzle(level, rows):
    assert write_rows(make_puzzle(level=level, seed=7).history) == rows
    assert len({puzzle.history for puzzle, _steps in made(level)}) == len(made(level))


@pytest.mark.parametrize("level", [0, 6, -1, "3", None])
def test_a_level_that_does_not_exist_is_refused(level):
    with pytest.raises(errors.NoSuchLevel, match="levels 1 to 5"):
        make_puzzle(level, 1)


@pytest.mark.parametrize("seed", [-1, 2**63, 1.5, "7", None])
def test_so_is_a_seed(seed):
    with pytest.raises(errors.NoSuchSeed, match="whole number from 0"):
        make_puzzle(1, seed)
