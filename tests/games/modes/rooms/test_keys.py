import re

import ifaddr
import pytest

from games.limits import NEW_GAMES
from games.models import RateLimitCount
from games.modes.rooms import keys, limits
from games.modes.rooms.models import Room
from tests.support import rooms
from tests.support.games import Guest, everything_stored, words


def test_a_key_is_five_consonants():
    drawn = {keys.draw_key() for _ in range(200)}
    assert len(drawn) > 190
    assert all(re.fullmatch("[^AEIOUY0-9a-z]{5}", key) for key in drawn)


@pytest.mark.parametrize(
    "typed",
    [
        "kxrmt",
        " K X r-m t ",
        "\uff2bXRMT",
        "http://192.168.1.5:8000/rooms/KXRMT/",
        "Join me: https://example.com/rooms/kxrmt/screen/?from=chat now!",
    ],
)
def test_a_key_is_read_in_any_case_with_spaces_or_inside_a_link(typed):
    assert keys.read_key(typed) == "KXRMT"


@pytest.mark.parametrize("typed", ["", "KXRM", "KXRMTT", "KXRMA", "KXRM1", "/rooms/"])
def test_anything_else_is_no_key(typed):
    assert keys.read_key(typed) is None


def test_a_typed_key_leads_to_the_door(three, guest):
    page = guest.get("/rooms/", {"key": " ".join(three[0].room.key.lower())}, follow=True)
    assert "Otter ’s room" in words(page)


def test_at_home_the_link_carries_the_network_address(three, monkeypatch):
    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.23", 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    link = three[0].room.get_absolute_url()
    page = three[0].get(link, HTTP_HOST="localhost:8000", SERVER_NAME="0.0.0.0", SERVER_PORT="8000")
    assert f"http://192.168.1.23:8000{link}" in page.text
    assert "QR code of the address" in page.text


def test_a_key_that_is_taken_is_drawn_again(three, monkeypatch):
    drawn = iter([three[0].room.key, "BBBBB"])
    monkeypatch.setattr(keys, "draw_key", lambda: next(drawn))
    assert Guest().post("/rooms/").url == "/rooms/BBBBB/"


def test_a_wrong_key_gets_a_clear_message_and_changes_nothing(guest):
    before = everything_stored()
    for answer in (guest.get("/rooms/KXRMT/"), guest.post("/rooms/KXRMT/", {"name": "Bo"})):
        assert (answer.status_code, "no room with that key" in words(answer)) == (404, True)
    assert "five letters with no vowels" in words(guest.get("/rooms/", {"key": "hello"}))
    assert everything_stored() == before


def test_guessing_keys_is_stopped_but_not_for_those_who_have_a_seat(three, guest, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_KEYS", limits.WRONG_KEYS._replace(times=2))
    assert [guest.get("/rooms/AAAAA/").status_code for _ in range(3)] == [404, 404, 429]
    assert guest.get(three[0].room.get_absolute_url()).status_code == 429
    assert three[1].open().status_code == three[1].news().status_code == 200


def test_opening_rooms_has_a_rate_limit(guest, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS", limits.ROOMS._replace(times=1))
    assert [guest.post("/rooms/").status_code for _ in range(2)] == [302, 429]
    assert Room.objects.count() == 1


def test_a_school_behind_one_address_meets_no_limit(db):
    """Each of 120 has mistyped the key twice, opened a room, and joined and started five."""
    school = {limits.WRONG_KEYS: 2, limits.ROOMS: 1, NEW_GAMES: 5}
    for limit, times_each in school.items():
        limit.spend("127.0.0.1")
        RateLimitCount.objects.filter(count=1).update(count=120 * times_each)
    pupil, (teacher,) = rooms.Member(), rooms.gather(1)
    assert pupil.get("/rooms/AAAAA/").status_code == 404
    assert pupil.join(teacher.room).status_code == pupil.post("/rooms/").status_code == 302
    assert "Get ready!" in words(teacher.press("start"))
