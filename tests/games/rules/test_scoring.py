from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import Pin, Rules, Score, read_code, score
from games.rules.scoring import scatter
from tests.support.plain import plain_score
from tests.support.published import PUBLISHED

KNUTH = PUBLISHED["knuth_1977"]
ALL_CODES = list(product(range(1, 7), repeat=4))


@st.composite
def two_codes(draw):
    pegs = draw(st.integers(3, 6))
    code = st.tuples(*[st.integers(0, draw(st.integers(1, 10)))] * pegs)
    return draw(code), draw(code)


def test_a_colour_earns_a_pin_for_each_copy_that_the_secret_has():
    assert score(secret=(1, 2, 3, 4), guess=(1, 1, 2, 2)) == Score(black=1, white=1)


def test_surplus_copies_of_a_colour_earn_no_pin():
    assert score(secret=(1, 2, 3, 4), guess=(1, 1, 1, 1)) == (1, 0)


def test_the_empty_hole_scores_like_any_colour():
    assert score(secret=(0, 0, 1), guess=(0, 1, 0)) == (1, 2)


def test_answers_to_1122_split_the_codes_as_in_knuths_table():
    counts = Counter("{},{}".format(*score(secret, (1, 1, 2, 2))) for secret in ALL_CODES)
    assert counts == Counter(KNUTH["secrets_per_answer_to_1122"])


def test_knuths_example_game_leaves_as_many_codes_as_he_found():
    left = ALL_CODES
    for row in KNUTH["example_game"]:
        guess = read_code(row["guess"], Rules(4, 6))
        left = [code for code in left if score(code, guess) == (row["black"], row["white"])]
        assert len(left) == row["left"]


@given(two_codes())
def test_scoring_agrees_with_crossing_pegs_off_by_hand(codes):
    assert score(*codes) == plain_score(*codes)


def test_codes_of_different_lengths_cannot_be_scored():
    with pytest.raises(ValueError, match="shorter"):
        score((1, 2, 3, 4), (1, 2, 3))


def test_pins_are_scattered_over_every_arrangement():
    seen = {scatter(Score(1, 1), holes=4) for _ in range(600)}
    assert len(seen) == 12
    assert all(sorted(pins) == sorted([Pin.BLACK, Pin.WHITE, Pin.NONE, Pin.NONE]) for pins in seen)
