import csv
import re
from html import unescape

import pytest
from django.utils.html import escape

from games.models import Player
from games.moves import devices
from records.export import csv_lines
from records.models import Record
from tests.support.forms import post_forms
from tests.support.games import Guest, everything_stored, fresh, win, words
from tests.support.others import solve, start_daily, take_up
from tests.support.threads import at_once
from tests.support.wire import Wire


def refusal(guest, name, address="/players/add/"):
    before = everything_stored()
    response = guest.post(address, {"name": name})
    assert (response.status_code, everything_stored()) == (400, before)
    return words(response)


def test_a_newcomer_who_adds_a_player_is_that_player(guest):
    guest.add_player("Otter")
    assert (guest.playing, Player.objects.count()) == ("Otter", 1)


def test_a_guest_who_has_played_stays_and_can_take_a_name(guest):
    game = win(guest.token, 2)
    guest.add_player("Fox")
    assert guest.playing == "Guest"
    guest.post(f"/players/{game.player_id}/", {"name": "Otter"})
    assert (guest.playing, guest.game_on_board) == ("Otter", game)


def test_eight_players_get_eight_faces_and_a_ninth_is_refused(guest):
    assert len({guest.add_player(name).face for name in "ABCDEFGH"}) == 8
    assert "A device has room for 8 players." in refusal(guest, "I")


@pytest.mark.parametrize("name", ["Zoë", "ZOË", "Zoe\u0308", " zoë ", "\uff3aoë", "Zo\u200dë"])
def test_a_name_in_use_is_refused_in_any_case_or_form(guest, fox, name):
    guest.add_player("Zoë")
    assert "Someone on this device has that name." in refusal(guest, name)
    assert "Someone on this device has that name." in refusal(guest, name, f"/players/{fox.pk}/")


def test_a_name_is_free_for_its_own_bearer(guest, otter):
    guest.post(f"/players/{otter.pk}/", {"name": "OTTER"})
    assert guest.playing == "OTTER"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("W" * 21, "A name has at most 20 characters."),
        ("  ", "Type a name."),
        ("a\u202eb", "control characters"),
        ("Guest 12", "That is what a guest is called."),
    ],
)
def test_a_name_that_will_not_do_gets_the_reason(guest, name, reason):
    assert reason in refusal(guest, name)


def test_a_player_who_is_removed_while_being_renamed_is_a_404(guest, fox, monkeypatch):
    change = devices.change_player

    def too_late(**arguments):
        Player.objects.filter(pk=fox.pk).delete()
        return change(**arguments)

    monkeypatch.setattr(devices, "change_player", too_late)
    assert guest.post(f"/players/{fox.pk}/", {"name": "Vixen"}).status_code == 404


@pytest.mark.parametrize("name", ['<i x="y">&amp;', "=1+1", "%(name)s {{ 1 }}", "محمد"])
def test_a_name_stays_text_on_pages_in_previews_and_in_the_csv(guest, fox, admin_client, name):
    player = guest.add_player(name)
    guest.switch_to(player)
    for _game in range(10):
        guest.game = win(player, 1)
    link = guest.move("send", htmx=False).url
    invitation, friend = Guest().get(link), take_up(link, name)
    today = start_daily(guest)
    solve(guest)
    addresses = ["/", "/play/", "/you/", "/new/", "/leaderboards/", f"/daily/{today.pk}/"]
    addresses += [f"/players/{player.pk}/{page}" for page in ("", "switch/", "remove/")]
    addresses += ["/accounts/login/", "/accounts/signup/", f"{link}?remove={friend.game.pk}"]
    pages = [*map(guest.get, addresses), invitation, solve(friend)]
    for page in (*pages, admin_client.get("/admin/games/player/")):
        assert (escape(name) in page.text, "<i x=" in page.text) == (True, False)

    title, line = re.findall(r'"og:(?:title|description)" content="(.*?)"', invitation.text)
    assert unescape(title) == f"{name} challenges you"
    assert unescape(line).startswith(f"{name} solved it in 1 row.")
    _columns, row = csv.reader(csv_lines(Record.objects.all()))
    assert row[0] == ("'=1+1" if name == "=1+1" else name)


@pytest.mark.parametrize("who", ["newcomer", "guest", "account"])
@pytest.mark.parametrize(("names", "added"), [(["Fox", "FOX"] * 2, 1), ("ABCDEFGHIJ", 8)])
def test_adding_at_once_keeps_the_names_apart_and_stops_at_eight(server, who, names, added):
    device = Wire(server).sit_down()
    if who == "account":
        device.sign_up()
    if who == "guest":
        device.post("/players/add/", htmx=False, name=names[0])
    at_once(lambda n: device.post("/players/add/", htmx=False, name=names[n]), len(names))
    assert Player.objects.named_guests().count() == added


@pytest.mark.parametrize(("answer", "names"), [("yes", ["Fox"]), ("no", ["", "Fox"])])
def test_a_nameless_guest_who_adds_a_player_is_asked_whose_the_games_are(guest, answer, names):
    game = win(guest.token, 2)
    question = guest.post("/players/add/", {"name": "Fox", "face": "5"})
    assert "Was it Fox who played here?" in words(question)
    assert ("1 finished game" in words(question), Player.objects.get().name) == (True, "")
    fields = post_forms(question.text, "/players/add/")[-1].fields
    guest.post("/players/add/", fields | {"owns_the_games": answer})
    assert [player.name for player in Player.objects.order_by("pk")] == names
    assert (fresh(game).player.name, Player.objects.get(name="Fox").face) == (names[0], "5")


def test_a_nameless_guest_who_has_played_nothing_is_the_one_who_is_added(guest):
    guest.deal(theme="dark")
    guest.add_player("Fox")
    assert Player.objects.values_list("name", "theme").get() == ("Fox", "dark")
