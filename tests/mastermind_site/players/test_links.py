"""A player link puts its player on one more device, and gives them to nobody else."""

import logging
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games import limits
from games.models import Game, Player, PlayerLink, RateLimitCount
from games.moves.devices import MOST_PLAYERS
from mastermind_site.players import links
from mastermind_site.serving.logs import FormatterWithoutKeys
from records.models import Record
from tests.support.games import Guest, everything_stored, play_rows, win, words
from tests.support.links import PATH, link_from, named, second_device, who_has
from tests.support.threads import at_once
from tests.support.wire import Wire

NEW_PASSWORD = {"new_password1": "five pegs in a row", "new_password2": "five pegs in a row"}


@pytest.fixture
def phone(db):
    device = named("Otter")
    win(device.player, 3)
    return device


def from_the_terminal(*name):
    output = StringIO()
    call_command("player_link", *name, stdout=output)
    return re.search(rf"(?m)^https?://[^/]+({PATH})$", output.getvalue())[1]


def test_opening_a_link_changes_nothing_and_its_button_brings_the_player(phone):
    link, tablet = link_from(phone), Guest()
    before = everything_stored()
    assert "Play as Otter" in words(tablet.get(link))
    assert Guest().head(link).status_code == 200
    assert everything_stored() == before
    assert [tablet.post(link).url for _press in range(2)] == ["/", "/"]
    assert (tablet.playing, phone.playing) == ("Otter", "Otter")
    tablet.game = phone.game = play_rows(phone.deal(), "1122")
    tablet.confirm("3344", row=2)
    assert "Row 2: green, green" in phone.get("/").text


def test_a_browser_with_no_cookie_yet_keeps_the_player(phone):
    link, fresh = link_from(phone), Guest()
    fresh.cookies.clear()
    fresh.get(link), fresh.post(link)
    assert fresh.playing == "Otter"


def test_a_newcomer_can_move_before_they_have_played(guest):
    tablet = second_device(guest)
    assert (tablet.game_on_board, Player.objects.count()) == (guest.game_on_board, 1)


@pytest.mark.parametrize(
    "spell",
    [str.lower, " ".join, "-".join, "http://10.0.0.2:8000/link/{}/".format, " {}\n".format],
)
def test_a_key_can_be_typed_as_people_type(phone, spell):
    link = link_from(phone)
    assert Guest().get("/link/", {"key": spell(link.split("/")[2])}).url == link


@pytest.mark.parametrize("typed", ["BCDF", "BCDFGHJKLMN0", "", "<b>" * 300])
def test_what_cannot_be_a_key_is_refused_and_kept(guest, typed):
    page = guest.get("/link/", {"key": typed})
    assert (page.status_code, page.context["form"]["key"].value()) == (400, typed)


def used(link):
    Guest().post(link)
    return link


def old(link):
    PlayerLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    return link


def mistyped(link):
    return link[:-2] + ("C/" if link[-2] == "B" else "B/")


@pytest.mark.parametrize(
    ("spoil", "status", "reason"),
    [(used, 410, "has been used"), (old, 410, "has run out"), (mistyped, 404, "No link has")],
)
def test_a_link_that_does_not_work_says_why(phone, spoil, status, reason):
    link, stranger = spoil(link_from(phone)), Guest()
    for page in (stranger.get(link), stranger.post(link)):
        assert (page.status_code, reason in words(page), "Otter" in page.text) == (
            status,
            True,
            False,
        )
    assert who_has(stranger) == []


def test_a_link_lasts_fifteen_minutes(phone):
    link_from(phone)
    left = PlayerLink.objects.get().expires_at - timezone.now()
    assert timedelta(minutes=14) < left <= timedelta(minutes=15)


def test_of_devices_that_press_at_once_one_gets_the_player(server):
    link = links.make(named("Otter").player).path
    wires = [Wire(server) for _device in range(4)]
    for wire in wires:
        wire.get(link)
    answers = at_once(lambda number: wires[number].post(link, htmx=False), len(wires))
    assert sorted(answer.status for answer in answers) == [302, 410, 410, 410]
    assert sum("Otter" in wire.get("/you/").text for wire in wires) == 1


