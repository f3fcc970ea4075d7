"""Every POST route is sent twice, at once and in turn, and does its job once."""

import re
from functools import cache
from itertools import count
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

from games import moves
from games.middleware.visitors import PLAYER_COOKIE
from games.models import Game, RateLimitCount, SentForm
from games.modes.challenges import moves as challenges
from games.modes.puzzles.models import Attempt
from games.modes.rooms import claims, seating
from games.modes.rooms import moves as room_moves
from games.modes.rooms.models import AWAY_AFTER, Room, TeamRound, Way
from games.rules.codemaker import Answer
from games.rules.scoring import read_pins
from mastermind_site.accounts.models import User
from tests.support import rooms
from tests.support.forms import post_forms
from tests.support.games import (
    COMPUTER,
    MINI,
    PASSWORD,
    SOLO,
    Guest,
    Lineup,
    confirm_code,
    confirm_hints,
    deal,
    hide,
    play_rows,
    player_for,
    start_match,
    win,
)
from tests.support.puzzles import address_of, moves_on
from tests.support.routes import ROUTES
from tests.support.threads import at_once
from tests.support.wire import Wire

NEW_PASSWORD = {"password1": "five pegs in a row", "password2": "five pegs in a row"}
OF_FOUR = Lineup("Ann", "Bob", 4)
SAME_MATCH = {"type": "mini", "repeats": "on", "players": 2, **OF_FOUR._asdict()}
ROW = {"row": 2, "pegs": "1356", "pinned": "....", "stamp": 5}
QUERIES = {"explain-step": "?step=1"}

numbers = count(1)


def solo(user):
    return play_rows(deal(user), "5555")


def touched(user):
    game = solo(user)
    Game.objects.filter(pk=game.pk).update(draft_pegs="1...", draft_stamp=1)
    return game


def scoring(user):
    return play_rows(hide(start_match(user, lineup=OF_FOUR)), "1356")


def looked_and_won(user):
    game = moves.open_shield(game=play_rows(hide(start_match(user)), "1234"), as_codemaker=True)
    return confirm_hints(game=game, answer=Answer(1, ()))


def computer(user):
    game = moves.start_game(player=deal(user).player, rules=MINI, kind=COMPUTER)
    return confirm_hints(game=game, answer=Answer(1, ()))


def code_shown(user):
    game = confirm_hints(game=computer(user), answer=Answer(2, read_pins("bbbw")))
    return confirm_code(game=game, pegs=(1, 2, 3, 4))


def set_aside(user):
    game = solo(user)
    Game.objects.filter(pk=game.pk).update(is_current=False)
    Game.new(player=game.player, kind=SOLO, state=SOLO.start(MINI)).save()
    return game


def finished(user):
    return win(user, 2)


def challenged(user):
    sent = challenges.send(game=win(None, 1))
    return moves.give_up(game=challenges.accept(player=deal(user).player, challenge=sent, name=""))


def in_a_team(user):
    host, other = rooms.open_room(user, None, way=Way.TEAM)
    rooms.start(host)
    return other


