import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import moves
from games.moves.saving import save_placement
from games.rules import Refusal, play
from tests.support.games import deal, fresh, hide, placement, play_rows, start_match

GAMES = {
    "new": deal,
    "second row": lambda: play_rows(deal(), "5555"),
    "stamped": lambda: moves.place_pegs(game=deal(), placement=placement("1...", stamp=2)),
    "won": lambda: play_rows(deal(), "1234"),
    "placing": start_match,
    "guessing for two": lambda: hide(start_match()),
    "scoring": lambda: play_rows(hide(start_match()), "5555"),
}


@pytest.mark.django_db
@given(st.sampled_from(sorted(GAMES)), st.integers(0, 3), st.integers(1, 3))
def test_the_short_way_stores_just_what_the_rules_would_in_a_row_being_guessed(name, row, stamp):
    game = fresh(GAMES[name]())
    before, wanted = game.state, placement("12.4", row, pinned=".2..", stamp=stamp)
    try:
        by_the_rules = play.place(before, wanted) if row else before
    except Refusal:
        by_the_rules = before
    assert save_placement(game, wanted) == (by_the_rules != before)
    assert game.state == fresh(game).state == by_the_rules
