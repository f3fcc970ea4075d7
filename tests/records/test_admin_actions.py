"""Deleting, striking and rebuilding: their questions, their log, and selections of any size."""

import re
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry

from games.models import Game, Player
from records.models import LeaderboardEntry, Record
from tests.support.games import win

RECORDS, USERS = "/admin/records/record/", "/admin/accounts/user/"


def choose(client, url, action, rows=(), *, all_that_match=False):
    ticked = [row.pk for row in rows or client.get(url).context["cl"].result_list]
    fields = {"action": action, "index": 0, "select_across": int(all_that_match)}
    return client.post(url, {**fields, "_selected_action": ticked})


def agree(client, question):
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(.+?)" value="(.*?)"', question.text):
        fields.setdefault(name, []).append(unescape(value))
    return client.post(question.wsgi_request.get_full_path(), fields, follow=True)


@pytest.fixture
def many_records(db):
    """201 players with six records on custom boards and a place each, and one other record."""
    other = win(None, 1)
    players = Player.objects.bulk_create(Player(token_hash=str(n)) for n in range(201))
    games = Game.objects.bulk_create(
        Game(player=one, rules_key=f"3x4x{rows}", ranked=True, is_current=False)
        for one in players
        for rows in range(4, 10)
    )
    figures = {"players": 1, "rows": 2, "set_at": other.ended_at}
    Record.objects.bulk_create(
        Record(player=game.player, game=game, rules_key=game.rules_key, **figures) for game in games
    )
    LeaderboardEntry.objects.bulk_create(
        LeaderboardEntry(player=one, rules_key="3x4x4", average=2, games=1) for one in players
    )
    return other


def test_all_that_match_are_deleted_after_a_short_question(admin_client, many_records):
    question = choose(
        admin_client, f"{RECORDS}?type=custom", "delete_selected", all_that_match=True
    )
    assert "Delete 1206 records?" in question.text
    assert "and 1106 more" in question.text
    assert len(question.content) < 40_000
    assert Record.objects.count() == 1207
    assert "Deleted: 1206 records." in agree(admin_client, question).text
    assert Record.objects.get().game == many_records
    assert LogEntry.objects.count() == 1206


def test_all_that_match_are_struck(admin_client, many_records):
    question = choose(admin_client, f"{RECORDS}?type=custom", "strike", all_that_match=True)
    assert len(question.content) < 40_000
    assert "Struck the results of 201 players." in agree(admin_client, question).text
    assert (LeaderboardEntry.objects.count(), LogEntry.objects.count()) == (0, 201)


def test_a_row_that_comes_after_the_question_is_left_alone(admin_client):
    win(None, 1)
    question = choose(admin_client, RECORDS, "delete_selected", all_that_match=True)
    later = win(None, 2)
    agree(admin_client, question)
    assert Record.objects.get().game == later


@pytest.mark.parametrize(
    "url", [RECORDS, "/admin/records/leaderboardentry/", "/admin/games/player/"]
)
def test_strike_asks_names_the_players_and_is_logged(admin_client, django_user_model, url):
    cheat = win(django_user_model.objects.create_user("<b>Cheat"), 1).player
    question = choose(admin_client, url, "strike")
    assert "Strike 1 player from the leaderboards?" in question.text
    assert "&lt;b&gt;Cheat" in question.text
    assert (LeaderboardEntry.objects.count(), LogEntry.objects.count()) == (1, 0)
    agree(admin_client, question)
    assert not LeaderboardEntry.objects.exists()
    history = admin_client.get(f"/admin/games/player/{cheat.pk}/history/")
    assert "Struck from the leaderboards." in history.text


def test_a_rebuild_is_logged(admin_client):
    player = win(None, 1).player
    choose(admin_client, RECORDS, "rebuild")
    assert "Records rebuilt." in admin_client.get(f"/admin/games/player/{player.pk}/history/").text


@pytest.mark.parametrize("way", ["from the list", "from the user's page"])
def test_a_deleted_user_is_logged_without_the_name(admin_client, django_user_model, way):
    margit = django_user_model.objects.create_user("margit")
    win(margit, 2)
    choose(admin_client, RECORDS, "rebuild")
    if way == "from the list":
        question = choose(admin_client, USERS, "delete_selected", [margit])
    else:
        question = admin_client.get(f"{USERS}{margit.pk}/delete/")
    assert "margit" in question.text
    agree(admin_client, question)
    assert (Game.objects.count(), django_user_model.objects.get().username) == (0, "admin")
    assert [(entry.object_repr, entry.is_deletion()) for entry in LogEntry.objects.all()] == [
        (f"#{margit.pk}", True)
    ]
    assert admin_client.get("/admin/").status_code == 200


def test_an_admin_can_be_among_the_deleted(admin_client, ann, django_user_model):
    page = agree(admin_client, choose(admin_client, USERS, "delete_selected"))
    assert "There is no admin yet" in page.text
    assert (django_user_model.objects.count(), LogEntry.objects.count()) == (0, 0)