# For each move: the game that it is made in, and its fields.
MOVES = {
    "place": (solo, ROW),
    "confirm": (solo, ROW),
    "confirm-code": (start_match, {**ROW, "row": 0}),
    "ready": (lambda user: confirm_code(game=start_match(user), pegs=(1, 2, 3, 4)), {}),
    "place-pins": (scoring, {"row": 1, "pins": "b", "stamp": 5}),
    "confirm-hints": (computer, {"row": 2, "pins": "b"}),
    "concede": (looked_and_won, {"number": 1}),
    "start-over": (scoring, {}),
    "take-back": (computer, {"row": 1}),
    "change-code": (code_shown, {}),
    "codes-left": (solo, {}),
    "check-row": (touched, {}),
    "suggest": (solo, {}),
    "explain-step": (solo, {}),
    "open-shield": (solo, {}),
    "close-shield": (lambda user: moves.open_shield(game=solo(user)), {}),
    "give-up": (solo, {}),
    "next": (finished, {}),
    "resume": (set_aside, {}),
    "delete-record": (lambda user: finished(user) and deal(user), {}),
    "review": (finished, {}),
    "send": (finished, {}),
    "send-back": (challenged, {}),
    "note": (solo, {"spot": "1:2", "mark": "wrong", "stamp": 5}),
    "tip": (solo, {"tip": "drag"}),
    "propose": (lambda user: rooms.game_of(in_a_team(user).room.host), {**ROW, "row": 1}),
}
# For each form: the page that it is on, if not its own, and what is typed into it.
FORMS = {
    "/new/": (f"/new/?{urlencode(SAME_MATCH)}&abandon={{game}}", {"abandon": "{game}"}),
    "/settings/": (None, {"theme": "dark"}),
    "/daily/": (None, {"type": "mini"}),
    "/challenges/": (None, {}),
    "/challenges/<str:token>/": ("{challenge}", {"name": "Zoë"}),
    "/challenges/<str:token>/name/": ("{own}", {"name": "Zoë"}),
    "/challenges/<str:token>/link/": ("{own}", {"is_withdrawn": "on"}),
    "/challenges/<str:token>/remove/": ("{own}?remove={friend}", {"friend": "{friend}"}),
    "/board/<uuid:game_id>/name/": ("/board/{tried}/name/", {"name": "Zoë"}),
    "/rooms/": ("/together/", {}),
    "/lessons/": ("/learn/", {"number": "2"}),
    "/players/add/": (None, {"name": "{name} f"}),
    "/players/<int:number>/": ("/players/{otter}/", {"name": "{name} f"}),
    "/players/<int:number>/switch/": ("/players/{otter}/switch/", {"sign_out": "on"}),
    "/players/<int:number>/remove/": ("/players/{otter}/remove/", {"name": "{name} o"}),
    "/players/face/": (None, {"face": "3"}),
    "/accounts/signup/": (None, {"username": "{name} too", **NEW_PASSWORD}),
    "/accounts/login/": (None, {"login": "{name}", "password": PASSWORD}),
    "/accounts/logout/": ("/accounts/", {}),
    "/accounts/leaderboards/": ("/accounts/", {"on_leaderboards": ""}),
    "/accounts/email/": (None, {"email": "ann@example.com", "password": PASSWORD}),
    "/accounts/password/change/": (None, {"oldpassword": PASSWORD, **NEW_PASSWORD}),
    "/accounts/password/set/": (None, NEW_PASSWORD),
    "/accounts/delete/": (None, {"password": PASSWORD}),
}


def as_host(user, then=lambda host, other: None, **choices):
    host, other, _third = rooms.open_room(user, None, None, **choices)
    then(host, other)
    return other


def placing(user):
    return as_host(user, lambda host, _: rooms.lead(room_moves.start_round, host), way=Way.TURNS)


def placing_while_away(user):
    other = placing(user)
    other.room.rounds.update(codemaker=other)
    other.room.seats.filter(pk=other.pk).update(seen_at=other.seen_at - AWAY_AFTER)
    return other


def after_a_round(user):
    host, other = rooms.open_room(user, None)
    rooms.start(host)
    rooms.play(host, "1234"), rooms.play(other, "1234")
    return other


def one_removed(user):
    return as_host(user, lambda host, other: seating.remove(seat=host, other=other.pk))


def absent(host=None, *, claimer=None):
    _host, other = rooms.open_room(host, None)
    seating.leave(seat=other)
    if claimer:
        claims.ask(room=other.room, player=claimer, seat_id=other.pk)
    return other


# For each form of a room: what makes the room and gives another's seat in it, and what is typed.
ROOM_FORMS = {
    "": (lambda user: rooms.open_room(None)[0], {"name": "Zoë"}),
    "settings/": (as_host, {**rooms.SETTINGS, "way": "class", "is_locked": "on"}),
    "seats/<int:number>/": (as_host, {"name": "Zoë"}),
    "start/": (as_host, {}),
    "end/": (lambda user: as_host(user, lambda host, _: rooms.start(host)), {}),
    "pass/": (placing_while_away, {}),
    "draw/": (placing, {}),
    "emoji/": (after_a_round, {"emoji": "👏"}),
    "pass-choice/": (in_a_team, {"turn": 2}),
    "show/": (after_a_round, {"row": 1}),
    "computer/": (as_host, {}),
    "remove/": (as_host, {}),
    "let-back/": (one_removed, {}),
    "make-host/": (as_host, {}),
    "leave/": (as_host, {}),
    "claim/": (lambda user: absent(), {}),
    "unclaim/": (lambda user: absent(claimer=player_for(user)), {}),
    "claims/": (lambda user: absent(user, claimer=player_for(None)), {}),
    "open/": (lambda user: as_host(user, lambda host, _: room_moves.close_room(host.room_id)), {}),
    "delete/": (as_host, {}),
}
# For each move in a puzzle: its fields.
PUZZLE_MOVES = {
    "place": {**ROW, "row": 0},
    "note": {"spot": "1@2", "mark": "out", "stamp": 5},
    "check": {**ROW, "row": 0},
    "explain-step": {},
    "give-up": {},
    "again": {},
}
PRACTICE = {
    "/practice/": "/analysis/",
    "/practice/from/<uuid:game_id>/": "/history/<uuid:game_id>/",
    "/practice/blunders/": "/learn/",
}
FOR_GUESTS = ("/accounts/signup/", "/accounts/login/")
SIGNS_OUT = ("/accounts/logout/", "/accounts/delete/", "/players/<int:number>/switch/")