def test_wrong_keys_are_limited_and_right_ones_are_not_counted(phone):
    link, stranger = link_from(phone), Guest()
    RateLimitCount.objects.all().delete()
    stranger.get(link), stranger.get(mistyped(link))
    assert RateLimitCount.objects.get().count == 1
    RateLimitCount.objects.update(count=limits.WRONG_PLAYER_KEYS.times)
    assert (stranger.get(mistyped(link)).status_code, stranger.post(link).status_code) == (429, 429)


def test_only_the_page_that_made_a_link_holds_its_key(phone):
    link = link_from(phone)
    key, tablet = link.split("/")[2], Guest()
    for page in (tablet.get(link), phone.get(link), phone.get("/you/"), phone.get("/link/")):
        assert key not in page.text.replace("-", "")
    assert key not in str(everything_stored())
    assert tablet.get(link)["Referrer-Policy"] == "strict-origin"
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {link}"})
    assert key not in FormatterWithoutKeys().format(record)


def test_nobody_gets_a_link_by_a_name_a_header_or_loopback(phone):
    forged = {"X-Forwarded-For": "127.0.0.1", "Host": "localhost"}
    stranger = Guest(headers=forged, REMOTE_ADDR="127.0.0.1")
    stranger.cookies["mastermind_player"] = phone.player.pk
    stranger.post("/players/link/", {"name": "Otter", "as_player": phone.player.pk})
    stranger.post("/players/link/", {"name": "Otter"})
    assert not phone.player.links.exists()
    assert stranger.get("/link/Otter/").status_code == 404


@pytest.mark.parametrize("is_the_same", [True, False])
def test_the_new_devices_games_move_only_if_they_are_the_players(phone, is_the_same):
    tablet, link = Guest(), link_from(phone)
    here = win(tablet.token, 2).player
    assert "goes to them: 1 finished game" in words(tablet.get(link))
    tablet.post(link, {"same_as": here.pk} if is_the_same else {})
    assert (tablet.playing, who_has(tablet)) == ("Otter", ["Otter"] + [""] * (not is_the_same))
    assert Record.objects.get(player=phone.player).rows == (2 if is_the_same else 3)


def test_a_guest_with_no_name_gets_that_of_the_player_who_joins_them(phone, guest):
    Player.objects.filter(pk=phone.player.pk).update(face="5", on_leaderboards=False)
    phone.post(link_from(guest), {"same_as": phone.player.pk})
    kept = Player.objects.called("otter").get()
    assert (guest.playing, phone.playing) == ("Otter", "Otter")
    assert (kept.face, kept.on_leaderboards) == ("5", False)


def test_two_unfinished_games_are_both_kept(phone):
    tablet = Guest()
    games = [play_rows(phone.deal(), "1122", "3344"), play_rows(tablet.deal(), "5555")]
    tablet.post(link_from(phone), {"same_as": games[1].player_id})
    assert tablet.game_on_board == games[0]
    assert list(phone.player.games_set_aside()) == [games[1]]


def test_a_guest_who_is_on_other_devices_too_is_never_merged(phone):
    fox = named("Fox")
    win(fox.player, 1)
    tablet = second_device(fox)
    tablet.post(link_from(phone), {"same_as": fox.player.pk})
    assert (who_has(tablet), who_has(fox)) == (["Otter", "Fox"], ["Fox"])


def test_a_full_device_says_so_and_the_link_still_works(phone, guest):
    for number in range(MOST_PLAYERS):
        guest.add_player(f"No. {number}")
    link = link_from(phone)
    assert "room for 8 players" in words(guest.post(link))
    assert Guest().post(link).status_code == 302


