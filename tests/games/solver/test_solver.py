import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import Malformed, Rules, errors, read_code, score
from games.solver import remaining, ruled_out_by, suggest
from tests.support.games import MINI
from tests.support.published import PUBLISHED
from tests.support.self_play import all_secrets, rows_for_each
from tests.support.server import ROOT

KNUTHS_GAME = [
    (read_code(row["guess"], MINI), (row["black"], row["white"]))
    for row in PUBLISHED["knuth_1977"]["example_game"]
]


@st.composite
def small_games(draw):
    rules = Rules(
        draw(st.integers(3, 4)), 4, repeats=draw(st.booleans()), empty=draw(st.booleans())
    )
    secret = draw(st.sampled_from(all_secrets(rules)))
    guesses = draw(st.lists(st.tuples(*[st.sampled_from(rules.palette)] * rules.pegs), max_size=3))
    return rules, [(guess, score(secret, guess)) for guess in guesses]


def test_knuths_example_game_leaves_256_44_7_and_1_codes():
    assert [remaining(MINI, KNUTHS_GAME[:rows]) for rows in range(5)] == [1296, 256, 44, 7, 1]


@pytest.mark.parametrize("opening", [(1, 1, 2, 2), (1, 2, 3, 4)])
def test_off_the_book_it_still_beats_knuths_method(opening):
    by_hint = {}
    for secret in set(all_secrets(MINI)) - {opening}:
        by_hint.setdefault(score(secret, opening), []).append(secret)
    rows = [sum(rows_for_each(MINI, part, [(opening, hint)])) for hint, part in by_hint.items()]
    assert 1 + sum(rows) < PUBLISHED["knuth_1977"]["total"]


@settings(max_examples=50)
@given(small_games())
def test_the_codes_left_are_those_that_fit(game):
    rules, history = game
    fits = [
        s for s in all_secrets(rules) if all(score(s, guess) == hint for guess, hint in history)
    ]
    assert remaining(rules, history) == len(fits)
    assert ruled_out_by(rules, history, fits[-1]) is None


@pytest.mark.parametrize(
    ("rules", "codes"),
    [
        (Rules(3, 2), 8),
        (Rules(3, 3, repeats=False), 6),
        (Rules(6, 6, repeats=False), 720),
        (Rules(5, 8, empty=True), 59_049),
        (Rules(6, 10, repeats=False, empty=True), 332_640),
        (Rules(6, 10, empty=True), 1_771_561),
    ],
    ids=lambda value: getattr(value, "key", ""),
)
def test_every_kind_of_board_is_solved_within_its_rows(rules, codes):
    assert remaining(rules, []) == codes
    draw = random.Random(1)
    pick = draw.choices if rules.repeats else draw.sample
    secrets = {tuple(pick(rules.palette, k=rules.pegs)) for _ in range(4)}
    assert max(rows_for_each(rules, secrets)) <= rules.rows


def test_another_process_with_no_django_gives_the_same_guess():
    call = "suggest(Rules(6, 9), [((1, 1, 1, 1, 1, 1), (1, 0))])"
    program = (
        "import sys; from games.rules import Rules; from games.solver import suggest; "
        f"print({call}, 'django' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.strip() == f"{suggest(Rules(6, 9), [((1,) * 6, (1, 0))])} False"


def test_answers_that_fit_no_code_name_the_first_row_with_none_left():
    history = [((1, 1, 1, 1), (1, 0)), ((1, 1, 2, 2), (0, 0)), ((3, 3, 3, 3), (0, 0))]
    assert remaining(MINI, history) == 0
    with pytest.raises(errors.NoCodeFits, match="after row 2"):
        suggest(MINI, history)


@pytest.mark.parametrize("guess", [(1, 2, 3), (1, 2, 3, 7), (0, 1, 2, 3)])
def test_a_guess_that_is_not_of_this_board_is_malformed(guess):
    with pytest.raises(Malformed):
        remaining(MINI, [(guess, (0, 0))])


@pytest.mark.parametrize(
    ("pegs", "row"),
    [((3, 6, 3, 2), None), ((3, None, None, None), None), ((5, 5, 5, 5), 1), ((1, 5, 5, 5), 2)],
)
def test_a_row_is_ruled_out_by_the_first_hint_that_it_does_not_fit(pegs, row):
    assert ruled_out_by(MINI, KNUTHS_GAME[:3], pegs) == row


def test_on_the_last_row_the_suggestion_can_win():
    rules = Rules(4, 6, rows=7)
    history = [((1, 1, 1, 5), (0, 1))] * 4 + [((5, 2, 3, 1), (0, 2)), ((3, 4, 1, 6), (0, 3))]
    assert ruled_out_by(rules, history, suggest(rules, history)) is None