@cache
def real_hash():
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())


def new_browser(server, *, password=None, signed_in=True):
    user = User.objects.create(username=f"ann {next(numbers)}", password=password or real_hash())
    wire = Wire(server)
    if signed_in:
        client = Guest()
        client.force_login(user)
        wire.cookies[settings.SESSION_COOKIE_NAME] = client.session.session_key
    wire.get("/accounts/signup/"), wire.get("/")
    return user, wire


def sizes():
    """The rows in each table, less those that only count requests, or are shared by players."""
    others = ("games.Daily", "sessions.Session", RateLimitCount._meta.label, SentForm._meta.label)
    models = (model for model in apps.get_models() if model._meta.label not in others)
    tables = {model._meta.label: model._meta.db_table for model in models}
    counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in tables.values())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {counts}")
        return dict(zip(tables, cursor.fetchone(), strict=True))


def effect(server, wire, user, copies, send):
    """What is stored after so many copies at once and, if more than one, another in turn."""
    before, tabs = sizes(), [Wire(server) for _ in range(copies + (copies > 1))]
    for tab in tabs:
        tab.cookies = dict(wire.cookies)
    answers = [*at_once(lambda number: send(tabs[number]), copies), *map(send, tabs[copies:])]
    columns = (
        "kind_name",
        "in_match__number",
        "phase",
        "outcome",
        "rows_used",
        "helped",
        "draft_pegs",
        "is_current",
    )
    own = Game.objects.filter(player__user=user.pk)
    games = sorted(map(repr, own.values_list(*columns, "notes", "player__tips_seen")))
    grown = {table: rows - before[table] for table, rows in sizes().items()}
    # A browser keeps only one of the answers, and it may be any.
    endings = {
        (a.status, a.headers["Location"], tab.get("/accounts/").status)
        for a, tab in zip(answers, tabs, strict=True)
    }
    assert len(endings) == 1
    status, _location, account_page = endings.pop()
    return status, account_page, games, grown


def test_no_post_route_is_left_out(guest, ann):
    guest.force_login(ann)
    game = finished(ann)
    tried = {*FORMS, *(f"/games/<uuid:game_id>/{move}/" for move in MOVES)}
    tried |= {f"/rooms/<str:key>/{form}" for form in ROOM_FORMS}
    tried |= {f"/puzzles/<int:level>/<str:rows>/<uuid:attempt_id>/{move}/" for move in PUZZLE_MOVES}
    tried |= {*PRACTICE, "/you/progress/", "/analysis/paste/"}  # A paste stores nothing.
    # These are in tests/mastermind_site/players/test_links.py and test_devices.py.
    tried |= {
        "/players/link/",
        "/link/<str:key>/",
        "/players/<int:number>/devices/<int:device_id>/",
    }
    others = [route for route in ROUTES if route not in tried and not route.startswith("/admin/")]
    statuses = {
        route: guest.post(
            re.sub("<.+?>", str(game.pk), re.sub("<int:.+?>", "1", route))
        ).status_code
        for route in others
    }
    assert set(statuses.values()) == {405}


@pytest.mark.parametrize("move", MOVES)
def test_a_move_sent_twice_is_made_once(server, move):
    def outcome(copies):
        user, wire = new_browser(server)
        game, fields = MOVES[move][0](user), MOVES[move][1]
        address = f"/games/{game.pk}/{move}/{QUERIES.get(move, '')}"
        return effect(server, wire, user, copies, lambda tab: tab.post(address, **fields))

    once = outcome(1)
    assert once[0] in (200, 204, 302)
    assert outcome(2) == once


@pytest.mark.parametrize("move", PUZZLE_MOVES)
def test_a_first_move_in_a_puzzle_sent_twice_is_made_once(server, move):
    def outcome(copies):
        user, wire = new_browser(server)
        address = f"{moves_on(wire.get(address_of()))}{move}/{QUERIES.get(move, '')}"
        done = effect(
            server, wire, user, copies, lambda tab: tab.post(address, **PUZZLE_MOVES[move])
        )
        columns = ("pegs", "stamp", "notes", "explained", "had_a_wrong_check", "is_solved")
        return *done, Attempt.objects.values_list(*columns).get(player__user=user)

    once = outcome(1)
    assert once[0] == 200
    assert outcome(2) == once


