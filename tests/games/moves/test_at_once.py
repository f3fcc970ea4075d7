"""Requests that reach a real server, with two worker processes, at the same moment."""

import pytest

from games.models import Game, Guess, Hint, Player
from tests.support.threads import at_once
from tests.support.wire import Wire


@pytest.mark.parametrize("first_move", [True, False], ids=["as the first move", "later"])
def test_eight_copies_of_one_confirm_store_one_guess(server, first_move):
    player = Wire(server).sit_down()
    if not first_move:
        player.move("place", row=1, pegs="1...", pinned="....")
    answers = at_once(lambda _: player.move("confirm", row=1, pegs="1122", pinned="...."))
    assert [answer.status for answer in answers] == [200] * 8
    assert all("Row 1: red, red, blue, blue." in answer.text for answer in answers)
    assert [model.objects.count() for model in (Player, Game, Guess, Hint)] == [1, 1, 1, 1]


def test_of_six_different_confirms_one_is_stored_and_all_are_shown_it(server):
    player = Wire(server).sit_down()
    answers = at_once(
        lambda n: player.move("confirm", row=1, pegs=f"111{n + 1}", pinned="...."), copies=6
    )
    stored = "".join(f'<span class="hole" data-peg="{p}"></span>' for p in Guess.objects.get().pegs)
    assert all(stored in answer.text for answer in answers)


def test_of_eight_placements_the_newest_stands(server):
    player = Wire(server).sit_down()
    rows = ["1...", "12..", "123.", "1234", "5234", "5634", "5614", "5612"]
    at_once(lambda n: player.move("place", row=1, pegs=rows[n], pinned="....", stamp=n + 1))
    assert Game.objects.get().draft_pegs == "5612"


def test_eight_presses_of_next_game_start_one(server):
    player = Wire(server).sit_down()
    player.move("give-up")
    assert {answer.status for answer in at_once(lambda _: player.move("next"))} == {200}
    assert Game.objects.count() == 2
