from functools import cache
from random import Random
from statistics import mean, stdev, variance

import pytest

from games.rules import Rules, errors, score
from games.solver import rows_without_luck
from tests.support.deductions import every_code, hint_for
from tests.support.games import MINI


def play(rules, secret, choose):
    """Its rows, with one more for a loss, and its rows without luck."""
    history, left = [], every_code(rules)
    while len(history) < rules.rows:
        guess = choose(left)
        history.append((guess, hint_for(rules, secret, guess)))
        if guess == secret:
            return len(history), rows_without_luck(rules, history)
        left = those_that_fit(rules, tuple(history))
    return rules.rows + 1, rows_without_luck(rules, history)


@cache
def those_that_fit(rules, history):
    *earlier, (guess, hint) = history
    codes = those_that_fit(rules, tuple(earlier)) if earlier else every_code(rules)
    return [code for code in codes if hint_for(rules, code, guess) == hint]


@cache
def simulated(slips):
    """A player who opens with two pairs, and then plays a code that fits unless they slip."""
    draw, codes = Random(1), every_code(MINI)

    def choose(left):
        return (
            (1, 1, 2, 2) if left is codes else draw.choice(codes if draw.random() < slips else left)
        )

    return list(zip(*(play(MINI, draw.choice(codes), choose) for _game in range(400)), strict=True))


@pytest.mark.parametrize("slips", [0, 0.4], ids=["careful", "sloppy"])
def test_it_keeps_a_players_mean(slips):
    luck = [rows - without for rows, without in zip(*simulated(slips), strict=True)]
    assert abs(mean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5 < 0.15


def test_it_cuts_a_careful_players_variance_at_least_six_times():
    rows, without_luck = simulated(0)
    assert variance(rows) >= 6 * variance(without_luck)


def test_it_tells_a_sloppy_player_from_a_careful_one():
    assert mean(simulated(0.4)[1]) > mean(simulated(0)[1]) + 0.4


@pytest.mark.parametrize(
    "rules",
    [
        Rules(3, 4),
        Rules(3, 5, 4),
        Rules(3, 4, repeats=False, empty=True),
        Rules(3, 4, aligned=True),
    ],
    ids=lambda rules: rules.key,
)
def test_over_every_secret_the_luck_is_exactly_nothing(rules):
    games = [play(rules, secret, min) for secret in every_code(rules)]
    rows, without_luck = zip(*games, strict=True)
    assert mean(without_luck) == pytest.approx(mean(rows))
    assert variance(without_luck) != pytest.approx(variance(rows))


def test_a_win_in_the_first_row_is_worth_an_ordinary_game():
    assert 4 < rows_without_luck(MINI, [((1, 1, 2, 3), (4, 0))]) < 4.6


def test_a_game_that_was_not_solved_starts_from_the_boards_rows_and_one_more():
    assert rows_without_luck(MINI, []) == 11


def test_hints_that_contradict_are_an_error():
    row = (1, 1, 1, 1)
    with pytest.raises(errors.NoCodeFits):
        rows_without_luck(MINI, [(row, score((2, 2, 2, 2), row)), (row, (1, 0))])