@pytest.mark.parametrize("route", PRACTICE)
def test_practice_asked_for_twice_is_made_once(server, route):
    def outcome(copies):
        user, wire = new_browser(server)
        game = finished(user)
        if "from" in route:
            wire.post(f"/games/{game.pk}/review/")
        action, page = (a.replace("<uuid:game_id>", str(game.pk)) for a in (route, PRACTICE[route]))
        form = next(one for one in post_forms(wire.get(page).text, page) if one.action == action)
        fields = {**form.fields, "row": 1}
        return effect(
            server, wire, user, copies, lambda tab: tab.post(action, htmx=False, **fields)
        )

    once = outcome(1)
    assert (once[0], any(once[-1].values())) == (302, True)
    assert outcome(2) == once


def test_progress_asked_for_twice_is_stored_once(server):
    user, wire = new_browser(server)
    finished(user)
    status, *_, grown = effect(
        server, wire, user, 2, lambda tab: tab.post("/you/progress/", rules=MINI.key)
    )
    assert (status, grown["records.RowsWithoutLuck"]) == (200, 1)


@pytest.mark.parametrize("route", FORMS)
def test_a_form_sent_twice_does_its_job_once(server, route):
    def outcome(copies):
        password = "!unusable" if route == "/accounts/password/set/" else None
        user, wire = new_browser(server, password=password, signed_in=route not in FOR_GUESTS)
        link = challenges.send(game=win(None, 1)).get_absolute_url()
        page, typed = FORMS[route]
        known = {"name": user.username, "challenge": link}
        if "{own}" in str(page):
            own = challenges.send(game=finished(user))
            challenges.change(challenge=own, sender_name="")
            link = known["own"] = own.get_absolute_url()
            known["friend"] = challenges.accept(player=player_for(None), challenge=own, name="").pk
        if "{otter}" in str(page):
            (
                wire.get("/players/add/"),
                wire.post("/players/add/", htmx=False, name=user.username + " o"),
            )
            known["otter"] = wire.cookies[PLAYER_COOKIE]
        if "{tried}" in str(page):
            known["tried"] = challenged(user).pk
        known["game"] = scoring(user).pk
        page = (page or route).format(**known)
        action = route.replace("/challenges/<str:token>/", link)
        action = action.replace("<int:number>", known.get("otter", ""))
        action = action.replace("<uuid:game_id>", str(known.get("tried")))
        forms = post_forms(wire.get(page).text, page.partition("?")[0])
        forms = [form for form in forms if form.action == action]
        fields = forms[-1].fields | {name: text.format(**known) for name, text in typed.items()}
        return effect(
            server, wire, user, copies, lambda tab: tab.post(action, htmx=False, **fields)
        )

    once = outcome(1)
    assert once[:2] == (302, 302 if route in SIGNS_OUT else 200)
    assert outcome(2) == once


@pytest.mark.parametrize("form", ROOM_FORMS)
def test_a_rooms_form_sent_twice_does_its_job_once(server, form):
    def state_of(other):
        room = Room.objects.filter(pk=other.room_id).first()
        if room is None:
            return None
        seats = room.seats.order_by("pk").values_list("name", "status", "turns_left")
        return (
            room.step,
            room.way,
            room.is_locked,
            room.is_open,
            room.host.name,
            list(seats),
            room.claims.count(),
            room.shown_row,
            len(room.latest_emoji),
            list(TeamRound.objects.filter(round=room.round).values_list("turn")),
        )

    def outcome(copies):
        user, wire = new_browser(server)
        make, typed = ROOM_FORMS[form]
        other = make(user)
        before = state_of(other)
        any_form = post_forms(wire.get("/together/").text, "/together/")[-1]
        fields = any_form.fields | {"step": before[0], "seat": other.pk, **typed}
        fields["grant"] = getattr(other.claims.first(), "pk", "")
        fields["entry"] = getattr(other.entries.first(), "pk", "")
        action = rooms.address(f"/rooms/<str:key>/{form}", other)
        done = effect(
            server, wire, user, copies, lambda tab: tab.post(action, htmx=False, **fields)
        )
        assert state_of(other) != before
        return *done, state_of(other)

    once = outcome(1)
    assert once[:2] == (302, 200)
    assert outcome(2) == once
