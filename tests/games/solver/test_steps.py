"""Each step is checked against a list of every code."""

import json

import pytest

from games.rules import Rules, errors
from games.rules.steps import Fact, StepReason, Told
from games.solver import explain
from games.solver.steps import next_step, steps_by_row
from tests.support.deductions import BOARDS, every_code, every_step, explained, hint_for
from tests.support.games import MINI

every_board = pytest.mark.parametrize("rules", BOARDS, ids=lambda rules: rules.key)


def allows(step, code):
    in_their_holes = all(peg in hole for peg, hole in zip(code, step.holes, strict=True))
    counts = step.counts.items()
    return in_their_holes and all(low <= code.count(peg) <= high for peg, (low, high) in counts)


def known_of(codes, rules):
    holes = tuple(set(pegs) for pegs in zip(*codes, strict=True))
    copies = {colour: {code.count(colour) for code in codes} for colour in rules.palette}
    return holes, {colour: (min(seen), max(seen)) for colour, seen in copies.items()}


def freedom(holes, counts):
    return sum(map(len, holes)) + sum(most - fewest for fewest, most in counts.values())


@every_board
def test_each_step_follows_from_its_rows_and_narrows_until_all_is_known(rules):
    for seed in range(BOARDS[rules]):
        history, steps = explained(rules, seed)
        fitting = [
            {code for code in every_code(rules) if hint_for(rules, code, guess) == hint}
            for guess, hint in history
        ]
        allowed = set(every_code(rules))
        known = known_of(allowed, rules)
        for step in steps:
            by_its_rows = allowed.intersection(*(fitting[row - 1] for row in step.rows))
            assert all(fact.is_true_of(code) for fact in step.given for code in allowed), step
            allowed = {code for code in allowed if allows(step, code)}
            assert by_its_rows <= allowed, (history, step)
            assert all(fact.is_true_of(code) for fact in step.results for code in allowed), step
            assert step.results
            assert freedom(step.holes, step.counts) < freedom(*known)
            known = step.holes, step.counts
        assert known == known_of(set.intersection(*fitting), rules), history


def test_those_positions_use_every_reason():
    assert {step.reason for step in every_step()} == set(StepReason)


def test_the_simplest_reason_comes_first():
    history = [((3, 4, 5, 6), (0, 4)), ((1, 1, 2, 2), (0, 0))]
    steps = [(step.reason, step.rows) for step in explain(MINI, history)]
    assert steps == [("no_pins", (2,)), ("all_pins", (1,)), ("no_black", (1,))]


def test_how_often_a_colour_can_come_is_told_in_one_step_and_after_the_rest():
    last = explain(MINI, [((2, 3, 4, 5), (1, 1))])[0]
    assert (last.reason, last.counts[1], last.counts[2]) == ("missing_pegs_limit", (0, 2), (0, 3))


def test_a_code_of_six_pegs_is_known_not_to_be_all_one_colour():
    assert explain(Rules(6, 7), [((1, 2, 3, 4, 5, 6), (1, 1))])[-1].counts[1] == (0, 5)


def test_no_row_gives_no_step_and_rows_that_contradict_give_an_error():
    assert explain(MINI, []) == []
    with pytest.raises(errors.NoCodeFits):
        explain(MINI, [((1, 1, 1, 1), (0, 0)), ((1, 1, 1, 1), (1, 0))])


@pytest.mark.parametrize("seed", range(10))
def test_steps_asked_for_one_by_one_are_the_same_and_what_is_stored_stops_growing(seed):
    (history, steps), told = explained(MINI, seed), Told()
    for step in [*steps, None, None]:
        found = next_step(MINI, history, told)
        assert found.step == step
        told = Told.read(json.loads(json.dumps(found.told)))
    assert told.before == tuple(fact for step in steps for fact in step.results)


def test_a_step_is_passed_over_only_if_its_whole_result_is_noted():
    history = [((1, 1, 2, 2), (0, 0)), ((3, 4, 5, 5), (0, 2))]
    red, blue = Fact(1, holds=False), Fact(2, holds=False)
    assert next_step(MINI, history, Told(), [red]).step.reason == "no_pins"
    assert next_step(MINI, history, Told(), [red, blue]).step.reason == "no_black"


@pytest.mark.parametrize("seed", [3, 4, 8, 9])
def test_what_a_row_taught_needs_no_later_row(seed):
    history, _steps = explained(MINI, seed)
    taught = list(steps_by_row(MINI, history))
    assert any(taught)
    assert taught[:-1] == list(steps_by_row(MINI, history[:-1]))
