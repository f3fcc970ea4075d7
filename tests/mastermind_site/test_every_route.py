"""Walks the URL configuration, so that a new route is held to these rules without being listed."""

import re
from contextlib import contextmanager
from itertools import product

import pytest
from django.db import transaction
from django.utils import timezone

from tests.support import rooms
from tests.support.games import Guest, deal, everything_stored, play_rows, win
from tests.support.others import send_challenge, set_clock, take_up
from tests.support.puzzles import Tab
from tests.support.routes import ROUTES

ADMIN = [route for route in ROUTES if route.startswith("/admin/")]
SITE = [route for route in ROUTES if route not in ADMIN]
OF_A_GAME = [route for route in SITE if "<uuid:game_id>" in route]
OF_A_PLAYER = [route for route in SITE if route.startswith("/players/<int:number>")]
OF_A_ROOM = [route for route in SITE if re.match("/rooms/.*<", route)]
OF_AN_ATTEMPT = [route for route in SITE if "<uuid:attempt_id>" in route]
OF_A_SENDER = [route for route in SITE if re.search("<str:token>/.", route)]
# What would make each write do its work, if it were let through.
FIELDS = {
    **{"row": 2, "pegs": "1234", "pinned": "....", "type": "mini", "level": "easy"},
    **{"marks": "letters", "hints_side": "left", "dragging": "moves", "theme": "dark"},
    **{"spot": "1", "mark": "out", "tip": "drag", "name": "Eve", "sign_out": "on"},
}


def address(route, game):
    return re.sub(r"<[^>]+>", "1", re.sub(r"<uuid:\w+>", str(game.pk), route))


def statuses(browser, url, fields):
    return {browser.get(url).status_code, browser.post(url, fields).status_code}


@contextmanager
def changing_nothing(route):
    before = everything_stored()
    yield
    assert everything_stored() == before, route


def stop_the_clock(monkeypatch):
    """A room notes from time to time who is there."""
    set_clock(monkeypatch, timezone.now().isoformat())


@pytest.fixture
def games(ann):
    return [win(ann, 2), play_rows(deal(ann), "5555")]


@pytest.fixture
def owner(ann):
    browser = Guest(enforce_csrf_checks=True)
    browser.force_login(ann)
    browser.get("/help/")  # A day's first visit renews the session.
    return browser


def test_only_an_id_a_token_a_number_a_key_or_a_puzzles_rows_name_an_object():
    assert len(OF_A_GAME) >= 12
    assert all([OF_A_PLAYER, OF_A_ROOM, OF_AN_ATTEMPT, OF_A_SENDER])
    assert {part for route in SITE for part in re.findall(r"<.*?>", route)} == {
        "<uuid:game_id>",
        "<str:token>",
        "<int:number>",
        "<str:key>",
        "<uuid:token>",
        "<int:level>",
        "<str:rows>",
        "<int:rows>",
        "<int:device_id>",
        "<uuid:attempt_id>",
    }
    assert {route for route in SITE if "<" in route} == {
        *OF_A_GAME,
        *OF_A_PLAYER,
        *OF_A_SENDER,
        *OF_A_ROOM,
        *OF_AN_ATTEMPT,
        "/puzzles/<int:level>/<str:rows>/",
        "/challenges/<str:token>/",
        "/link/<str:key>/",
    }


@pytest.mark.parametrize("stranger", ["newcomer", "guest", "user"])
def test_another_players_game_is_a_404(guest, games, stranger):
    if stranger != "newcomer":
        guest.deal()
    if stranger == "user":
        guest.sign_up("bob")
    for route, game in product(OF_A_GAME, games):
        with changing_nothing(route):
            assert statuses(guest, address(route, game), FIELDS) - {405} == {404}, route


@pytest.mark.parametrize("stranger", ["newcomer", "friend", "user"])
def test_a_move_in_another_players_puzzle_is_a_404(guest, stranger):
    theirs = Tab(Guest())
    theirs.place("1...")
    if stranger != "newcomer":
        Tab(guest).place("2...")
    if stranger == "user":
        guest.sign_up("bob")
    for route in OF_AN_ATTEMPT:
        url = theirs.moves + route.rpartition(">/")[2]
        with changing_nothing(route):
            assert guest.get(url).status_code == 405, route
            assert guest.post(url, FIELDS).status_code == 404, route


@pytest.mark.parametrize("stranger", ["newcomer", "friend", "user"])
def test_another_devices_player_or_challenge_is_a_404(guest, stranger):
    sender = Guest()
    link = send_challenge(sender)
    friend = take_up(link, friend=guest if stranger == "friend" else None)
    if stranger == "user":
        guest.sign_up("bob")
    fields = {**FIELDS, "friend": friend.game.pk, "is_withdrawn": "on"}
    for route in (*OF_A_PLAYER, *OF_A_SENDER):
        url = route.replace("<int:number>", str(sender.game.player_id))
        url = url.replace("<int:device_id>", str(sender.game.player.devices.get().pk))
        url = url.replace("/challenges/<str:token>/", link)
        with changing_nothing(route):
            assert statuses(guest, url, fields) - {405} == {404}, route


def test_someone_with_no_seat_changes_nothing_in_a_room(guest, monkeypatch):
    host, other = rooms.open_room(None, None)
    rooms.start(host)
    room = rooms.room_of(host)
    guest.deal()
    stop_the_clock(monkeypatch)
    fields = {**FIELDS, "step": room.step, "seat": other.pk}
    for route in sorted({*OF_A_ROOM} - {"/rooms/<str:key>/"}):
        url = rooms.address(route, other)
        with changing_nothing(route):
            answers = [guest.get(url, {"page": "room"}), guest.post(url, fields)]
        if not re.search("/screen/|/awards/", route):
            led_to = {answer.get("Location") or answer.get("Mastermind-Go") for answer in answers}
            assert led_to - {None} == {room.get_absolute_url()}, route


def test_a_get_by_a_rooms_host_writes_nothing(owner, ann, monkeypatch):
    host, other = rooms.open_room(ann, None)
    rooms.start(host)
    stop_the_clock(monkeypatch)
    fields = {**FIELDS, "step": rooms.room_of(host).step, "seat": other.pk, "page": "room"}
    for route in OF_A_ROOM:
        with changing_nothing(route):
            status = owner.get(rooms.address(route, other), fields).status_code
        assert status in (200, 204, 302, 405), route


def test_the_admin_shows_a_player_nothing(guest, games):
    guest.sign_up("bob")
    for route in ADMIN:
        response = guest.get(address(route, games[0]))
        assert response.status_code == 403 or response.url.startswith("/admin/"), route


def test_a_get_writes_nothing_and_a_move_refuses_it(owner, games):
    for route in SITE:
        with transaction.atomic():
            if route == "/leaderboards/":
                owner.get(route)  # It fills in the figures that are missing.
            with changing_nothing(route):
                status = owner.get(address(route, games[1]), FIELDS).status_code
            assert status == 405 if route.startswith("/games/") else status < 500, route
            transaction.set_rollback(True)  # or no later page would find a figure missing


def test_every_post_without_a_csrf_token_is_refused(owner, games, ann):
    ann.is_staff = ann.is_superuser = True
    ann.save()
    owner.get("/")
    before = everything_stored()
    for route in ROUTES:
        assert owner.post(address(route, games[1]), FIELDS).status_code == 403, route
    assert everything_stored() == before
