"""Missing, repeated, huge, negative and non-ASCII values, sent to every route."""

import os
import re
from contextlib import contextmanager
from itertools import product
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from django.conf import settings as site_settings
from django.db import transaction
from django.test.client import ClientHandler
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import moves
from games.middleware.localising import ZONE_COOKIE
from games.middleware.visitors import PLAYER_COOKIE
from games.models import Game, Guess, Hint
from games.modes.challenges import moves as challenges
from games.modes.challenges.models import Challenge
from games.modes.match.models import Match
from games.views.responses import CHOSEN_COOKIE
from mastermind_site.accounts.models import User
from records.models import Record
from tests.support import rooms
from tests.support.effort import IS_QUICK, sample
from tests.support.games import (
    PASSWORD,
    SOLO,
    Guest,
    deal,
    hide,
    play_rows,
    rows_of,
    start_match,
    win,
)
from tests.support.puzzles import Tab
from tests.support.routes import ROUTES

pytestmark = pytest.mark.django_db

MISSING = None
SESSION_COOKIE = site_settings.SESSION_COOKIE_NAME
NASTY = st.one_of(
    st.sampled_from(["-1", "-99999999999", "9" * 20, "9" * 5000, "1e999", "x" * 20_000, "\0"]),
    st.sampled_from(
        ["é", "\uff11\uff12\uff13x", "💥💥💥💥", "\u202e\r\n", "²", "%s{{7}}<'\"", "../..", "NaN"]
    ),
    st.integers(max_value=-1).map(str),
    st.text(
        st.characters(min_codepoint=0x80, exclude_categories=["Cs", "Nd", "Z", "Cc"]), min_size=1
    ),
)
BAD = st.one_of(NASTY, st.lists(NASTY, min_size=2, max_size=3))

ROW = {"row": 2, "pegs": "1356", "pinned": "....", "stamp": 5, "hole": 1, "colour": "2"}
PINS = {"row": 1, "pins": "bw", "stamp": 5}
RULES = {"type": "custom", "level": "easy", "pegs": 3, "colours": 3, "rows": 4}
# The routes that change a game if their input is right: that input, and the game that they are for.
TAKE_INPUT = {
    "/games/<uuid:game_id>/place/": ("solo", ROW),
    "/games/<uuid:game_id>/confirm/": ("solo", ROW),
    "/games/<uuid:game_id>/confirm-code/": ("placing", {**ROW, "row": 0, "hole": 4}),
    "/games/<uuid:game_id>/place-pins/": ("scoring", PINS),
    "/games/<uuid:game_id>/confirm-hints/": ("scoring", PINS),
    "/games/<uuid:game_id>/note/": ("solo", {"spot": "1:2", "mark": "wrong", "stamp": 5}),
    "/new/": ("placing", {**RULES, "players": 2, "length": 4}),
    "/challenges/": ("solo", RULES),
    "/lessons/": ("solo", {"number": 2}),
    "/daily/": ("solo", {"type": "mega", "zone": "Europe/Rome"}),
}
OPTIONAL = {"stamp", "hole", "colour", "pins", "level", "players", "length", "zone", "mark"}
PASSWORDS = {"password1": "five pegs in a row", "password2": "five pegs in a row"}
LOOKUPS = ("id", "set_at__gte", "started_at__lt", "players__exact", "groups__id__exact")
# The fields that the other routes read, by a pattern of the route. None changes a stored game.
READS = {
    r"^/$|^/board/": {"ask": "coach"},
    r"/history/.*": {"page": 1, "row": 1},
    r"^/(new|leaderboards)/": {**RULES, "rows": "", "players": 2, "first_name": "A", "abandon": ""},
    r"^/(new|you|statistics)/": {"rules": "4x6x10", "players": 1, "page": 1},
    r"^/you/progress/": {"rules": "4x6x10"},
    r"^/puzzles/(sheet/)?$": {"level": 1, "seed": 7},
    r"^/calendar/|^/puzzles/today/": {"day": "2023-03-20"},
    r"attempt_id>/(place|check)/": {**ROW, "row": 0},
    r"attempt_id>/note/": {"spot": "1@2", "mark": "out", "stamp": 5},
    r"/tip/": {"tip": "drag"},
    r"^/players/": {"name": "Otter", "face": "3", "on_leaderboards": "on", "as_player": 1},
    r"^/settings/": {
        **{"marks": "letters", "hints_side": "left", "dragging": "moves", "theme": "dark"},
        **{"language": "it", "chosen": "it", "sound": "on", "pin_order": "sorted"},
    },
    r"token>/": {"name": "Zoë", "progress": "1", "friends": "0", "remove": "", "friend": ""},
    r"^/rooms/$": {"key": "KXRMT", "computer": "on", "name": "Zoë"},
    r"^/rooms/news/": {"page": "board", "seen": "1-lobby-1-10:1", "game": ""},
    r"key>/(seats/.*)?$": {"name": "Zoë", "offered": "", "has_aligned_hints": "", "strength": ""},
    r"key>/settings/": {
        **RULES,
        **rooms.SETTINGS,
        "is_locked": "on",
        "made_up_names_only": "on",
        "room_name": "4B",
    },
    r"key>/(start|end|pass|draw|remove|let-back|make-host|claim)/": {"step": 0, "seat": 0},
    r"key>/claims/": {"grant": "", "turn_down": "", "grant_all": "1 2"},
    r"key>/results/": {"page": 1},
    r"^/accounts/": {
        **{"username": "bob", "login": "ann", "password": "wrong", "oldpassword": "wrong"},
        **{"email": "bob@example.com", "next": "/", **PASSWORDS},
    },
    r"^/admin/\w+/\w+/$": {
        **{"q": "ann", "p": 1, "o": 1, "_to_field": None, "_facets": None, "type": None},
        **dict.fromkeys([*LOOKUPS, "last_login__year", "username__regex"]),
    },
    r"^/admin/.*/(add|change|password)/": {
        **{"username": "bob", "name": "Helpers", "email": "", **PASSWORDS},
        **dict.fromkeys(["groups", "permissions", "date_joined_0", "_changelist_filters"]),
    },
    r"^/admin/autocomplete/": {"app_label": "games", "model_name": "game", "field_name": "player"},
}
# Where a method reads one of those fields at most, no bad value can hide another.
READS_ONE_AT_MOST = {
    "get": r"^/(accounts|players)/|key>/(settings/|seats/.*)?$|^/admin/.*/(change|password|done)/",
    "post": r"^/admin/\w+/\w+/$",
}
SWEPT = ["0", "-1", "9" * 20, "9" * 5000, "é(", ["é", "-1"]]
HEADERS = ["Accept-Language", "X-Forwarded-For", "HX-Request", "HX-Current-URL", "Referer"]
COOKIES = [ZONE_COOKIE, CHOSEN_COOKIE, PLAYER_COOKIE, "messages"]
ACTIONS = ["export_csv", "rebuild", "strike", "close", "delete_selected"]
# Each new browser would load the middleware again.
HANDLER = ClientHandler(enforce_csrf_checks=False)

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 2 if IS_QUICK else 10)),
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def signed_in(user):
    browser = Guest()
    browser.force_login(user)
    user.session_cookie = {SESSION_COOKIE: browser.session.session_key}
    return user


