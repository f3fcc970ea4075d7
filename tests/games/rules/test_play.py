import pytest

from games.rules import Rules, errors, play
from games.rules.state import Outcome
from tests.support.games import MINI, placement

WITH_EMPTY = Rules(4, 6, empty=True)


def after(*guesses, rules=MINI):
    state = play.start(rules, (1, 2, 3, 4))
    for guess in guesses:
        state = play.confirm(state, placement(guess, row=state.row, rules=rules))
    return state


def test_a_confirmed_row_is_scored_and_the_next_one_opens():
    state = after("1122")
    assert (state.turns[0].score, state.row, state.draft.pegs) == ((1, 1), 2, (None,) * 4)


def test_a_guess_may_repeat_a_colour_even_if_the_secret_may_not():
    assert after("1123", rules=Rules(4, 6, repeats=False)).turns[0].score == (1, 2)


def test_all_black_wins_and_opens_the_shield():
    state = after("1234")
    assert (state.outcome, state.shield_open, state.helped) == (Outcome.WON, True, False)


def test_the_last_row_can_win_or_lose():
    assert after(*["1111"] * 9, "1234").outcome is Outcome.WON
    assert after(*["1111"] * 10).outcome is Outcome.LOST


def test_an_open_hole_is_refused_by_number():
    with pytest.raises(errors.HoleOpen, match="Hole 3"):
        after("12.4")


def test_with_the_empty_hole_rule_an_open_hole_counts_as_empty():
    assert after("1.-.", rules=WITH_EMPTY).turns[0].guess == (1, 0, 0, 0)


def test_with_the_empty_hole_rule_an_untouched_row_is_still_refused():
    with pytest.raises(errors.RowUntouched):
        after("....", rules=WITH_EMPTY)


def test_pinned_colours_start_the_next_row():
    state = play.confirm(after(), placement("1122", pinned="1..2"))
    assert state.draft.pegs == state.draft.locked == (1, None, None, 2)


def test_a_row_that_only_pins_have_filled_must_be_touched_first():
    state = play.confirm(after(), placement("1122", pinned="1122"))
    with pytest.raises(errors.RowUntouched):
        play.confirm(state, placement("1122", row=2, pinned="1122", stamp=0))
    assert play.confirm(state, placement("1122", row=2, pinned="1122", stamp=7)).row == 3


def test_a_placement_that_a_newer_one_overtook_is_ignored():
    newer = play.place(after(), placement("12..", stamp=2))
    assert play.place(newer, placement("1...", stamp=1)) == newer


def test_a_placement_with_no_stamp_counts_as_the_newest():
    stamped = play.place(after(), placement("12..", stamp=99))
    assert play.place(stamped, placement("3...")).draft.pegs == (3, None, None, None)


@pytest.mark.parametrize("guess", ["1122", "1234"])
def test_the_same_confirm_twice_is_the_same_as_once(guess):
    state = after(guess)
    assert play.confirm(state, placement(guess)) is state


@pytest.mark.parametrize("move", [play.place, play.confirm])
@pytest.mark.parametrize(("row", "error"), [(1, errors.RowLocked), (3, errors.RowNotReached)])
def test_only_the_current_row_takes_pegs(move, row, error):
    with pytest.raises(error):
        move(after("1122"), placement("5555", row=row))


@pytest.mark.parametrize("move", [play.open_shield, play.close_shield, play.give_up])
def test_a_finished_game_takes_no_move(move):
    with pytest.raises(errors.GameOver):
        move(after("1234"))


def test_closing_the_shield_again_leaves_the_game_helped():
    state = play.close_shield(play.open_shield(after()))
    assert (state.shield_open, state.helped) == (False, True)


def test_leaving_a_game_loses_it_only_once_it_has_a_guess():
    assert play.leave(after()).outcome is Outcome.UNPLAYED
    assert play.leave(after("1122")).outcome is Outcome.ABANDONED
    assert play.leave(after("1234")).outcome is Outcome.WON


def test_printing_a_state_does_not_show_the_secret():
    assert "1, 2, 3, 4" not in repr(after())


def test_with_the_empty_hole_rule_a_row_that_was_touched_may_be_all_open():
    state = play.confirm(after(rules=WITH_EMPTY), placement("....", stamp=2))
    assert state.turns[0].guess == (0, 0, 0, 0)
