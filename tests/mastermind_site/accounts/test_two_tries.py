"""A guest signs in to an account that has a try at the same daily game or challenge."""

import pytest

from games.models import Game
from tests.support.games import Guest, fresh, guesses, words
from tests.support.others import send_challenge, solve, start_daily, take_up


@pytest.fixture(params=["daily", "challenge"])
def start(request, db):
    if request.param == "daily":
        return start_daily
    link = send_challenge(Guest())
    return lambda browser: take_up(link, friend=browser)


@pytest.fixture(params=["the guest first", "the account first"])
def browsers(request, guest, ann, start):
    """The one that is to play first has opened the game last."""
    elsewhere = Guest()
    elsewhere.force_login(ann)
    first, second = (guest, elsewhere) if "guest" in request.param else (elsewhere, guest)
    start(second), start(first)
    return first, second


def miss(browser, row=1):
    browser.confirm("2222" if browser.game.secret[0] == "1" else "1111", row=row)


def counted(ann):
    return ann.player.games.get(kind_name__in=["daily", "challenge"], second_try=False)


def test_a_win_after_a_row_in_another_try_does_not_count(guest, ann, browsers):
    first, second = browsers
    miss(first)
    solve(second)
    guest.sign_in()
    assert (counted(ann), counted(ann).helped, counted(ann).ended_at) == (first.game, True, None)
    assert (fresh(second.game).second_try, fresh(second.game).outcome) == (True, "won")


def test_a_try_that_ended_before_the_other_began_stays_clean(guest, ann, browsers):
    first, second = browsers
    solve(first, rows=2)
    miss(second)
    guest.sign_in()
    assert (counted(ann), counted(ann).helped) == (first.game, False)
    assert (fresh(second.game).outcome, len(guesses(second.game))) == ("abandoned", 1)


def test_a_win_with_hints_from_another_try_is_helped(guest, ann, browsers):
    first, second = browsers
    miss(first)
    miss(second)
    first.confirm(first.game.secret, row=2)
    guest.sign_in()
    assert (counted(ann), counted(ann).outcome, counted(ann).helped) == (first.game, "won", True)


def test_the_spare_of_two_unfinished_tries_keeps_its_rows_and_not_the_secret(guest, ann, browsers):
    first, second = browsers
    miss(first)
    miss(second), miss(second, row=2)
    guest.sign_in()
    assert (counted(ann), counted(ann).helped) == (first.game, True)
    assert (len(guesses(second.game)), fresh(second.game).secret) == (2, "")
    guest.move("give-up", game_id=second.game.pk)
    guest.move("review", game_id=second.game.pk)
    assert "Try again from here" in guest.get(f"/history/{second.game.pk}/").text
    for page in ("history", "board"):
        assert "Secret code: hidden" in guest.get(f"/{page}/{second.game.pk}/").text


def test_a_try_that_was_only_opened_is_dropped_and_is_no_help(guest, ann, browsers):
    first, second = browsers
    second.place("1...")
    miss(first)
    guest.sign_in()
    assert (counted(ann), counted(ann).helped) == (first.game, False)
    assert not Game.objects.filter(pk=second.game.pk).exists()


def test_asking_the_coach_and_then_winning_as_a_guest_is_no_clean_win(guest, ann):
    guest.sign_in()
    coached = start_daily(guest)
    guest.move("suggest")
    guest.post("/accounts/logout/")
    won = start_daily(guest)
    solve(guest)
    guest.sign_in()
    assert counted(ann) == coached
    assert "Days in a row 0" in words(guest.get("/daily/"))
    assert guest.get(f"/daily/{won.pk}/").url == coached.get_absolute_url()
