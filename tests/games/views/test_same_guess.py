"""Without scripts, it is the server that asks before a guess is played again."""

import re

import pytest

from games.rules import Rules
from tests.support.games import fresh, guesses, hide, play_rows, status_of
from tests.support.others import start_daily


def is_asked(page):
    return bool(re.search(r'<dialog id="ask-same-guess"[^>]* open>', page.text))


def solo(guest):
    guest.deal()


def match(guest):
    hide(guest.start_match(auto_score=True))


def lesson(guest):
    guest.post("/lessons/", {"number": 1})
    guest.game = guest.game_on_board.player.games.get(kind_name="lesson")


@pytest.mark.parametrize("start", [solo, match, lesson, start_daily])
def test_it_asks_and_costs_a_row_only_after_a_yes(guest, start):
    start(guest)
    game = fresh(guest.game)
    miss = ("2" if game.secret[0] == "1" else "1") * game.rules.pegs
    play_rows(game, miss)
    question = guest.confirm(miss, row=2, htmx=False).url
    assert (is_asked(guest.get(question)), guesses(game)) == (True, [miss])
    assert fresh(game).draft_pegs == miss
    for _press in range(2):
        assert "?" not in guest.confirm(miss, row=2, again="on", htmx=False).url
    assert (is_asked(guest.get(question)), guesses(game)) == (False, [miss, miss])


def test_a_second_copy_of_a_confirm_is_no_second_guess(guest):
    game = guest.deal()
    assert [guest.confirm("1122", htmx=False).url for _press in range(2)] == ["/", "/"]
    assert guesses(game) == ["1122"]


def test_a_move_that_waited_in_a_browser_is_taken_as_it_is(guest):
    game = play_rows(guest.deal(), "1122")
    guest.confirm("1122", row=2, stamp=7)
    assert guesses(game) == ["1122", "1122"]


def test_open_holes_are_the_same_as_empty_ones(guest):
    play_rows(guest.deal(rules=Rules(4, 6, empty=True)), "12--")
    page = guest.get(guest.confirm("12..", row=2, htmx=False).url)
    assert is_asked(page)
    assert status_of(page) == "This is the same as row 1. It would get the same pins."


def test_strict_rules_refuse_it_and_ask_nothing(guest):
    play_rows(guest.deal(rules=Rules(4, 6, strict=True)), "1122")
    page = guest.get(guest.confirm("1122", row=2, htmx=False).url)
    assert status_of(page).startswith("Strict rules")
    assert "ask-same-guess" not in page.text
