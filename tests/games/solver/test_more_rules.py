"""The solver on custom boards, with aligned hints and under strict rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import Rules, score
from games.rules.scoring import align
from games.solver import aligned, remaining, ruled_out_by, suggest
from games.solver.packed import every_code
from games.solver.review import review
from tests.support.plain import plain_pins, plain_score
from tests.support.self_play import all_secrets

ALIGNED = Rules(4, 6, aligned=True)


@st.composite
def games(draw):
    pegs, colours = draw(st.integers(3, 5)), draw(st.integers(2, 5))
    empty, aligned, strict = (draw(st.booleans()) for _ in range(3))
    repeats = draw(st.booleans()) or colours + empty < pegs
    rules = Rules(pegs, colours, 12, repeats, empty, aligned, strict)
    return rules, draw(st.sampled_from(all_secrets(rules)))


def test_both_aligned_scorers_agree_with_a_plain_one_on_every_pair():
    codes = every_code(4, 4, True)
    symbols = codes.symbols().tolist()
    table = aligned.answers(codes, codes)
    for guess, answers in zip(symbols, table, strict=True):
        for secret, answer in zip(symbols, answers, strict=True):
            pins = align(secret, guess)
            assert ("".join(pins), answer) == (plain_pins(secret, guess), aligned.answer_of(pins))


def test_the_coach_reasons_from_the_places_of_aligned_pins():
    assert remaining(ALIGNED, [((1, 1, 2, 2), (1, 0))]) == 256
    assert remaining(ALIGNED, [((1, 1, 2, 2), "b...")]) == 64
    assert ruled_out_by(ALIGNED, [((1, 1, 2, 2), "b...")], (3, 1, 3, 3)) == 1
    assert ruled_out_by(ALIGNED, [((1, 1, 2, 2), "b...")], (1, 3, 3, 3)) is None


def test_a_white_pin_may_be_given_to_either_peg_of_its_colour():
    first, second = (remaining(ALIGNED, [((1, 1, 2, 2), pins)]) for pins in ("w...", ".w.."))
    assert first == second > 0


@settings(max_examples=80)
@given(games())
def test_the_solver_breaks_any_code_within_the_rules_and_counts_right(game):
    rules, secret = game
    hint_for = plain_pins if rules.aligned else plain_score
    left, history = all_secrets(rules), []
    while not history or history[-1][0] != secret:
        guess = suggest(rules, history)
        assert guess in left or not (rules.strict and history)
        history.append((guess, hint_for(secret, guess)))
        left = [code for code in left if hint_for(code, guess) == history[-1][1]]
        assert remaining(rules, history) == len(left)
        assert len(history) <= 8
    assert {row.rows_lost for row in review(rules, history)} == {0}


@pytest.mark.parametrize("options", [{"aligned": True}, {"strict": True}])
def test_the_largest_board_is_broken_in_time(options):
    rules, secret, history = Rules(6, 10, 12, empty=True, **options), (0, 10, 3, 3, 7, 1), []
    for _row in range(10):
        guess = suggest(rules, history)
        history.append((guess, (align if rules.aligned else score)(secret, guess)))
    assert guess == secret
