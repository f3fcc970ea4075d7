"""At home a name is one player's."""

import pytest

from games.models import Player
from mastermind_site.accounts.models import User
from tests.support.forms import post_forms
from tests.support.games import Guest, words
from tests.support.links import named
from tests.support.others import send_challenge, take_up
from tests.support.threads import at_once
from tests.support.wire import Wire


@pytest.mark.parametrize("typed", ["Otter", " OTTER ", "\uff4ftter", "Ann"])
def test_a_name_in_use_asks_is_that_you_and_gives_nothing(guest, ann, typed):
    named("Otter")
    page = guest.post("/players/add/", {"name": typed})
    assert (page.status_code, "Is that you?" in words(page)) == (400, True)
    assert (guest.playing, Player.objects.named_guests().count()) == ("Guest", 1)


def test_two_who_take_a_name_at_once_do_not_both_get_it(server):
    wires = [Wire(server) for _device in range(4)]
    for wire in wires:
        wire.get("/players/add/")
    answers = at_once(lambda one: wires[one].post("/players/add/", htmx=False, name="Fox"), 4)
    assert sorted(answer.status for answer in answers) == [302, 400, 400, 400]


def test_namesakes_from_a_hosted_time_keep_their_name_and_are_told_apart_at_home(db, settings):
    settings.SITE_URL = "http://games.example.com"
    first, second = named("Otter"), named("Otter")
    assert second.playing == "Otter"
    settings.SITE_URL = ""
    assert second.post(f"/players/{second.player.pk}/", {"name": "otter"}).status_code == 302
    assert (first.playing, second.playing) == ("Otter", "otter (2)")


def test_only_the_guest_who_has_a_name_can_sign_up_under_it(db):
    otter = named("Otter")
    assert "Is that you?" in words(Guest().sign_up("otter"))
    assert "Is that you?" in words(otter.sign_up("Otter", leave_games="on"))
    assert otter.sign_up("Otter").status_code == 302


def test_a_guest_gets_a_number_if_an_admin_gives_an_account_their_name(db):
    dad = named("Dad")
    User.objects.create_superuser("dad")
    assert dad.playing == "Dad (2)"


def test_a_name_is_free_again_after_a_change(db):
    otter = named("Otter")
    otter.post(f"/players/{otter.player.pk}/", {"name": "Fox"})
    assert named("Otter").playing == "Otter"


def test_after_a_challenge_one_press_keeps_the_name(guest):
    take_up(send_challenge(Guest()), "Zoë", friend=guest)
    board = guest.game.get_absolute_url()
    assert "Keep the name" not in guest.get(board).text
    (form,) = (
        one for one in post_forms(guest.move("give-up").text, board) if "animal" in one.fields
    )
    assert guest.post(*form).url == board
    assert (guest.playing, "Keep the name" in guest.get(board).text) == ("Zoë", False)


def test_a_face_can_be_an_animal_and_follows_a_guest_into_an_account(guest):
    guest.add_player("Otter", animal="🦦")
    guest.sign_up("Otter")
    assert ">🦦</span>" in guest.get("/you/").text
    assert guest.post("/players/face/", {"animal": "<"}).status_code == 400
    guest.post("/players/face/", {"face": "3", "animal": ""})
    assert 'data-peg="3" aria-hidden="true">O<' in guest.get("/you/").text
