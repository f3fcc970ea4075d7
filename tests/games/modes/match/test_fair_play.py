"""Who may look behind the shield in a match, and what it costs."""

import re

import pytest

from records.models import Record
from tests.support.games import everything_stored, fresh, hide, status_of, without_tokens, words


@pytest.fixture
def guest(guest):
    hide(guest.start_match())
    return guest


def win(guest, row):
    guest.confirm("1234", row=row)
    return guest.move("confirm-hints", row=row)


def test_a_codebreaker_who_looks_is_asked_and_concedes_the_game(guest):
    page = guest.get("/").text
    assert "code then gets all the points" in page.partition("ask-open-shield")[2][:300]
    assert "Ann gets all the points" in status_of(guest.move("open-shield"))
    assert "with help: no record. Ann gets 11 points." in status_of(win(guest, 1))
    assert "1 row, helped" in words(guest.get("/history/"))


def test_a_codemaker_who_looks_costs_the_record_and_nothing_else(guest):
    guest.confirm("5555")
    assert "Only for whoever hid the code" in guest.get("/").text
    guest.move("open-shield", as_codemaker="on")
    guest.move("confirm-hints", row=1)
    ending = win(guest, 2)
    assert "Solved in 2 rows! Ann gets 2 points. No record: the shield was opened." in status_of(
        ending
    )
    assert "help" not in without_tokens(ending).lower()
    assert "helped" not in words(guest.get("/history/"))
    assert "Wins 1 " in words(guest.get("/you/"))
    assert (fresh(guest.game).helped, Record.objects.count()) == (True, 0)


def test_a_codemakers_look_that_comes_late_is_refused(guest):
    before = everything_stored()
    assert "codebreaker’s turn" in status_of(guest.move("open-shield", as_codemaker="on"))
    assert everything_stored() == before


def look_while_scoring(guest, pegs="5555", row=1):
    guest.confirm(pegs, row=row)
    guest.move("open-shield", as_codemaker="on")
    guest.move("close-shield")
    guest.move("confirm-hints", row=row)


def score(guest):
    return re.search(r"Ann (\d+) Game \d/2 Bob (\d+)", words(guest.get("/"))).groups()


def test_every_look_is_shown_with_its_row_until_the_match_ends(guest):
    assert "Shield opened" not in words(guest.get("/"))
    look_while_scoring(guest), look_while_scoring(guest, "6666", row=2), win(guest, 3)
    guest.move("next")
    guest.game = hide(guest.game_on_board)
    guest.move("open-shield")
    assert "Shield opened: game 2, row 1; game 1, rows 1, 2" in words(guest.get("/"))
    guest.move("give-up")
    assert "game 1, rows 1, 2" in words(guest.get("/"))
    guest.move("next")
    assert "Shield opened" not in words(guest.get("/"))


def test_the_result_lets_the_codemaker_count_the_game_as_conceded(guest):
    look_while_scoring(guest)
    assert "is conceded" not in words(guest.get("/"))
    assert "Only a finished game" in status_of(guest.move("concede", number=1))
    win(guest, 2)
    assert "Game 1 is conceded: 11 points for Ann" in words(guest.get("/"))
    assert "Ann gets 11 points." in status_of(guest.move("concede", number=1))
    assert (score(guest), "is conceded" in words(guest.get("/"))) == (("11", "0"), False)


def test_swapping_roles_in_a_hurry_does_not_get_round_it(guest):
    look_while_scoring(guest), win(guest, 2), guest.move("next")
    guest.game = hide(guest.game_on_board)
    guest.confirm("5555"), guest.move("confirm-hints", row=1)
    guest.confirm("6666", row=2), guest.move("confirm-hints", row=2)
    assert "Bob wins the match, 3 to 2." in status_of(win(guest, 3))
    assert "Only a finished game" in status_of(guest.move("concede", number=2))
    assert "Ann wins the match, 11 to 3." in status_of(guest.move("concede", number=1))


def test_a_match_that_has_been_left_keeps_its_score(guest):
    look_while_scoring(guest), win(guest, 2)
    guest.post("/new/", {"type": "mini", "level": "normal", "abandon": guest.game.pk})
    before = everything_stored()
    assert "Only a finished game" in status_of(guest.move("concede", number=1))
    assert everything_stored() == before
