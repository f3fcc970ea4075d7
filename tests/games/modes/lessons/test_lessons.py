import re

import pytest
from django.urls import reverse

from games.models import Game, Player
from games.modes.lessons.course import LESSONS
from games.rules import read_code
from games.rules.puzzles import FIRST_PUZZLE, read_rows, rules_of
from games.solver import explain, remaining
from records.models import Record
from tests.support.games import fresh, status_of, words
from tests.support.puzzles import moves_on


def start(guest, number):
    page = guest.post("/lessons/", {"number": number}, follow=True)
    guest.game = Game.objects.unfinished().get(lesson__number=number)
    return page


def finish(guest, number):
    start(guest, number)
    return guest.confirm(LESSONS[number].secret, row=len(LESSONS[number].rows) + 1)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_one_code_fits_the_rows_of_a_lesson_unless_it_shows_the_secret(lesson):
    state = lesson.opening()
    history = [(turn.guess, turn.feedback(state.rules)) for turn in state.turns]
    assert (remaining(state.rules, history) == 1) != lesson.shows_secret
    assert (state.secret, state.over) == (read_code(lesson.secret, state.rules), False)


def test_the_last_lesson_is_a_puzzle_of_the_first_level():
    rules = rules_of(FIRST_PUZZLE["level"])
    rows = read_rows(FIRST_PUZZLE["rows"], rules)
    assert remaining(rules, rows) == 1
    assert all(len(step.rows) < 2 and step.reason != "suppose" for step in explain(rules, rows))


def test_each_lesson_leads_to_the_next_and_none_counts_as_a_game(guest):
    current = guest.deal()
    for number in LESSONS:
        assert f"Start lesson {number}" in words(guest.get("/learn/"))
        page = finish(guest, number)
        assert "That’s it!" in status_of(page)
    assert f'href="/puzzles/1/{FIRST_PUZZLE["rows"]}/"' in page.text
    assert "Start lesson 6" in words(guest.get("/learn/"))
    finished = guest.game
    start(guest, 2)
    for address in ("/history/", "/you/", "/play/"):
        page = guest.get(address).text
        assert [game for game in (finished, guest.game) if str(game.pk) in page] == []
    assert guest.get(f"/history/{finished.pk}/").status_code == 404
    assert (Game.objects.in_statistics().count(), Record.objects.count()) == (0, 0)
    assert (guest.game_on_board, Player.objects.get().is_in_first_game) == (current, True)


@pytest.mark.parametrize(
    ("number", "guess", "why"),
    [
        (5, "145", "Row 1 had ruled out red, but row 3 used it."),
        (4, "222", "Row 4 was row 1 again, so it told you nothing new."),
        (4, "242", "Row 3 had ruled out yellow in hole 2, but row 4 tried it."),
        (2, "231", "If it were the code, row 1 would have a white pin at hole 1."),
        (4, "234", "If it were the code, row 1 would have got “1 black, 0 white”"),
    ],
)
def test_a_wrong_row_is_told_why_it_could_not_be_the_code(guest, number, guess, why):
    start(guest, number)
    assert why in status_of(guest.confirm(guess, row=len(LESSONS[number].rows) + 1))


def test_what_was_learnt_is_said_even_if_its_card_has_no_room(guest):
    start(guest, 3)
    guest.confirm("345", row=4)
    assert str(LESSONS[3].learnt) in status_of(guest.confirm(LESSONS[3].secret, row=5))


def test_a_lesson_that_was_begun_goes_on_and_a_finished_one_begins_again(guest):
    start(guest, 3), start(guest, 3)
    assert Game.objects.filter(kind_name="lesson").count() == 1
    assert "Try again" in guest.move("give-up").text
    start(guest, 3)
    assert guest.game.rows_used == len(LESSONS[3].rows)


def test_only_the_first_lesson_shows_its_code_and_its_shield_cannot_be_shut(guest):
    assert "Secret code: hidden" in start(guest, 2).text
    assert "Secret code: red, yellow, blue" in start(guest, 1).text
    guest.move("close-shield")
    assert fresh(guest.game).shield_open


def test_a_task_names_pegs_as_the_player_prefers(guest):
    guest.deal(marks="letters")
    assert "Black pin: A is in the right hole." in words(start(guest, 2))


@pytest.mark.parametrize("number", [0, len(LESSONS) + 1, "", "x"])
def test_a_lesson_that_does_not_exist_is_refused(guest, number):
    assert guest.post("/lessons/", {"number": number}).status_code == 400
    assert not Game.objects.exists()


def test_lessons_are_offered_on_a_first_visit_and_after_a_first_loss_only(guest):
    assert "Learn it in three minutes" in guest.get("/").text
    start(guest, 2), guest.move("give-up")
    offered = []
    for last_row in ("1234", "5555", "5555"):
        guest.deal("1234")
        guest.confirm(last_row), guest.move("give-up")
        offered.append("Try the lessons" in guest.get("/").text)
    assert offered == [False, True, False]
    guest.deal()
    assert "Learn it in three minutes" not in guest.get("/").text


def finish_lessons(guest):
    for number, lesson in LESSONS.items():
        start(guest, number)
        guest.confirm(lesson.secret, row=len(lesson.rows) + 1)


def give_up_the_puzzle(guest):
    page = guest.get(reverse("games:puzzle", kwargs=FIRST_PUZZLE))
    return guest.post(re.search(r'formaction="([^"]*give-up/)"', page.text)[1], follow=True)


@pytest.mark.parametrize("finish", [finish_lessons, give_up_the_puzzle])
def test_the_lessons_are_not_offered_to_someone_who_has_been_through_them(guest, finish):
    finish(guest)
    page = words(guest.get("/"))
    assert ("make your first guess" in page, "New here?" in page) == (True, False)
    guest.deal()
    guest.confirm("5555")
    assert "Try the lessons" not in guest.move("give-up").text


def test_the_last_lesson_can_be_started_again_after_giving_up(guest):
    finish_lessons(guest)
    page = give_up_the_puzzle(guest)
    assert "Start lesson 6 All lessons 5 of 6 done" in words(guest.get("/learn/"))
    page = guest.post(f"{moves_on(page)}again/", follow=True)
    guest.post(f"{moves_on(page)}check/", {"row": 0, "pegs": "433", "pinned": "..."})
    learn = words(guest.get("/learn/"))
    assert ("Start lesson" in learn, "6. A first puzzle Done" in learn) == (False, True)
