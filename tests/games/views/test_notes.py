import json
import re
from html import unescape

import pytest

from games import moves
from games.models import Player
from records.models import Record
from tests.support.games import COMPUTER, MINI, everything_stored, fresh, play_rows, status_of
from tests.support.others import send_challenge, take_up
from tests.support.threads import at_once
from tests.support.wire import Wire


@pytest.fixture
def game(guest):
    return play_rows(guest.deal(), "1122")


def marks(response):
    notes = re.search(r'data-notes="(.*?)"', response.text)[1]
    return {spot: mark for spot, (mark, _stamp) in json.loads(unescape(notes) or "{}").items()}


def test_notes_are_saved_with_their_game(guest, game):
    guest.move("note", spot="5", mark="out")
    answer = guest.move("note", spot="1:2", mark="wrong")
    assert marks(answer) == marks(guest.get("/")) == {"5": "out", "1:2": "wrong"}
    guest.move("give-up")
    assert marks(guest.move("next")) == {}


def test_of_two_marks_on_one_spot_the_newer_stamp_stands(guest, game):
    def note(mark, **stamp):
        return marks(guest.move("note", spot="5", mark=mark, **stamp))["5"]

    assert [note("in", stamp=7), note("out", stamp=6), note("out", stamp=7)] == ["in"] * 3
    assert [note("", stamp=8), note("in", stamp=7), note("out")] == ["", "", "out"]


def test_two_tabs_lose_none_of_each_others_marks(server):
    player = Wire(server).sit_down()
    at_once(lambda n: player.move("note", spot=n + 1, mark="out", stamp=9 - n), copies=6)
    assert marks(player.get("/")) == dict.fromkeys("123456", "out")


@pytest.mark.parametrize(
    "fields",
    [
        {"mark": "out"},
        {"spot": "7", "mark": "out"},
        {"spot": "1", "mark": "right"},
        {"spot": "1:1", "mark": "out"},
        {"spot": "1:5", "mark": "right"},
        {"spot": "0:1", "mark": "right"},
        {"spot": "1", "mark": "out", "stamp": -1},
    ],
    ids=str,
)
def test_a_note_that_the_board_cannot_hold_is_a_400(guest, game, fields):
    before = everything_stored()
    assert (guest.move("note", **fields).status_code, everything_stored()) == (400, before)


def test_a_row_that_is_not_played_and_the_computers_game_take_no_note(guest, game):
    assert "row 2" in status_of(guest.move("note", spot="2:1", mark="right")).lower()
    computers = moves.start_game(player=game.player, rules=MINI, kind=COMPUTER, abandon=game.pk)
    assert "refusal" in guest.move("note", game_id=computers.pk, spot="1", mark="in").text
    assert fresh(game).notes == fresh(computers).notes == {}


def test_a_note_leaves_the_row_in_hand_alone_and_costs_no_record(guest, game):
    guest.place("12..", row=2, stamp=3)
    guest.move("note", spot="1", mark="in", stamp=9)
    assert (fresh(game).draft_pegs, fresh(game).draft_stamp) == ("12..", 3)
    guest.confirm("1234", row=2)
    assert Record.objects.get().rows == 2


def test_notes_are_in_the_download(guest, game):
    for spot, mark in (("5", "out"), ("1:1", "right"), ("6", "in"), ("6", "")):
        guest.move("note", spot=spot, mark=mark)
    guest.sign_up()
    games = json.loads(guest.get("/accounts/data/").getvalue())["games"]
    assert {one["id"]: one["notes"] for one in games}[str(game.pk)] == {"5": "out", "1:1": "right"}


def test_the_sender_of_a_challenge_does_not_see_a_friends_notes(guest):
    link = send_challenge(guest)
    friend = take_up(link)
    friend.confirm("1122")
    assert "1:2&quot;" in friend.move("note", spot="1:2", mark="wrong").text
    assert "1:2&quot;" not in guest.get(link).text


def test_a_tip_is_remembered_once_and_an_unknown_one_is_a_400(guest, game):
    statuses = [guest.move("tip", tip=tip).status_code for tip in ("lock", "drag", "lock", "x")]
    assert (statuses, Player.objects.get().tips_seen) == ([200, 200, 200, 400], "drag lock")