@pytest.fixture(scope="module")
def admin(module_db):
    return signed_in(User.objects.create_superuser("ann", password=PASSWORD))


@pytest.fixture(scope="module")
def played(admin):
    """The admin has won a game, sent it as a challenge, and begun another."""
    finished = win(admin, 2)
    challenge = challenges.send(game=finished)
    moves.start_game(player=finished.player, kind=SOLO, rules=finished.rules)
    return SimpleNamespace(finished=finished, challenge=challenge, begun=game_for(admin, "solo"))


def game_for(user, which):
    if which == "solo":
        return play_rows(deal(user), "5555")
    game = start_match(user)
    return play_rows(hide(game), "1356") if which == "scoring" else game


def games_stored(*, times=True):
    """Without `times`, less what differs between two runs of one move."""
    if times:
        return [rows_of(model) for model in (Game, Guess, Hint, Match, Challenge)]
    columns = ("rules_key", "kind_name", "phase", "outcome", "rows_used", "helped", "shield_open")
    return sorted(Game.objects.values_list(*columns, "draft_pegs", "draft_stamp", "is_current"))


@contextmanager
def browser_of(user):
    """All that it does is undone afterwards."""
    with transaction.atomic():
        browser = Guest()
        browser.handler = HANDLER
        if user:
            browser.cookies.load(user.session_cookie)
        yield browser
        transaction.set_rollback(True)


def without_missing(fields):
    return {name: value for name, value in fields.items() if value is not MISSING}


def sweep(route, names, *, refuses_posts):
    """Each swept value in each field, by each method: one field at a time, where that matters."""
    for method in ("get", "post") if names else ():
        is_refused = method == "post" and refuses_posts
        together = is_refused or re.search(READS_ONE_AT_MOST[method], route)
        for spoilt, value in product([names] if together else [[name] for name in names], SWEPT):
            yield method, dict.fromkeys(spoilt, value)


@pytest.mark.parametrize("route", TAKE_INPUT)
def test_a_move_with_any_bad_value_changes_no_game(route):
    which, right = TAKE_INPUT[route]
    user = signed_in(User.objects.create(username="cat"))
    url = route.replace("<uuid:game_id>", str(game_for(user, which).pk))
    before = games_stored()
    with browser_of(user) as browser:
        browser.post(url, right)
        assert games_stored() != before

    @settings(fuzz, max_examples=6 * fuzz.max_examples)
    @given(st.data(), st.sets(st.sampled_from(sorted(right)), min_size=1), st.booleans())
    def send(data, spoilt, htmx):
        fields = dict(right)
        for name in sorted(spoilt):
            then_bad = NASTY.map(lambda value, name=name: [right[name], value])
            missing = st.nothing() if name in OPTIONAL else st.just(MISSING)
            fields[name] = data.draw(BAD | then_bad | missing, label=name)
        with browser_of(user) as browser:
            headers = {"HX-Request": "true"} if htmx else {}
            assert browser.post(url, without_missing(fields), headers=headers).status_code < 500
            assert games_stored() == before

    send()


