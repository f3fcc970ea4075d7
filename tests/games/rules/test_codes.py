from itertools import permutations, product

import pytest

from games.rules import Malformed, Rules, read_row, write_row
from games.rules.codes import draw_secret
from tests.support.games import MEGA, MINI


def test_a_row_is_read_as_it_is_typed():
    assert read_row("10aJ-.", MEGA) == (1, 10, 1, 10, 0, None)


def test_a_row_is_written_in_digits():
    assert write_row((1, 10, 0, None)) == "10-."


@pytest.mark.parametrize(
    "text", ["1237", "123-", "1230", "123G", "123 ", "123\x00", "123٤", "123ß"]
)
def test_a_colour_outside_the_palette_is_malformed(text):
    with pytest.raises(Malformed, match="hole 4 is not in this game’s palette"):
        read_row(text, MINI)


@pytest.mark.parametrize("text", ["", "123", "12345"])
def test_a_wrong_length_is_malformed(text):
    with pytest.raises(Malformed, match=f"has 4 holes, not {len(text)}"):
        read_row(text, MINI)


@pytest.mark.parametrize(
    ("rules", "legal"),
    [
        (Rules(3, 2, empty=True), set(product((0, 1, 2), repeat=3))),
        (Rules(3, 3, repeats=False, empty=True), set(permutations((0, 1, 2, 3), 3))),
    ],
)
def test_the_computer_draws_every_legal_secret_and_no_other(rules, legal):
    assert {draw_secret(rules) for _ in range(2000)} == legal
