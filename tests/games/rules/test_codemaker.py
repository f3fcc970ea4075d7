import pytest

from games.modes.match.points import Result, for_codemaker
from games.rules import Rules, codemaker, errors, play, read_row
from games.rules.codemaker import Answer
from games.rules.scoring import read_pins
from games.rules.state import Outcome, Phase
from tests.support.games import MINI, placement


def hidden(secret="1234", rules=MINI):
    return codemaker.confirm_code(codemaker.start(rules), read_row(secret, rules))


def waiting(guess="1356"):
    return play.confirm(codemaker.hand_over(hidden()), placement(guess))


def answer(pins, row=1, stamp=None):
    return Answer(row, read_pins(pins), stamp)


def test_confirming_the_code_shuts_it_away_and_empties_the_hand():
    placed = play.place(codemaker.start(MINI), placement("1234", row=0, pinned="1234"))
    assert placed.draft.locked == (None,) * 4
    state = codemaker.confirm_code(placed, placed.draft.pegs)
    assert (state.phase, state.secret, state.shield_open) == (Phase.HANDOVER, (1, 2, 3, 4), False)
    assert state.draft == play.fresh_draft((None,) * 4)


@pytest.mark.parametrize(
    ("secret", "rules", "reason"),
    [
        ("12.4", MINI, "Hole 3 still needs a peg"),
        ("....", Rules(4, 6, empty=True), "Place the code"),
        ("1232", Rules(4, 6, repeats=False), "Holes 2 and 4 are alike"),
        ("1.-3", Rules(4, 6, repeats=False, empty=True), "Holes 2 and 3 are alike"),
    ],
)
def test_a_secret_that_the_rules_forbid_is_refused_with_the_reason(secret, rules, reason):
    with pytest.raises(errors.IllegalMove, match=reason):
        hidden(secret, rules)


@pytest.mark.parametrize("state", [codemaker.start(MINI), hidden()], ids=["placing", "handover"])
def test_no_row_is_played_and_no_shield_opened_before_the_hand_over(state):
    for move in (play.open_shield, play.give_up, lambda s: play.confirm(s, placement("1234"))):
        with pytest.raises(errors.SecretAwaited):
            move(state)


def test_wrong_pins_are_refused_and_right_ones_accepted_in_any_order():
    with pytest.raises(errors.WrongPins):
        codemaker.confirm_hints(waiting(), answer("ww"))
    turn = codemaker.confirm_hints(waiting(), answer("wb")).turns[0]
    assert (turn.score, turn.by_person) == ((1, 1), True)


def test_no_pins_means_automatic_scoring():
    turn = codemaker.confirm_hints(waiting(), answer("")).turns[0]
    assert (turn.score, turn.by_person) == ((1, 1), False)


def test_always_score_for_me_skips_the_panel():
    state = play.confirm(codemaker.hand_over(hidden()), placement("1356"), auto_score=True)
    assert (state.phase, state.row) == (Phase.GUESSING, 2)


@pytest.mark.parametrize("pins", ["bw", ""])
def test_the_same_answer_twice_is_the_same_as_once(pins):
    state = codemaker.confirm_hints(waiting(), answer(pins))
    assert codemaker.confirm_hints(state, answer(pins)) is state


def test_pins_that_a_newer_placement_overtook_are_ignored():
    newer = codemaker.place_pins(waiting(), answer("bw", stamp=2))
    assert codemaker.place_pins(newer, answer("b", stamp=1)).draft.pins == read_pins("bw")


def test_giving_up_still_scores_the_guess_that_waits():
    assert play.give_up(waiting()).turns[0].score == (1, 1)
    assert play.give_up(waiting()).outcome is Outcome.GAVE_UP
    assert play.give_up(waiting("1234")).outcome is Outcome.WON


@pytest.mark.parametrize(
    ("outcome", "rows_used", "points"),
    [
        (Outcome.WON, 4, 4),
        (Outcome.WON, 10, 10),
        (Outcome.LOST, 10, 11),
        (Outcome.GAVE_UP, 0, 11),
        (Outcome.ABANDONED, 2, 11),
    ],
)
def test_the_codemakers_points(outcome, rows_used, points):
    assert for_codemaker(MINI, Result(1, outcome, rows_used, conceded=False)) == points


def test_a_shield_that_the_codemaker_opened_closes_with_the_hint():
    state = codemaker.confirm_hints(play.open_shield(waiting()), answer("bw"))
    assert (state.shield_open, state.helped) == (False, True)
