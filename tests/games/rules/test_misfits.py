from itertools import product
from random import Random

import pytest

from games.rules import Rules, score
from games.rules.misfits import Misfit, StepReason, misfit
from games.rules.scoring import align
from games.rules.state import Turn

BOARDS = [
    Rules(3, 4, repeats=repeats, empty=empty, aligned=aligned)
    for repeats, empty, aligned in product((True, False), repeat=3)
]


def played(rules, secret, guess):
    pins = align(secret, guess) if rules.aligned else score(secret, guess).pins(holes=rules.pegs)
    return Turn(guess, pins)


def is_allowed(rules, code):
    return rules.repeats or len(set(code)) == len(code)


def is_true(found, rules, guess, turns, fitting):
    """`fitting` has, for each row, all the codes that would have given it its pins."""
    if found.reason is StepReason.REPEATS:
        return not is_allowed(rules, guess)
    turn, codes = turns[found.row - 1], fitting[found.row - 1]
    if found.reason is StepReason.SAME_ROW:
        return guess == turn.guess
    if found.reason is StepReason.OTHER_PINS:
        return guess not in codes and found.would_earn == align(guess, turn.guess)
    if guess[found.hole - 1] != found.peg:
        return False
    if found.reason is StepReason.HOLE_EARNED_NO_BLACK:
        return all(code[found.hole - 1] != found.peg for code in codes)
    was_played = found.reason is StepReason.COLOUR_EARNED_NO_PIN
    return (found.peg in turn.guess) == was_played and all(found.peg not in code for code in codes)


@pytest.mark.parametrize("rules", BOARDS, ids=lambda rules: rules.key)
def test_a_guess_has_a_true_reason_exactly_if_it_could_not_be_the_secret(rules):
    draw, seen = Random(1), set()
    codes = list(product(rules.palette, repeat=rules.pegs))
    for _game in range(40):
        secret = draw.choice([code for code in codes if is_allowed(rules, code)])
        misses = draw.sample([code for code in codes if code != secret], draw.randrange(4))
        turns = [played(rules, secret, guess) for guess in misses]
        fitting = [{c for c in codes if played(rules, c, turn.guess) == turn} for turn in turns]
        for guess in codes:
            found = misfit(rules, guess, turns)
            could_be = is_allowed(rules, guess) and all(guess in left for left in fitting)
            assert (found is None) == could_be, (guess, turns)
            if found:
                assert is_true(found, rules, guess, turns, fitting), (found, guess, turns)
                seen.add(found.reason)
    assert seen == set(StepReason) - ({StepReason.REPEATS} if rules.repeats else set())


def test_a_guess_that_could_not_be_the_secret_is_traced_to_a_row():
    rules, rows = Rules(4, 6), [(6, 6, 6, 6), (1, 1, 1, 1), (2, 1, 3, 3), (2, 2, 2, 2)]
    turns = [played(rules, (2, 3, 4, 5), guess) for guess in rows]
    found = [misfit(rules, guess, turns[:row]) for row, guess in enumerate(rows)]
    assert found[:3] == [None, None, Misfit(StepReason.COLOUR_EARNED_NO_PIN, row=2, hole=2, peg=1)]
    assert found[3][:2] == (StepReason.OTHER_PINS, 3)
