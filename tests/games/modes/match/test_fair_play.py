"""Who may look behind the shield in a match, and what it costs."""

import pytest

from records.models import Record
from tests.support.games import everything_stored, fresh, hide, status_of, words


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
    assert "help" not in ending.text.lower()
    assert "helped" not in words(guest.get("/history/"))
    assert "Wins 1 " in words(guest.get("/statistics/"))
    assert (fresh(guest.game).helped, Record.objects.count()) == (True, 0)


def test_a_codemakers_look_that_comes_late_is_refused(guest):
    before = everything_stored()
    assert "codebreaker’s turn" in status_of(guest.move("open-shield", as_codemaker="on"))
    assert everything_stored() == before
