"""What is found in a position, and what a row lost, against brute force under every rule."""

import math
from collections import Counter
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.rules import Rules, errors, score
from games.rules.findings import Mark
from games.solver import codes_left, contradiction, rows_lost, rows_without_luck, suggest
from games.solver.findings import findings
from games.solver.review import review
from tests.support.claims.brute_force import every_code, hint_for
from tests.support.games import MEGA, MINI


@st.composite
def any_rules(draw):
    pegs = draw(st.integers(3, 6))
    repeats, empty, aligned, strict = (draw(st.booleans()) for _option in range(4))
    colours = draw(st.integers(2, {3: 10, 4: 6, 5: 5 - repeats, 6: 6 - 3 * repeats}[pegs]))
    assume(repeats or colours + empty >= pegs)
    return Rules(pegs, colours, draw(st.integers(4, 6)), repeats, empty, aligned, strict)


@st.composite
def positions(draw, *, may_lie):
    rules = draw(any_rules())
    secrets = st.sampled_from(every_code(rules))
    guesses = st.tuples(*[st.sampled_from(rules.palette)] * rules.pegs)
    secret, history = draw(secrets), []
    for guess in draw(st.lists(guesses, min_size=may_lie, max_size=rules.rows)):
        answering = draw(secrets) if may_lie and draw(st.booleans()) else secret
        history.append((guess, hint_for(rules, answering, guess)))
        if guess == secret and not may_lie:
            break
    return rules, history


def fitting(rules, history):
    codes = every_code(rules)
    for guess, hint in history:
        codes = [code for code in codes if hint_for(rules, code, guess) == hint]
    return codes


def played(secret, guesses):
    secret, *guesses = (tuple(map(int, code)) for code in (secret, *guesses.split()))
    return [(guess, score(secret, guess)) for guess in guesses]


@settings(max_examples=120)
@given(positions(may_lie=True))
def test_the_codes_the_colours_and_the_contradiction(position):
    rules, history = position
    found, left = findings(rules, history), fitting(rules, history)
    assert (found.codes_left, list(found.codes)) == (len(left), left[:100])
    assert codes_left(rules, history, 3) == left[:3]
    assert [*map(set, found.holes)] == [{code[hole] for code in left} for hole in range(rules.pegs)]
    assert found.contradiction == contradiction(rules, history)
    assert bool(found.contradiction) == (not left)
    named = [history[row - 1] for row in found.contradiction]
    assert sorted(set(found.contradiction)) == list(found.contradiction)
    assert not named or not fitting(rules, named)
    assert all(fitting(rules, named[:out] + named[out + 1 :]) for out in range(len(named)))


def test_the_possible_colours_among_a_great_many_codes():
    found = findings(MEGA, [((1, 1, 1, 1, 1, 1), (1, 0)), ((2, 1, 1, 1, 1, 1), (0, 1))])
    others = tuple(colour for colour in MEGA.palette if colour > 2 or not colour)
    assert (found.codes_left, found.holes) == (9**5, ((1,), *[others] * 5))


def cost(rules, codes, guess):
    colours = len(rules.palette)
    average = 0.46 + 0.49 * rules.pegs + 0.32 * colours
    slope = (average - 1.5) / math.log(colours**rules.pegs / 2)
    sizes = Counter(hint_for(rules, code, guess) for code in codes if code != guess).values()
    return 1 + sum(n * (1 if n == 1 else 1.5 + slope * math.log(n / 2)) for n in sizes) / len(codes)


@settings(max_examples=60)
@given(positions(may_lie=False))
def test_the_rows_lost(position):
    rules, history = position
    wanted = []
    for row, (guess, _hint) in enumerate(history):
        codes, coachs = fitting(rules, history[:row]), suggest(rules, history[:row])
        if row + 1 == rules.rows:
            wanted.append(float(guess not in codes))
        else:
            wanted.append(max(0, cost(rules, codes, guess) - cost(rules, codes, coachs)))
    assert rows_lost(rules, history) == pytest.approx(wanted, abs=1e-6)
    reviewed = review(rules, history)
    assert [row.rows_lost for row in reviewed] == rows_lost(rules, history)
    assert review(rules, history, skip=2) == reviewed[2:]


def test_the_rows_of_the_manuals_example():
    history = played("3632", "1122 1344 3526 1144 3662 3632")
    assert [round(lost, 2) for lost in rows_lost(MINI, history)] == [0.05, 0.01, 0, 0.75, 0, 0]
    luck = sum(row.luck for row in review(MINI, history))
    assert 6 + luck == pytest.approx(rows_without_luck(MINI, history))


def test_telling_two_codes_apart_without_playing_one_is_just_a_blunder():
    last = review(MINI, played("3632", "3466 1614 5236 1616 6351"))[-1]
    assert (last.before.codes_left, last.rows_lost, last.mark) == (2, 0.5, Mark.BLUNDER)


@pytest.mark.parametrize(
    ("lost", "mark"),
    [(0, "best"), (0.099, "best"), (0.1, "none"), (0.25, "slip"), (0.499, "slip"), (1, "blunder")],
)
def test_the_marks(lost, mark):
    assert Mark.of(lost) == mark


def test_rows_that_contradict_each_other_lose_nothing_that_can_be_told():
    with pytest.raises(errors.NoCodeFits):
        rows_lost(MINI, [((1, 1, 1, 1), (0, 0)), ((1, 1, 1, 1), (1, 0))])


@pytest.mark.parametrize("options", list(product([True, False], repeat=4)), ids=str)
def test_the_coachs_own_games_have_no_slip(options):
    for rules in (Rules(4, 6, 4, *options), Rules(5, 6, 10, *options)):
        for secret in every_code(rules)[7 :: len(every_code(rules)) // 2]:
            history = []
            while len(history) < rules.rows and secret not in dict(history):
                guess = suggest(rules, history)
                history.append((guess, hint_for(rules, secret, guess)))
            assert set(rows_lost(rules, history)) == {0}
