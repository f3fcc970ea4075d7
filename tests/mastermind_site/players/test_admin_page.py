"""A player's page in the admin, and what can be done from it."""

import json
import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db.models import F

from games.models import Guess, Player
from records.models import LeaderboardEntry, Record
from tests.support.forms import post_forms
from tests.support.games import Guest, everything_stored, win, words
from tests.support.links import PATH, named, second_device, who_has

ACTS = ["link", "rename", "merge", "delete", "take-off"]


@pytest.fixture
def phone(db):
    device = named("<b>Otter")
    device.game = win(device.player, 3)
    return device


def at(player, act="change"):
    return f"/admin/games/player/{player.pk}/{act}/"


def press(client, player, act, **fields):
    (form,) = (
        one for one in post_forms(client.get(at(player)).text, "") if one.action == at(player, act)
    )
    return client.post(form.action, form.fields | fields, follow=True)


def test_it_shows_devices_ranking_records_games_and_the_time_over_a_row(admin_client, phone):
    Guess.objects.filter(row__gte=2).update(made_at=F("made_at") + timedelta(seconds=7))
    Guess.objects.filter(row=3).update(made_at=F("made_at") + timedelta(seconds=41))
    page = admin_client.get(at(phone.player))
    for fact in (
        "A browser Last seen",
        "3.00 rows without luck in 1 game",
        "mini 4: 3",
        "Solved: 3 7 · 41",
        "usually 24",
    ):
        assert fact in words(page)
    assert "<b>Otter" not in page.text


def test_a_record_keeper_can_look_and_strike_and_nothing_more(client, ann, phone):
    ann.is_staff = True
    ann.save()
    ann.groups.add(Group.objects.get(name="Record keepers"))
    client.force_login(ann)
    page, before = client.get(at(phone.player)).text, everything_stored()
    assert ("Strike from" in page, "player link" in page) == (True, False)
    addresses = ["/admin/games/player/sheet/", *(at(phone.player, act) for act in ACTS)]
    assert {client.post(address, {"name": "x"}).status_code for address in addresses} == {403}
    assert everything_stored() == before


def test_a_link_and_the_sheet_bring_a_player_back_and_the_log_holds_neither(admin_client, phone):
    pages = [
        press(admin_client, phone.player, "link"),
        admin_client.post("/admin/games/player/sheet/"),
    ]
    for page in pages:
        link, device = re.search(PATH, page.text)[0], Guest()
        assert link.split("/")[2] not in str(everything_stored())
        device.post(link)
        assert device.playing == "<b>Otter"


def test_a_lost_phone_is_taken_off(admin_client, phone, settings):
    settings.SITE_URL = "http://games.example.com"
    press(admin_client, phone.player, "take-off", device=phone.player.devices.get().pk)
    assert (phone.playing, Record.objects.count()) == ("Guest", 1)


def test_renaming_keeps_names_apart(admin_client, phone):
    named("Fox")
    assert "under that name already" in words(
        admin_client.post(at(phone.player, "rename"), {"name": "fox"})
    )
    admin_client.post(at(phone.player, "rename"), {"name": " Wren "})
    assert phone.playing == "Wren"


def test_a_player_who_was_renamed_after_a_strike_can_be_struck_again(admin_client, phone):
    phone.deal()
    fields = {"action": "strike", "_selected_action": phone.player.pk, "post": "yes"}
    admin_client.post("/admin/games/player/", fields)
    admin_client.post(at(phone.player, "rename"), {"name": "Fox"})
    assert phone.player.current_game().ranked  # It has not been begun.
    assert admin_client.post("/admin/games/player/", fields).status_code == 302
    assert not phone.player.games.filter(ranked=True).exists()


def test_a_strike_has_a_reason_that_the_player_sees_and_can_be_undone(admin_client, phone):
    def strike(reason):
        fields = {"action": "strike", "_selected_action": phone.player.pk, "post": "yes"}
        return admin_client.post("/admin/games/player/", {**fields, "reason": reason})

    def times():
        return re.findall('name="struck_at" value="(.+?)"', admin_client.get(at(phone.player)).text)

    assert "at most 200 characters" in words(strike("x" * 201))
    strike("Too <i>quick")
    assert "The reason given: <bdi>Too &lt;i&gt;quick" in phone.get("/leaderboards/").text
    win(phone.player, 1), strike("Again")
    data = json.loads(phone.get(f"/players/{phone.player.pk}/data/").getvalue())
    assert [one["reason"] for one in data["strikes"]] == ["Again", "Too <i>quick"]
    later, first = times()
    for _press in range(2):
        admin_client.post(at(phone.player, "undo-strike"), {"struck_at": first})
    assert (LeaderboardEntry.objects.get().average, times()) == (3, [later])


def merge(client, player, other):
    question = client.post(at(player, "merge"), {"other": other})
    form = post_forms(question.text, at(player, "merge"))[-1]
    return question, lambda: client.post(*form)


def test_two_guests_become_one_on_all_their_devices_after_a_question(admin_client, phone, settings):
    settings.SITE_URL = "http://games.example.com"
    twin = named("<b>otter")
    settings.SITE_URL = ""
    win(twin.player, 2)
    tablet = second_device(phone)
    question, agree = merge(admin_client, twin.player, "<b>Otter")
    assert ("1 finished game" in words(question), Player.objects.count()) == (True, 2)
    assert [agree().url for _press in range(2)] == [at(twin.player)] * 2
    assert {device.playing for device in (phone, tablet, twin)} == {"<b>otter"}
    assert (Record.objects.get().rows, LeaderboardEntry.objects.get().games) == (2, 2)


def test_an_account_is_kept_and_no_device_is_signed_in_to_it(admin_client, phone, ann):
    merge(admin_client, phone.player, "ANN")[1]()
    assert (Record.objects.get().player.user, who_has(phone), phone.is_signed_in) == (
        ann,
        [],
        False,
    )


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ("Nobody", "Nobody is called"),
        ("ann", "That is this player"),
        ("admin", "Two accounts"),
        ("Guest 99999", "Nobody is called"),
    ],
)
def test_a_merge_that_cannot_be_says_why(admin_client, ann, other, reason):
    assert reason in words(admin_client.post(at(win(ann, 1).player, "merge"), {"other": other}))


def test_deleting_asks_for_the_name_and_leaves_no_trace_of_it(admin_client, phone):
    press(admin_client, phone.player, "link")
    fox = named("Fox")
    merge(admin_client, fox.player, "<b>Otter")[1]()
    assert admin_client.post(at(fox.player, "delete"), {"name": "Otter"}).status_code == 400
    admin_client.post(at(fox.player, "delete"), {"name": "fox"})
    assert not re.search("(?i)otter|fox", str(everything_stored()))
    assert LogEntry.objects.get().object_repr == f"#{fox.player.pk}"


@pytest.mark.parametrize("act", [*ACTS, "undo-strike"])
def test_a_player_who_is_not_there_is_a_404(admin_client, act):
    for number in (12, 10**30):
        answer = admin_client.post(
            f"/admin/games/player/{number}/{act}/", {"struck_at": "2020-01-01"}
        )
        assert answer.status_code == 404