def test_an_account_that_is_signed_in_is_signed_out_and_keeps_its_games(phone, guest, ann):
    game = win(ann, 1)
    guest.force_login(ann)
    link = link_from(phone)
    assert "That signs ann out" in words(guest.get(link))
    guest.post(link, {"same_as": game.player_id})
    assert (guest.playing, Game.objects.get(pk=game.pk).player.user) == ("Otter", ann)


def test_a_link_dies_when_its_guest_becomes_an_account(phone):
    link = link_from(phone)
    phone.sign_up("Otter")
    assert Guest().post(link, NEW_PASSWORD).status_code == 404


def test_an_account_cannot_make_itself_a_link(guest, ann):
    guest.force_login(ann)
    assert (guest.post("/players/link/").url, PlayerLink.objects.count()) == ("/accounts/", 0)


def test_an_accounts_link_sets_its_password_once(guest, ann):
    link, elsewhere = from_the_terminal(" ANN"), Guest()
    elsewhere.force_login(ann)
    assert guest.post(link, dict.fromkeys(NEW_PASSWORD, "short")).status_code == 400
    assert [guest.post(link, NEW_PASSWORD).status_code for _press in range(2)] == [302, 302]
    assert (guest.is_signed_in, elsewhere.is_signed_in) == (True, False)
    assert Guest().sign_in(password="five pegs in a row").status_code == 302
    assert Guest().post(link, NEW_PASSWORD).status_code == 410


@pytest.mark.parametrize("is_the_same", [True, False])
def test_an_accounts_link_takes_the_devices_guest_only_if_told_to(phone, ann, is_the_same):
    link, won = from_the_terminal("ann"), Record.objects.get().game
    phone.post(link, NEW_PASSWORD | ({"same_as": phone.player.pk} if is_the_same else {}))
    assert (phone.is_signed_in, who_has(phone)) == (True, [] if is_the_same else ["Otter"])
    assert Game.objects.get(pk=won.pk).player.user == (ann if is_the_same else None)


def test_an_accounts_link_asks_whose_the_games_are_and_keeps_the_answer(guest, ann):
    win(guest.token, 2)
    link = from_the_terminal("ann")
    asked, refused = guest.get(link), guest.post(link, dict.fromkeys(NEW_PASSWORD, "short"))
    assert "Was it ann who played here?" in words(asked)
    boxes = [re.search('<input[^>]*"same_as"[^>]*>', page.text)[0] for page in (asked, refused)]
    assert ["checked" in box for box in boxes] == [True, False]


def test_the_terminal_finds_a_guest_by_name_and_asks_which_of_two(phone, settings):
    assert Guest().post(from_the_terminal("otter")).status_code == 302
    with pytest.raises(CommandError, match="Nobody is called Fox"):
        from_the_terminal("Fox")
    settings.SITE_URL = "http://games.example.com"
    second = named("otter").player
    with pytest.raises(CommandError, match=r"Otter \(1\), otter \(2\)"):
        from_the_terminal("Otter")
    assert links.find(from_the_terminal("Otter", "(2)").split("/")[2]).player == second


def test_the_sheet_opens_once_and_has_a_link_for_each_named_guest(phone, guest, ann, monkeypatch):
    named("<b>Fox</b>"), win(ann, 1), Guest().deal()
    link = from_the_terminal()
    assert "Otter" not in guest.get(link).text
    sheet = guest.post(link).text
    assert ("&lt;b&gt;Fox" in sheet, "<b>Fox" in sheet) == (True, False)
    devices = [Guest(), Guest()]
    for device, own in zip(devices, re.findall(PATH, sheet), strict=True):
        device.post(own)
    assert [device.playing for device in devices] == ["<b>Fox</b>", "Otter"]
    assert Guest().post(link).status_code == 410
    PlayerLink.objects.update(used_at=timezone.now() - links.SECOND_PRESS)
    assert guest.post(link).status_code == 410
    monkeypatch.setattr(links, "MOST_ON_A_SHEET", 1)
    assert "1 player who was here longer ago" in words(guest.post(from_the_terminal()))