@pytest.mark.parametrize("page", ["add/", "{}/", "{}/switch/", "{}/remove/"])
def test_no_input_to_the_pages_of_ones_own_player_is_a_500(guest, page):
    url = "/players/" + page.format(guest.deal().player_id)
    right = READS[r"^/players/"]

    @settings(fuzz, max_examples=6 * fuzz.max_examples)
    @given(st.dictionaries(st.sampled_from(sorted(right)), BAD | st.just(MISSING), min_size=1))
    def send(spoilt):
        with transaction.atomic():
            assert guest.post(url, without_missing(right | spoilt)).status_code in (302, 400)
            transaction.set_rollback(True)

    send()


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize(
    "page", ["records/record", "records/standing", "accounts/user", "auth/group", "games/room"]
)
def test_an_admin_action_on_bad_ids_changes_no_game(admin, played, page, action):
    before = games_stored()

    @fuzz
    @given(BAD, st.just("0") | BAD)
    def send(ids, index):
        with browser_of(admin) as browser:
            fields = {"action": action, "_selected_action": ids, "index": index}
            response = browser.post(f"/admin/{page}/", fields)
            assert response.status_code < 500
            response.getvalue()  # An export runs its query only as it is read.
            assert games_stored() == before

    send()


@pytest.mark.parametrize("route", ROUTES)
def test_no_input_is_a_500_or_does_to_a_game_what_no_input_would_not(admin, played, route):
    """Some moves, such as giving up, take no input, and so are made whatever comes with them."""
    game = played.finished if route.startswith("/history/") else played.begun
    known = {"<uuid:game_id>": game.pk, "<str:token>": played.challenge.pk, "<app_label>": "games"}
    in_the_admin = {"/game/": game.pk, "/record/": Record.objects.get().pk, "/user/": admin.pk}
    if route.startswith(("/rooms/", "/admin/games/room/")):
        seat, _other = rooms.open_room(admin, None)
        known |= {"<str:key>": seat.room.key, "<uuid:token>": seat.room.token}
        known["<int:number>"], in_the_admin["/room/"] = seat.pk, seat.room_id
    if route.startswith("/puzzles/<"):
        with browser_of(admin) as browser:
            parts = Tab(browser).moves.split("/")[2:5]
        known |= dict(zip(("<int:level>", "<str:rows>", "<uuid:attempt_id>"), parts, strict=True))
    object_id = next((pk for part, pk in in_the_admin.items() if part in route), 1)
    right_url = re.sub("<.+?>", lambda part: str(known.get(part[0], object_id)), route)
    before = games_stored()
    with browser_of(admin) as browser:
        plain = browser.post(right_url, {"post": "yes"})  # The admin takes any field for a yes.
        with_no_input = games_stored(times=False)

    right = {
        n: v for part, fields in READS.items() if re.search(part, route) for n, v in fields.items()
    }

    def send(method, fields, url=right_url, user=admin, cookies=(), headers=()):
        with browser_of(user) as browser:
            browser.cookies.load({name: quote(value) for name, value in dict(cookies).items()})
            sent = {name: quote(value) for name, value in dict(headers).items()}
            response = getattr(browser, method)(url, without_missing(fields), headers=sent)
            assert response.status_code < 500, (method, fields)
            after = games_stored()
            if method == "get":
                assert after == before
            elif user and route not in ("/players/add/", "/rooms/", "/rooms/<str:key>/start/"):
                assert after == before or games_stored(times=False) == with_no_input
            else:  # A newcomer, an added player or a room's seats may have been given new games.
                assert all(
                    row in now for old, now in zip(before, after, strict=True) for row in old
                )

    swept = sweep(route, list(right), refuses_posts=plain.status_code in (403, 405))
    is_for_strangers = route in ("/accounts/login/", "/accounts/signup/")
    for method, spoilt in sample(swept, one_in=23):
        send(method, right | spoilt, user=None if is_for_strangers else admin)

    @fuzz
    @given(
        spoilt=st.dictionaries(st.sampled_from([*right, *ROW]), BAD | st.just(MISSING), min_size=1),
        in_path=st.none() | NASTY if "<" in route else st.none(),
        user=st.sampled_from([admin, None]),
        cookies=st.dictionaries(st.sampled_from(COOKIES), NASTY),
        headers=st.dictionaries(st.sampled_from(HEADERS), NASTY, max_size=2),
    )
    def send_any(spoilt, in_path, **others):
        url = right_url if in_path is None else re.sub("<.+?>", quote(in_path, safe=""), route)
        for method in ("get", "post"):
            send(method, {**right, **spoilt}, url, **others)

    send_any()
