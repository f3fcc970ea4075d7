import re

import pytest

from games import limits
from games.models import Explanation, RateLimitCount
from games.rules import Rules
from tests.support.games import everything_stored, fresh, play_rows, status_of

NO_PIN = "Row 1 earned no pin, so the code has no red or blue."
NO_BLACK = "Row 2 has no black pin, so none of its pegs is in the right hole."


def step(guest, number, *, htmx=True):
    address = f"/games/{guest.game.pk}/explain-step/?step={number}"
    return guest.post(address, headers={"HX-Request": "true"} if htmx else {}, follow=True)


@pytest.fixture
def game(guest):
    return play_rows(guest.deal("3456"), "1122", "4533")


def test_a_step_lights_its_row_and_marks_its_result_and_the_game_as_helped(guest, game):
    answer = step(guest, 1)
    assert status_of(answer).startswith(NO_PIN)
    assert 'data-lights="1"' in answer.text
    assert "explain-step/?step=2" in answer.text
    assert (fresh(game).notes, fresh(game).helped) == ({"1": ["out", 1], "2": ["out", 1]}, True)
    assert status_of(step(guest, 2)).startswith(NO_BLACK)


def test_a_step_asked_for_twice_is_told_twice_and_taken_once(guest, game):
    first, before = status_of(step(guest, 1)), everything_stored()
    assert (status_of(step(guest, 1)), everything_stored()) == (first, before)


def test_a_step_is_told_without_scripts_too(guest, game):
    assert status_of(step(guest, 1, htmx=False)).startswith(NO_PIN)


def test_a_step_that_the_notes_show_is_passed_over(guest, game):
    for colour in "12":
        guest.move("note", spot=colour, mark="out")
    assert status_of(step(guest, 1)).startswith(NO_BLACK)


def test_when_nothing_follows_it_says_what_a_row_could_find_and_goes_on_after_that_row(guest):
    game = guest.deal("3456")
    assert status_of(step(guest, 1)).startswith("There is no row to go by yet. Your next row")
    play_rows(game, "1122")
    assert status_of(step(guest, 2)).startswith(NO_PIN)
    assert status_of(step(guest, 3)).startswith(
        "Nothing more follows from these rows. Your next row could find out whether the code has "
        "green, yellow, purple or orange."
    )
    play_rows(fresh(game), "4533")
    assert status_of(step(guest, 4)).startswith(NO_BLACK)


def test_when_one_code_is_left_it_says_so(guest):
    play_rows(guest.deal("111", Rules(3, 3)), "233")
    step(guest, 1)
    assert status_of(step(guest, 2)).startswith("The rows leave just one code")


def test_a_finished_game_gets_no_step(guest, game):
    guest.move("give-up")
    assert NO_PIN not in status_of(step(guest, 1))
    assert (Explanation.objects.count(), fresh(game).helped) == (0, False)


def test_a_bad_number_or_a_used_up_limit_costs_the_game_nothing(guest, game):
    assert {step(guest, number).status_code for number in (0, "x", -1)} == {400}
    limits.COACH_REQUESTS.spend("127.0.0.1")
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    assert (step(guest, 1).status_code, fresh(game).helped) == (429, False)


def test_wrong_notes_do_not_make_it_say_that_nothing_follows(guest):
    guest.deal("1234")
    guest.confirm("5566"), guest.confirm("1122", row=2)
    for colour in "123456":
        guest.move("note", spot=colour, mark="out")
    assert status_of(guest.move("explain-step")).startswith("2 pegs of row 2 earned no pin")


def follow(guest, page, button, *, htmx=True):
    address = re.search(rf'formaction="([^"]*)"[^>]*(?:title="|>){button}', page.text)[1]
    return guest.post(address, headers={"HX-Request": "true"} if htmx else {}, follow=True)


def said(page):
    return status_of(page).partition(" Close")[0]


@pytest.mark.parametrize("htmx", [True, False])
def test_every_step_can_be_read_again_as_it_was_told(guest, htmx):
    game = play_rows(guest.deal("3456"), "1122")
    told = [said(step(guest, 1))]
    assert said(step(guest, 2)).startswith("Nothing more follows")
    play_rows(fresh(game), "4533", "1111", "3546")
    told += [said(step(guest, number)) for number in (3, 4, 5)]
    before = everything_stored()
    pages = [follow(guest, guest.get("/"), "Read the last step again", htmx=htmx)]
    for button in ["Previous step"] * 3 + ["Next step"] * 3:
        pages.append(follow(guest, pages[-1], button, htmx=htmx))
    assert [said(page) for page in pages] == told[::-1] + told[1:]
    assert ("previous-step" in pages[3].text, everything_stored()) == (False, before)
    assert said(follow(guest, pages[-1], "Next step")) not in told


def test_the_last_step_that_an_earlier_release_stored_can_be_read_again(guest, game):
    step(guest, 1), step(guest, 2)
    Explanation.objects.update(told=Explanation.objects.get().told[:3])
    assert said(follow(guest, guest.get("/"), "Read the last step again")).startswith(NO_BLACK)
    assert said(follow(guest, step(guest, 3), "Previous step")).startswith(NO_BLACK)
