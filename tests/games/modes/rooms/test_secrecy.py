"""Two rooms differ only in the secret and in the rivals' colours. Who can tell them apart?"""

import re
from datetime import timedelta
from random import Random
from uuid import UUID

import pytest
from django.contrib.auth import get_user_model
from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone

from games.models import Game
from games.modes.rooms import claims, computers, emoji, keys, names, seating, snapshots
from games.modes.rooms.errors import SeatsWaitForTheRound
from games.modes.rooms.models import COUNTDOWN, Room, Round, RoundEntry, Seat
from games.moves.locks import lock_player
from games.rules import Rules, play, read_code, scoring
from games.rules.play import Placement
from tests.support import rooms
from tests.support.games import Guest, player_for
from tests.support.routes import ROUTES
from tests.support.secrecy import unordered_rows

pytestmark = pytest.mark.django_db
RULES = Rules(4, 8, rows=4)
# Each earns the same counts from its own secret. The near miss has its pins in other holes.
WORLDS = [
    {"secret": "1234", "near": "1356", "far": "5566"},
    {"secret": "4561", "near": "2351", "far": "3322"},
]
OWN_GUESSES = ["7788", "8877", "7777", "8888"]  # No pin from either secret.
MOVES = [route.split("/")[3] for route in ROUTES if route.startswith("/games/")]
PLACES = ["/", "/play/", "/together/", "/you/", "/history/", "/records/", "/challenges/"]
LEFT_OUT = (
    # Tokens come before ids, since one may begin like an id.
    r'name="(csrfmiddlewaretoken|showing)" value="[\w-]+'
    r"|[0-9a-f]{8}(-[0-9a-f-]{27})?|(?s:<svg.*?</svg>)"
    # Rows are numbered anew in each room.
    r"|(rival-|seat-|seats/|players/|as_player\" value=\"|Guest |games/(room|player)/)\d+"
    r"|(_selected_action\" value=\"|player__id__exact=|as_player=|Guess |Hint |-open-)\d+"
    r'|(lane-|data-seat=")\d+'
    r"|account-\d+|-countdown-\d+(-\d+)?"
)


def text_of(response):
    skipped = ("Expires", "Content-Length")
    headers = {name: value for name, value in response.items() if name not in skipped}
    return re.sub(LEFT_OUT, "", f"{response.status_code} {headers} {response.getvalue().decode()}")


def everything_for(viewer, game):
    """The answers to all that a seat can ask for."""
    answers = []
    for page in ("room", "board", "screen", "door"):
        viewer.seen = ""
        answers.append(viewer.news(page))
        viewer.seen = viewer.seen.partition(":")[0] + ":0"
        answers.append(viewer.news(page))
    answers.append(viewer.get(f"/rooms/awards/{viewer.room.token}/"))
    answers += map(viewer.open, ["players/", "", "screen/", "results/", "results.csv", "settings/"])
    pages = [f"/board/{game.pk}/", f"/board/{game.pk}/comment/", "/accounts/data/", *PLACES]
    pages += [f"/history/{game.pk}/", f"/history/{game.pk}/review/"]
    answers += map(viewer.get, pages)
    solved = Game.objects.get(outcome="won")
    answers += map(viewer.get, [f"/board/{solved.pk}/", f"/history/{solved.pk}/"])
    row = {"row": 2, "pegs": OWN_GUESSES[1], "pinned": "....", "stamp": 1}
    row |= {"spot": "6", "mark": "in", "tip": "drag"}
    return answers + [viewer.move(move, **row) for move in MOVES]


def seat_that(does):
    def look(viewer, admin):
        does(viewer)
        return everything_for(viewer, viewer.game)

    return look


def before_the_start(viewer, admin):
    Round.objects.update(starts_at=timezone.now() + COUNTDOWN)
    assert "Get ready!" in viewer.open().text
    answers = everything_for(viewer, viewer.game)
    rooms.pass_time(viewer.seat, COUNTDOWN)
    return answers


def removed(viewer):
    Room.objects.update(host=Seat.objects.order_by("pk").first())
    seating.remove(seat=viewer.room.host, other=viewer.seat.pk)


def let_back(viewer):
    removed(viewer)
    seating.let_back(seat=viewer.room.host, other=viewer.seat.pk)


def claimer(viewer, admin):
    """They ask for the seat that has solved it, and the host tries to let them have it."""
    solver = Game.objects.get(outcome="won").entry.seat
    seating.leave(seat=solver)
    eve = rooms.Member()
    answers = [eve.claim(solver)]
    waiting = viewer.room.claims.create(
        seat=solver, player=lock_player(player_for(eve.token)), number=10
    )
    with pytest.raises(SeatsWaitForTheRound):
        claims.grant(seat=viewer.seat, claim_id=waiting.pk)
    return [
        *answers,
        *map(eve.open, ["", "results/", "screen/"]),
        *map(eve.news, ["room", "board"]),
    ]


def big_screen(viewer, admin):
    screen = rooms.Member()
    screen.seat = viewer.seat
    answers = [screen.open("screen/"), screen.open(), screen.news("screen")]
    screen.seen = screen.seen.partition(":")[0] + ":0"
    answers += [screen.news("screen"), screen.get(f"/rooms/awards/{viewer.room.token}/")]
    for shown in ('data-reach="3"', "Heron cracks the code in 3 rows!", "🎉"):
        assert shown in answers[-2].text
    assert not RoundEntry.objects.filter(reasoning__isnull=False).exists()
    return [*answers, screen.open("screen/"), screen.news("room")]


