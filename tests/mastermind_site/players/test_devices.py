"""A player's devices: their list, taking one off, and their limit."""

import json

import pytest

from games.models import Device, Game, Player
from games.moves.devices import MOST_DEVICES
from mastermind_site.players import links
from tests.support.forms import post_forms
from tests.support.games import Guest, win, words
from tests.support.links import link_from, named, second_device, who_has

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"


@pytest.fixture
def phone(db):
    device = named("Otter")
    device.game = win(device.player, 3)
    return device


def take_off(at, device):
    row = Device.objects.get(token_hash=device.token_hash)
    return at.post(f"/players/{row.player_id}/devices/{row.pk}/")


def test_you_and_the_download_list_the_devices(phone):
    tablet = second_device(phone)
    phone.get("/", headers={"User-Agent": IPHONE})
    assert "iPhone, Safari Last seen" in words(tablet.get("/you/"))
    data = json.loads(tablet.get(f"/players/{phone.player.pk}/data/").getvalue())
    assert [device["label"] for device in data["player"]["devices"]] == ["iPhone, Safari", ""]
    assert (data["account"], data["player"]["name"]) == (None, "Otter")
    assert Guest().get(f"/players/{phone.player.pk}/data/").status_code == 404


def test_the_first_device_loses_the_player_and_its_links_and_nothing_is_deleted(phone):
    tablet = second_device(phone)
    kept_back, games = link_from(phone), set(Game.objects.all())
    address = f"/players/{phone.player.pk}/devices/{Device.objects.first().pk}/"
    assert [tablet.post(address).url for _press in range(2)] == ["/you/", "/you/"]
    assert (phone.move("next").status_code, phone.post(kept_back).status_code) == (404, 410)
    assert (phone.playing, tablet.playing, set(Game.objects.all())) == ("Guest", "Otter", games)
    phone.add_player("Fox")
    assert (phone.playing, who_has(tablet)) == ("Fox", ["Otter"])


@pytest.mark.parametrize(
    ("address", "name", "can"),
    [("", "Fox", True), ("", "", False), ("http://a.example", "Fox", False)],
)
def test_the_only_device_goes_only_if_someone_can_bring_the_player_back(
    guest, settings, address, name, can
):
    settings.SITE_URL = address
    player = guest.add_player(name) if name else guest.deal().player
    answer = take_off(guest, guest)
    assert (answer.status_code == 302, player.devices.exists()) == (can, not can)
    assert Player.objects.filter(pk=player.pk).exists()


def test_a_stranger_takes_no_device_off(phone):
    second_device(phone)
    assert take_off(named("Fox"), phone).status_code == 404


def test_at_the_limit_a_guest_is_refused_and_an_admins_link_takes_the_oldest_place(phone):
    for _device in range(MOST_DEVICES - 1):
        second_device(phone)
    assert "can be on 10 devices" in words(phone.post("/players/link/", follow=True))
    newest = Guest()
    newest.post(links.make(phone.player).path)
    assert (newest.playing, phone.playing, Device.objects.count()) == ("Otter", "Guest", 10)


def test_signing_in_warns_that_the_player_leaves_their_other_devices(phone):
    warning = "leaves their other devices"
    assert warning not in words(phone.get("/accounts/login/"))
    assert warning in words(second_device(phone).get("/accounts/login/"))


def test_a_deleted_player_goes_from_every_device(phone):
    tablet, link = second_device(phone), link_from(phone)
    phone.post(f"/players/{phone.player.pk}/remove/", {"name": "Otter"})
    assert (tablet.playing, Guest().post(link).status_code) == ("Guest", 404)


def test_signing_in_leaves_the_guest_unless_told_where_they_are_likely_someone_else(phone):
    def leaves(page):
        return "leave_games" in post_forms(phone.get(page).text, "")[-1].fields

    assert (leaves("/accounts/login/"), leaves("/accounts/login/?next=/admin/")) == (False, True)
    second_device(phone)
    assert (leaves("/accounts/login/"), leaves("/accounts/signup/")) == (True, False)
