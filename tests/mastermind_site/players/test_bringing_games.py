"""Signing in and up, on a device that several players share."""

import pytest

from games.models import Player
from tests.support import rooms
from tests.support.forms import form_on
from tests.support.games import PASSWORD, deal, fresh, play_rows, win, words
from tests.support.others import send_challenge
from tests.support.puzzles import Tab


@pytest.mark.parametrize("page", ["/accounts/login/", "/accounts/signup/"])
def test_the_page_says_which_games_it_will_bring(guest, otter, fox, page):
    win(otter, 1), win(otter, 2), play_rows(deal(otter), "5555")
    told = "What Otter has here will move into the account: 2 finished games, 1 unfinished game."
    assert told in words(guest.get(page))
    guest.switch_to(fox)
    assert "will move" not in words(guest.get(page))


BELONGINGS = {
    "1 lesson": lambda guest: guest.post("/lessons/", {"number": 1}),
    "1 puzzle": lambda guest: Tab(guest).place("1..."),
    "1 challenge": send_challenge,
    "1 seat in a room": lambda guest: rooms.open_room(guest.token),
    "the settings": lambda guest: guest.deal(theme="dark"),
}


@pytest.mark.parametrize("page", ["/accounts/login/", "/accounts/signup/"])
@pytest.mark.parametrize("thing", BELONGINGS)
def test_anything_that_would_move_is_named_and_can_stay(guest, page, thing):
    assert "Leave the games" not in words(guest.get(page))
    BELONGINGS[thing](guest)
    assert f"will move into the account: {thing}. Leave the games" in words(guest.get(page))


@pytest.mark.parametrize(("way", "name"), [("sign_in", "ann"), ("sign_up", "bob")])
def test_the_games_can_stay_behind(guest, otter, ann, way, name):
    game = win(otter, 2)
    getattr(guest, way)(name, leave_games="on")
    assert (guest.playing, "No records yet" in words(guest.get("/records/"))) == (name, True)
    guest.post("/accounts/logout/")
    assert (guest.playing, guest.game_on_board) == ("Otter", game)


def test_a_wrong_password_does_not_forget_that_they_are_to_stay(guest, otter, ann):
    page = guest.sign_in(password="wrong", leave_games="on").text
    assert "checked" in page.partition('name="leave_games"')[2].partition(">")[0]


@pytest.mark.parametrize("way", ["sign_in", "sign_up"])
@pytest.mark.parametrize("order", [1, -1], ids=["the first player", "an added player"])
def test_only_the_present_players_games_move(guest, otter, fox, ann, way, order):
    """The forms are sent with only the fields that the first release had."""
    present, other = [otter, fox][::order]
    brought, left = win(present, 2), win(other, 3)
    guest.switch_to(present)
    name = "ann" if way == "sign_in" else "bob"
    getattr(guest, way)(name)
    assert (str(fresh(brought).record.player), fresh(left).player) == (name, other)
    guest.post("/accounts/logout/")
    assert (guest.playing, guest.game_on_board) == (other.name, left)


@pytest.mark.parametrize("has_gone", [False, True])
def test_a_form_left_open_never_brings_the_next_players_games(guest, otter, fox, ann, has_gone):
    action, fields = form_on(guest, "/accounts/login/")
    guest.switch_to(fox)
    if has_gone:
        guest.post(f"/players/{otter.pk}/remove/", {"name": "Otter"})
    guest.post(action, fields | {"login": "ann", "password": PASSWORD})
    assert (guest.is_signed_in, Player.objects.named_guests().get()) == (not has_gone, fox)


@pytest.mark.parametrize("quick_fill", [False, True])
def test_signing_in_never_changes_an_accounts_quick_fill(guest, ann, quick_fill):
    deal(ann, quick_fill=quick_fill)
    guest.deal(quick_fill=not quick_fill, theme="dark")
    guest.sign_in()
    assert Player.objects.values_list("quick_fill", "theme").get() == (quick_fill, "dark")


def test_a_new_account_has_its_guests_quick_fill_and_face(guest):
    deal(guest.add_player("Otter", face="5"), quick_fill=False)
    assert form_on(guest, "/accounts/signup/").fields["username"] == "Otter"
    guest.sign_up()
    assert Player.objects.values_list("quick_fill", "face").get() == (False, "5")
