from datetime import timedelta

import pytest

from games.models import Game
from games.modes.rooms.models import Room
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
