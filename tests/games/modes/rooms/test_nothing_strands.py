"""Whoever goes quiet or away, the others can play on."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.modes.rooms import moves
from games.modes.rooms.models import Round
from mastermind_site.accounts.deleting import delete_user
from tests.support import rooms
from tests.support.games import status_of, words
from tests.support.rooms import Member

pytestmark = pytest.mark.django_db


def test_a_phone_that_wakes_finds_its_board_and_the_present_state(racing):
    host, fox, _wren = racing
    fox.confirm("1356"), fox.place("12..", row=2, stamp=7), fox.news("board")
    rooms.pass_time(host.seat, 300)
    host.play("5555", "1234")
    assert "Otter: solved in 2 rows" in fox.news("board").text
    assert fox.open().redirect_chain == [(fox.game.get_absolute_url(), 302)]
    assert (fox.game.rows_used, fox.game.draft_pegs) == (1, "12..")
    host.press("end")
    assert fox.news("board")["Mastermind-Go"] == host.room.get_absolute_url()


def test_while_the_host_is_away_anyone_can_lead_but_not_remove():
    host, fox, wren = rooms.gather(3, way="turns")
    rooms.pass_time(host.seat, 60)
    assert "Otter is away, so anyone can start." in words(fox.open())
    wren.press("start")
    stages = [host.room.stage]
    for button in ("draw", "end", "start", "draw", "end"):
        rooms.pass_time(host.seat, 60), wren.press(button)
        stages.append(host.room.stage)
    assert stages == ["placing", "countdown", "reveal", "placing", "countdown", "podium"]
    assert "Only the host" in words(fox.press("remove", seat=wren.seat.pk))
    host.news()
    assert "Only the host" in words(fox.press("start"))
    assert host.room.host == host.seat


def test_a_page_hears_that_the_host_is_away(three):
    host, fox, _wren = three
    assert "Start round 1" not in fox.news().text
    rooms.pass_time(host.seat, 60)
    assert "Start round 1" in fox.news().text


def test_the_person_seated_longest_is_host_when_the_host_deletes_their_account(ann):
    fox = Member()
    _host, fox.seat, _wren = rooms.open_room(ann, fox.token, None)
    delete_user(ann)
    assert "Add a computer player" in fox.news().text
    assert fox.room.host == fox.seat


def test_the_turn_of_a_codemaker_who_is_silent_is_passed_on_and_their_code_is_not_used():
    otter, fox, wren = rooms.gather(3, way="turns")
    rooms.start(otter.seat), otter.press("end"), otter.press("start")
    board = otter.room.round.codemakers_game
    rooms.pass_time(otter.seat, 60), wren.news(), otter.press("pass")
    fox.move("confirm-code", game_id=board.pk, row=0, pegs="4321", pinned="....")
    played = otter.room.round
    assert (played.codemaker, played.secret, otter.room.length) == (wren.seat, "", 3)
    assert fox.get(board.get_absolute_url(), follow=True).status_code == 200


def test_a_class_whose_host_leaves_before_confirming_waits_in_the_lobby():
    otter, fox = rooms.gather(2, way="class")
    otter.press("start"), otter.press("leave")
    assert "Waiting for Otter to start." in words(fox.open())


def test_a_codemaker_who_leaves_before_confirming_is_followed_by_another():
    otter, fox, _wren = rooms.gather(3, way="turns")
    otter.press("start"), otter.press("leave")
    assert "Place a code for the others" in status_of(fox.open())


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_second_press_of_start_or_play_again_starts_no_other_round(rounds):
    host, _fox = rooms.gather(2, rounds_wanted=rounds)
    step = host.room.step
    host.press("start"), host.press("start", step=step), host.press("end")
    host.press("start", step=step)
    assert Round.objects.count() == 1


@pytest.mark.parametrize("first_request", ["news", "screen", "board", "row", "door"])
def test_the_first_request_after_the_deadline_closes_the_round_as_of_then(first_request):
    host, fox = rooms.gather(2, clock="2")
    rooms.start(host.seat), host.play("1234"), fox.play("5555")
    rooms.pass_time(host.seat, 500)
    {
        "news": host.news,
        "screen": lambda: Member().get(host.room.get_absolute_url() + "screen/"),
        "board": lambda: fox.get(fox.game.get_absolute_url()),
        "row": lambda: fox.confirm("1234", row=2),
        "door": lambda: Member().join(host.room),
    }[first_request]()
    played = host.room.round
    assert played.ended_at == played.deadline == fox.game.ended_at
    assert (fox.game.outcome, fox.game.rows_used) == ("lost", 1)
    assert "The time was up, so that row does not count." in status_of(fox.confirm("1234", row=2))


def test_a_row_that_reaches_the_lock_after_the_deadline_does_not_count(monkeypatch):
    host, _fox = rooms.gather(2, clock="2")
    rooms.start(host.seat)
    rooms.pass_time(host.seat, 120)
    monkeypatch.setattr(moves, "catch_up", lambda room: False)
    assert "The time was up" in status_of(host.confirm("1234"))
    assert host.game.rows_used == 0


def test_a_page_is_told_the_time_left_and_not_the_time_of_day(monkeypatch):
    (host,), now = rooms.gather(1, clock="2"), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    host.press("start")
    told = host.news("board")
    assert (told["Mastermind-Countdown"], told["Mastermind-Clock"]) == ("3000", "123000")


def test_a_round_with_no_move_for_a_day_is_over(racing):
    host, fox, _wren = racing
    rooms.pass_time(host.seat, timedelta(hours=23))
    assert fox.news("board").status_code == 200
    rooms.pass_time(host.seat, timedelta(hours=1))
    assert fox.news("board")["Mastermind-Go"] == host.room.get_absolute_url()
    assert (host.room.stage, fox.game.outcome) == ("reveal", "lost")