def the_admin(viewer, admin):
    games = Game.objects.filter(kind_name__startswith="room").order_by("entry__seat", "kind_name")
    pages = [f"/admin/games/game/{game.pk}/change/" for game in games]
    pages += [f"/admin/games/{rows}/" for rows in ("room", "guess", "hint")]
    pages += [f"/admin/games/room/{viewer.room.pk}/change/"]
    answers = [admin.get(page) for page in pages]
    assert {answer.status_code for answer in answers} == {200}
    return answers + [admin.get("/admin/games/game/", {"q": game.pk}) for game in games]


@pytest.fixture
def transcripts(monkeypatch, admin_client):
    """For each world, all that `look` is sent. Ann is the host, and has played one row."""
    now = timezone.now() + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(keys, "draw_key", lambda: "KXRMT")
    monkeypatch.setattr(names, "made_up", lambda taken: "Lemur")
    monkeypatch.setattr(scoring, "SystemRandom", lambda: Random(1))

    def one(world, look, way):
        def computers_game(rules, seat, secret):
            state = play.start(rules, secret)
            for guess in (world["far"], world["near"], world["secret"]):
                pegs = read_code(guess, rules)
                state = play.confirm(state, Placement(state.row, pegs, state.draft.locked, 1))
            return state.turns

        monkeypatch.setattr(computers, "whole_game", computers_game)
        ann = get_user_model().objects.create(username="ann", date_joined=now)
        viewer, first = rooms.Member(), Guest()
        viewer.force_login(ann)
        seats = rooms.open_room(first.token, ann, None, None, None, rules=RULES, way=way)
        _first, viewer.seat, aligned, solver, _waiting = seats
        Room.objects.update(host=viewer.seat, token=UUID(int=1), opened_at=now)
        Seat.objects.filter(pk=aligned.pk).update(has_aligned_hints=True)
        rooms.add_computer(viewer.seat)
        for number, seat in enumerate(Seat.objects.order_by("pk")):
            Seat.objects.filter(pk=seat.pk).update(seated_at=now - timedelta(seconds=9 - number))
        rooms.start(viewer.seat, world["secret"])
        viewer.play(OWN_GUESSES[0]), rooms.play(aligned, world["near"], world["far"])
        rooms.play(solver, world["far"], world["near"], world["secret"])
        emoji.send(seat=solver, emoji="🎉")
        Game.objects.update(started_at=now)
        Game.objects.current().update(started_at=now - timedelta(seconds=9))
        viewer.codemaker = first
        answers = [text_of(answer) for answer in look(viewer, admin_client)]
        assert viewer.room.stage == "open"
        return [re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "", text) for text in answers]

    def both(look, way="race"):
        found = []
        for world in WORLDS:
            for remembered in (snapshots._lineup, snapshots._snapshot):
                remembered.cache_clear()  # Both rooms have the same token and versions.
            with transaction.atomic(), unordered_rows(backwards=bool(found)):
                found.append(one(world, look, way))
                transaction.set_rollback(True)
        return found

    return both


KEPT_OUT = {
    ("a seat that is playing", "race"): seat_that(lambda viewer: None),
    ("a seat that gave up", "turns"): seat_that(lambda viewer: viewer.move("give-up")),
    ("a seat that is out of rows", "race"): seat_that(lambda viewer: viewer.play(*OWN_GUESSES[1:])),
    ("a seat that left", "turns"): seat_that(lambda viewer: viewer.press("leave")),
    ("a seat before the start", "race"): before_the_start,
    ("a seat that was removed", "race"): seat_that(removed),
    ("a seat that was let back", "turns"): seat_that(let_back),
    ("someone who asks for the solver's seat", "race"): claimer,
    ("the big screen", "race"): big_screen,
    ("the admin", "turns"): the_admin,
}


@pytest.mark.parametrize(("who", "way"), KEPT_OUT)
def test_no_byte_depends_on_the_secret_or_a_rivals_colours(transcripts, who, way):
    one, other = transcripts(KEPT_OUT[who, way], way)
    assert any("Wren" in text for text in one)
    for text, twin in zip(one, other, strict=True):
        assert text.splitlines() == twin.splitlines()


def test_whoever_has_solved_it_sees_the_colours_but_their_big_screen_does_not(racing):
    host, fox, _wren = racing
    fox.play("1155"), host.play("1234")
    for page in (host.open(), host.news()):
        assert "Secret code: red, blue, green, yellow" in page.text
        assert "Row 1: red, red," in page.text
    for page in (host.open("screen/"), host.news("screen")):
        assert ("Fox: row 1" in page.text, "red, " in page.text) == (True, False)
        assert not re.search('class="hole" data-peg', page.text)


def test_the_codemaker_can_tell_the_two_rooms_apart(transcripts):
    def look(viewer, admin):
        return [viewer.codemaker.get(viewer.room.get_absolute_url())]

    (one,), (other,) = transcripts(look, "turns")
    for text in ("Secret code: red, blue, green, yellow", "Row 1: red, green,"):
        assert (text in one, text in other) == (True, False)


def test_having_solved_one_round_shows_nothing_of_the_next(racing):
    host = racing[0]
    host.play("1234"), host.press("end")
    rooms.start(host.seat, "4321"), host.move("give-up")
    assert "Secret code" not in host.open().text


def test_a_seat_that_failed_sees_the_secret_once_the_round_is_over(racing):
    host, fox, _wren = racing
    fox.play("5555"), fox.move("give-up"), host.press("end")
    for page in (fox.game.get_absolute_url(), f"/history/{fox.game.pk}/"):
        assert "Secret code: red, blue, green, yellow" in fox.get(page).text


def test_the_comparison_leaves_out_the_whole_of_a_token_that_begins_like_an_id():
    field = '<input name="csrfmiddlewaretoken" value="{}">'
    one, other = (HttpResponse(field.format(token)) for token in ("0123abcdXyz", "Xyz0123abcd"))
    assert text_of(one) == text_of(other)
