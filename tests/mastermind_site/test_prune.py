from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from games.models import Device, Game, Player, RateLimitCount
from tests.support.games import Guest, win
from tests.support.server import manage


def test_only_what_has_expired_is_pruned(ann):
    now, players = timezone.now(), {}
    for name, who, days in [("gone", None, 366), ("lately", None, 364), ("account", ann, 999)]:
        players[name] = win(who, 1).player_id
        Player.objects.filter(pk=players[name]).update(last_seen_on=now.date() - timedelta(days))
        Device.objects.filter(player=players[name]).update(
            last_seen_on=now.date() - timedelta(days)
        )
    for key, days in [("over", -1), ("running", 1)]:
        Session.objects.create(session_key=key, expire_date=now + timedelta(days))
        RateLimitCount.objects.create(key=key, ends_at=now + timedelta(days))

    call_command("prune")

    assert {game.player_id for game in Game.objects.all()} == {
        players["lately"],
        players["account"],
    }
    assert Session.objects.get().pk == RateLimitCount.objects.get().pk == "running"


def test_a_database_that_cannot_be_used_is_one_line(tmp_path):
    (line,) = manage(tmp_path, "prune").stderr.splitlines()
    assert line.startswith("Cannot use the database: no such table")


def long_ago():
    for model in (Player, Device):
        model.objects.update(last_seen_on=timezone.localdate() - timedelta(400))


def names_left():
    call_command("prune")
    return sorted(Player.objects.filter(user=None).values_list("name", flat=True))


@pytest.mark.parametrize(("address", "left"), [("", ["Otter"]), ("https://example.com", [])])
def test_at_home_no_named_player_is_pruned(guest, settings, address, left):
    guest.add_player("Otter"), Guest().deal()
    long_ago()
    settings.SITE_URL = address
    assert names_left() == left


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_a_visit_by_anyone_keeps_everyone_on_the_device(guest, ann, settings, is_signed_in):
    guest.add_player("Otter"), guest.add_player("Fox"), Guest().add_player("Elsewhere")
    if is_signed_in:
        guest.force_login(ann)
    long_ago()
    guest.get("/help/")
    settings.SITE_URL = "https://example.com"
    assert names_left() == ["Fox", "Otter"]


def test_one_players_recent_move_in_an_earlier_release_keeps_the_others(guest, settings):
    _otter, fox = guest.add_player("Otter"), guest.add_player("Fox")
    long_ago()
    fox.devices.update(last_seen_on=timezone.localdate())
    settings.SITE_URL = "https://example.com"
    assert names_left() == ["Fox", "Otter"]
