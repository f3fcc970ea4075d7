import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.middleware import visits
from games.middleware.visitors import COOKIE, PLAYER_COOKIE
from games.models import Game, Player
from tests.support.games import everything_stored

pytestmark = pytest.mark.django_db

A_PEG = {"row": 1, "pegs": "1...", "pinned": "...."}


def game_id(client):
    return re.search(r'data-game="(.+?)"', client.get("/").text)[1]


@pytest.mark.parametrize(
    "url",
    [
        "/",
        "/play/",
        "/together/",
        "/learn/",
        "/you/",
        "/players/add/",
        "/new/",
        "/settings/",
        "/help/",
        "/join/",
        "/records/",
        "/history/",
        "/leaderboards/",
        "/accounts/login/",
        "/healthz",
        "/nowhere/",
    ],
)
def test_fetching_a_page_writes_nothing(client, guest, url):
    guest.deal()
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
        guest.get(url)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_every_tab_of_a_newcomer_is_on_the_same_game(client):
    assert game_id(client) == game_id(client) != game_id(Client())


def test_the_first_move_stores_the_player_and_the_game_once(client):
    shown = game_id(client)
    for _ in range(2):
        client.post(f"/games/{shown}/place/", A_PEG)
    assert (Player.objects.count(), str(Game.objects.get().pk)) == (1, shown)


def test_a_first_move_that_is_refused_stores_nothing(client):
    client.post(f"/games/{game_id(client)}/confirm/", A_PEG)
    assert not Player.objects.exists()


def test_the_token_is_stored_only_as_a_hash(guest):
    guest.deal()
    assert guest.token not in repr(everything_stored())


def test_each_move_remembers_the_guest_for_another_year(guest):
    guest.deal()
    cookie = guest.place("1...").cookies[COOKIE]
    assert (cookie.value, cookie["max-age"], cookie["httponly"]) == (guest.token, 365 * 86400, True)
    assert not cookie["secure"]


def test_a_new_secret_key_strands_nobody(guest, settings):
    game = guest.deal()
    settings.SECRET_KEY = "another key"
    assert game_id(guest) == str(game.pk)


@pytest.mark.parametrize("cookie", ["", "short", "x" * 4000, "é" * 43])
def test_a_cookie_that_is_no_token_is_replaced(client, cookie):
    client.cookies[COOKIE] = cookie
    assert len(client.get("/").cookies[COOKIE].value) == 43


def test_a_form_posted_from_elsewhere_does_not_replace_the_token():
    response = Client(enforce_csrf_checks=True).post("/new/")
    assert (response.status_code, COOKIE in response.cookies) == (403, False)


def test_the_first_visit_of_a_day_renews_a_guests_cookies(guest):
    guest.add_player("Otter")
    fox = guest.add_player("Fox")
    guest.switch_to(fox)
    Player.objects.update(last_seen_on=timezone.localdate() - timedelta(days=1))
    cookies = guest.get("/help/").cookies
    assert (cookies[COOKIE].value, cookies[PLAYER_COOKIE].value) == (guest.token, str(fox.pk))
    assert cookies[COOKIE]["max-age"] == cookies[PLAYER_COOKIE]["max-age"] == 365 * 86400
    assert COOKIE not in guest.get("/help/").cookies


def test_the_first_visit_of_a_day_renews_an_accounts_session(guest, ann, settings):
    guest.sign_in()
    session = guest.session
    session[visits.RENEWED_ON] = "2020-01-01"
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    assert guest.get("/help/").cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 365 * 86400
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
    assert settings.SESSION_COOKIE_NAME not in guest.get("/help/").cookies
