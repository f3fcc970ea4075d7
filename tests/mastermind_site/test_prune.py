from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from games.models import Game, Player, Tally
from tests.support.games import win
from tests.support.server import manage


def test_only_what_has_expired_is_pruned(ann):
    now, players = timezone.now(), {}
    for name, who, days in [("gone", None, 366), ("lately", None, 364), ("account", ann, 999)]:
        players[name] = win(who, 1).player_id
        Player.objects.filter(pk=players[name]).update(last_move_on=now.date() - timedelta(days))
    for key, days in [("over", -1), ("running", 1)]:
        Session.objects.create(session_key=key, expire_date=now + timedelta(days))
        Tally.objects.create(key=key, ends_at=now + timedelta(days))

    call_command("prune")

    assert {game.player_id for game in Game.objects.all()} == {
        players["lately"],
        players["account"],
    }
    assert Session.objects.get().pk == Tally.objects.get().pk == "running"


def test_a_database_that_cannot_be_used_is_one_line(tmp_path):
    (line,) = manage(tmp_path, "prune").stderr.splitlines()
    assert line.startswith("Cannot use the database: no such table")
