"""The computer breaks the player's code."""

from dataclasses import replace

import pytest
from django.db import connection

from games import coach
from games.models import Game, Hint
from games.rules import Rules, computer
from games.rules.state import Outcome, Turn
from records.models import Record
from tests.support.games import everything_stored, fresh, guesses, status_of, words
from tests.support.plain import plain_pins, plain_score

START = {"type": "mini", "level": "normal", "repeats": "on", "players": 0}


@pytest.fixture
def guest(guest):
    guest.post("/new/", START)
    guest.game = guest.game_on_board
    return guest


def answer(guest, secret, *, pins=None):
    played = guesses(guest.game)
    black, white = plain_score(secret, played[-1])
    pins = "b" * black + "w" * white if pins is None else pins
    return status_of(guest.move("confirm-hints", row=len(played), pins=pins))


def play_out(guest, secret):
    while fresh(guest.game).phase == "scoring":
        said = answer(guest, secret)
    return said


def test_true_answers_lead_to_the_code_and_to_a_replay_but_no_record(guest):
    assert "The computer found your code" in play_out(guest, "6656")
    assert (fresh(guest.game).secret, Record.objects.count()) == ("6656", 0)
    assert "The computer guesses" in guest.get("/history/").text
    assert "Secret code: orange" in guest.get(f"/history/{guest.game.pk}/").text
    assert "Wins" not in words(guest.get("/you/"))
    assert "Think of a code" in status_of(guest.move("next"))


def test_a_wrong_answer_is_found_taken_back_and_corrected(guest):
    answer(guest, "6656", pins="b")
    assert "No code fits those answers" in play_out(guest, "6656")
    shown = guest.send_row("confirm-code", "6656", row=0)
    assert status_of(shown) == "Your answer to row 1 was wrong: it earns 0 black, 0 white."
    assert (len(guesses(guest.game)), Hint.objects.count()) == (1, 0)
    assert answer(guest, "6656", pins="w") == "With your code, row 1 earns 0 black, 0 white."
    assert "The computer found your code" in play_out(guest, "6656")


def test_an_answer_that_no_code_could_give_is_noticed_at_once(guest):
    assert "No code fits" in answer(guest, "1234", pins="bbbw")


def test_the_same_answer_twice_is_one_row(guest):
    for _ in range(2):
        guest.move("confirm-hints", row=1, pins="b")
    assert (len(guesses(guest.game)), Hint.objects.count()) == (2, 1)


@pytest.mark.parametrize("move", ["confirm", "place", "give-up", "open-shield", "suggest"])
def test_the_codebreakers_moves_are_refused(guest, move):
    before = everything_stored()
    assert "the computer guesses" in status_of(guest.send_row(move, "1123"))
    assert everything_stored() == before


def test_it_is_left_without_a_question_until_a_row_is_answered(guest):
    assert guest.post("/new/", START).url == "/"
    guest.game = guest.game_on_board
    answer(guest, "6656")
    assert "abandon" in guest.post("/new/", START).url
    assert guest.post("/new/", {**START, "players": 1, "abandon": guest.game.pk}).url == "/"


def test_a_code_can_outlast_the_rows():
    state = replace(computer.start(Rules(3, 5, 4)), turns=(Turn((1, 1, 1), ()),) * 4)
    assert computer.guess(state, lambda rules, turns: (2, 2, 2)).outcome is Outcome.LOST


def test_every_answer_can_be_taken_back_one_at_a_time_and_twice_is_once(guest):
    answer(guest, "6656"), answer(guest, "6656", pins="bw")
    for _ in range(2):
        assert "Score the computer’s row 2" in status_of(guest.move("take-back", row=2))
    assert 'name="pins" value="bw"' in guest.get("/").text
    guest.move("take-back", row=1)
    assert (len(guesses(guest.game)), Hint.objects.count()) == (1, 0)
    assert "Only the last answer" in status_of(guest.move("take-back", row=2))
    assert "The computer found your code" in play_out(guest, "6656")


@pytest.mark.parametrize("mistake", ["bbbb", "bbbw"], ids=["all black", "fits no code"])
def test_an_answer_that_stopped_the_game_can_be_taken_back(guest, mistake):
    answer(guest, "6656", pins=mistake)
    assert "Take back" in guest.get("/").text
    guest.move("take-back", row=1)
    game = fresh(guest.game)
    assert (game.phase, game.outcome, game.ended_at, game.secret) == ("scoring", "", None, "")
    play_out(guest, "6656")
    assert fresh(guest.game).secret == "6656"


def test_a_game_that_was_followed_by_another_stays_over(guest):
    answer(guest, "6656", pins="bbbb")
    guest.move("next")
    assert "already over" in status_of(guest.move("take-back", row=1))
    assert fresh(guest.game).outcome == "won"


def test_a_window_that_is_behind_takes_nothing_back(guest):
    answer(guest, "6656"), answer(guest, "6656")
    before = everything_stored()
    assert "Only the last answer" in status_of(guest.move("take-back", row=1))
    assert everything_stored() == before


def test_a_mistyped_code_can_be_placed_again_and_costs_no_answer(guest):
    answer(guest, "4625"), answer(guest, "4625"), answer(guest, "4625", pins="bbbw")
    answered = fresh(guest.game).state.turns
    assert "row 1 was wrong" in status_of(guest.send_row("confirm-code", "4652", row=0))
    assert "Secret, hole 4: blue" in guest.move("change-code").text
    assert fresh(guest.game).state.turns == answered
    assert "row 3 was wrong" in status_of(guest.send_row("confirm-code", "4625", row=0))
    assert "The computer found your code" in play_out(guest, "4625")
    assert fresh(guest.game).secret == "4625"


def test_a_code_can_still_be_changed_after_a_correction(guest):
    answer(guest, "4625", pins="bbbw")
    guest.send_row("confirm-code", "4652", row=0)
    answer(guest, "4652")
    assert status_of(guest.move("change-code")) == "Place your code again in the top row."
    guest.send_row("confirm-code", "4625", row=0)
    assert "The computer found your code" in play_out(guest, "4625")


def test_a_first_pin_without_javascript_after_a_correction_leaves_the_board_whole(guest):
    guest.post("/new/", {**START, "aligned": "on"})
    guest.game = guest.game_on_board
    answer(guest, "1234", pins="bbbw")
    assert "Correct your answer" in status_of(guest.send_row("confirm-code", "1234", row=0))
    answer(guest, "1234", pins=plain_pins("1234", guesses(guest.game)[0]))
    right = plain_pins("1234", guesses(guest.game)[1])
    for pins in ("b", right):
        Game.objects.filter(pk=guest.game.pk).update(draft_stamp=0, draft_pins="")
        guest.move("place-pins", row=2, pins=pins, htmx=False)
        assert "Score the computer’s row 2" in status_of(guest.get("/"))


def test_the_first_guess_is_not_worked_out_under_the_lock(guest, monkeypatch):
    depths, suggestion = [], coach.suggestion
    monkeypatch.setattr(
        coach,
        "suggestion",
        lambda *known: depths.append(len(connection.atomic_blocks)) or suggestion(*known),
    )
    guest.post("/new/", START)
    assert depths == [len(connection.atomic_blocks)]
