import re
from datetime import timedelta

import pytest

from games.models import Game
from games.modes.rooms.models import Room, RoundEntry
from tests.support import rooms
from tests.support.games import words
from tests.support.rooms import Member

pytestmark = pytest.mark.django_db


def race(member):
    page = member.post("/rooms/", {"computer": "on"}, follow=True)
    member.seat = Room.objects.latest("pk").host
    return page


def test_it_goes_straight_to_the_countdown():
    ann = Member()
    assert race(ann).redirect_chain[-1][0] == ann.game.get_absolute_url()
    assert "Computer: no row yet" in ann.news("board").text
    assert ann.room.round.number == 1


@pytest.mark.parametrize("apart", [timedelta(minutes=1), timedelta(days=1)])
def test_five_presses_leave_nothing_in_any_list(apart, admin_client):
    ann = Member()
    for _press in range(5):
        race(ann), rooms.pass_time(ann.seat, apart)
    key = Room.objects.get().key
    ann.open()
    for page in (
        ann.get("/together/"),
        Member().get("/together/"),
        admin_client.get("/admin/games/room/"),
    ):
        assert key not in page.text
    assert not Game.objects.in_history().exists()
    assert Game.objects.waiting().count() == (ann.room.stage == "open")


def test_the_next_race_keeps_the_rival_and_the_rules_and_a_game_that_was_begun_is_lost():
    ann = Member()
    race(ann), ann.press("end")
    computer = ann.room.seats.exclude(strength="").get()
    ann.press(f"seats/{computer.pk}", name="Computer", strength="expert")
    ann.press("settings", **rooms.SETTINGS | {"type": "nano"})
    rooms.start(ann.seat, "123")
    begun = ann.play("111")
    race(ann)
    assert "Computer Expert" in words(ann.open("players/"))
    assert (ann.game.rules.pegs, rooms.fresh(begun).outcome) == (3, "abandoned")


def test_once_someone_joins_it_is_a_room_like_any_other():
    ann = Member()
    race(ann)
    first = ann.room
    Member().join(first, "Bo"), race(ann)
    assert first.key in ann.get("/together/").text


@pytest.mark.parametrize(
    ("strength", "guesses", "offered"),
    [
        ("careless", ["6543"], "Careful"),
        ("careful", ["6543"], "Expert"),
        ("expert", ["6543"], None),
        ("careful", ["1111"] * 10, None),
    ],
)
def test_a_win_brings_the_offer_of_the_next_strength(strength, guesses, offered):
    ann = Member()
    ann.post("/rooms/", {"strength": strength})
    Room.objects.update(length=2, rounds_wanted=2)
    ann.seat = Room.objects.get().host
    ann.press("end")
    RoundEntry.objects.update(points=0)
    assert "Next rival" not in ann.open().text
    rooms.start(ann.seat, "6543"), ann.play(*guesses)
    for page in (ann.open(), ann.get("/together/")):
        assert re.findall(r"Next rival: (\w+)", page.text) == ([offered] if offered else [])


def test_the_next_race_has_the_strength_that_was_asked_for_and_the_same_seat():
    ann = Member()
    race(ann), rooms.make_fair(ann.seat, head_start_rows=1)
    assert ann.post("/rooms/", {"strength": "genius"}).status_code == 400
    page = ann.post("/rooms/", {"strength": "expert"}, follow=True)
    assert "You have a head start" in page.text
    assert Room.objects.get().seats.exclude(strength="").get().strength == "expert"
