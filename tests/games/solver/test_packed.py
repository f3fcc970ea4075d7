import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.rules import score
from games.solver.packed import Codes, answer_of, answers, every_code, parts
from tests.support.published import PUBLISHED


@st.composite
def some_codes(draw):
    symbols = st.integers(draw(st.integers(0, 10)), 10) | st.integers(0, draw(st.integers(0, 10)))
    return draw(st.lists(st.tuples(*[symbols] * draw(st.integers(3, 6))), min_size=1, max_size=8))


@given(some_codes())
@example([(10,) * 6, (10,) * 5 + (9,), (9,) + (10,) * 5, (9,) * 6, (0,) * 6, (1,) + (0,) * 5])
def test_the_fast_scorer_equals_the_rules(codes):
    packed = Codes.of(codes)
    expected = [[answer_of(*score(secret, guess)) for secret in codes] for guess in codes]
    assert answers(packed, packed).tolist() == expected
    assert packed.symbols().tolist() == [list(code) for code in codes]


def test_no_two_answers_share_a_number():
    numbers = [answer_of(black, white) for black in range(7) for white in range(7 - black)]
    assert sorted(numbers) == list(range(28))


def test_the_parts_of_1122_are_knuths():
    sizes = parts(Codes.of([(0, 0, 1, 1)]), every_code(4, 6, True))[0]
    for answer, secrets in PUBLISHED["knuth_1977"]["secrets_per_answer_to_1122"].items():
        assert sizes[answer_of(*map(int, answer.split(",")))] == secrets


@pytest.mark.parametrize(("guesses", "secrets"), [(3, 70_000), (900, 100)])
def test_parts_are_counted_right_across_blocks(guesses, secrets):
    some, others = (every_code(6, 7, True).sample(size) for size in (guesses, secrets))
    expected = [np.bincount(row, minlength=28).tolist() for row in answers(some, others)]
    assert parts(some, others).tolist() == expected
