from games.rules import score
from games.solver.review import review
from tests.support.games import MINI


def reviewed(secret, *guesses, rules=MINI):
    return review(rules, [(guess, score(secret, guess)) for guess in guesses])


def test_codes_before_and_after_each_row():
    rows = reviewed((3, 6, 3, 2), (1, 1, 2, 2), (1, 3, 4, 4), (3, 5, 2, 6), (1, 4, 6, 2))
    assert [(row.before, row.after) for row in rows] == [(1296, 256), (256, 44), (44, 7), (7, 1)]


def test_the_coachs_own_guess_has_full_skill_and_one_colour_half_of_it():
    (poor,) = reviewed((2, 3, 4, 5), (1, 1, 1, 1))
    assert poor.skill == 49  # 1.498 bits against 3.044
    assert reviewed((2, 3, 4, 5), poor.suggestion)[0].skill == 100


def test_luck_is_the_share_of_secrets_that_would_have_left_more():
    # 1111 parts the codes into 625, 500, 150, 20 and 1.
    secrets = [(2, 2, 2, 2), (1, 2, 2, 2), (1, 1, 2, 2), (1, 1, 1, 1)]
    assert [reviewed(secret, (1, 1, 1, 1))[0].luck for secret in secrets] == [24, 68, 93, 100]


def test_with_one_code_left_only_playing_it_is_skill():
    known = [(1, 1, 2, 2), (1, 3, 4, 4), (3, 5, 2, 6), (1, 4, 6, 2)]
    rows = reviewed((3, 6, 3, 2), *known, (3, 6, 3, 3), (3, 6, 3, 2))
    assert [(row.skill, row.luck) for row in rows[-2:]] == [(0, 50), (100, 50)]


def test_telling_two_codes_apart_is_worth_less_than_playing_one():
    known = [(3, 4, 6, 6), (1, 6, 1, 4), (5, 2, 3, 6), (1, 6, 1, 6)]
    last = reviewed((3, 6, 3, 2), *known, (6, 3, 5, 1))[-1]
    assert (last.before, last.after, last.skill) == (2, 1, 67)
