from datetime import timedelta

import pytest
from django.utils import timezone

from games.modes.rooms import moves, standings
from games.modes.rooms.models import LAST_CALL, Seat
from games.rules import Rules
from tests.support import rooms
from tests.support.games import everything_stored, status_of, words
from tests.support.room_pages import LivePage
from tests.support.rooms import Member


def test_the_board_is_there_during_the_countdown_and_takes_no_move_until_its_end(
    three, monkeypatch
):
    host, fox, _wren = three
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert "Get ready!" in words(host.press("start"))
    assert fox.news()["Mastermind-Go"] == fox.game.get_absolute_url()
    before = everything_stored()
    for answer in (host.place("12..", stamp=1), host.confirm("1122"), host.move("give-up")):
        assert "Wait for the countdown" in answer.text
    assert everything_stored() == before
    rooms.pass_time(host.seat, 3)
    assert not {"Mastermind-Go", "Mastermind-Countdown"} & set(host.news("board").headers)
    host.confirm("1122")
    assert host.game.rows_used == 1
    assert len({member.game.secret for member in three}) == 1


def test_the_last_rounds_board_leads_straight_to_the_next_one(racing):
    host, fox, _wren = racing
    asks = LivePage("", fox.open().text).source
    host.press("end"), host.press("start")
    assert fox.get(asks)["Mastermind-Go"] == fox.game.get_absolute_url()


def test_a_match_leads_to_a_podium_and_play_again_keeps_the_seats_and_a_tally(three):
    host, fox, wren = three
    for stage in ("reveal", "reveal", "podium"):
        rooms.start(host.seat)
        fox.play("1234"), host.play("5555", "6666", "1234")
        assert host.room.stage == "open"
        wren.move("give-up")
        assert host.room.stage == stage
        assert "Secret code: red, blue, green, yellow" in wren.open().text
    assert rooms.points(host.seat) == [("Fox", 30), ("Otter", 24), ("Wren", 0)]
    assert "Fox wins!" in words(host.open("screen/"))
    assert rooms.start(host.seat).number == 1
    assert dict(rooms.points(host.seat)) == {"Otter": 0, "Fox": 0, "Wren": 0}
    assert list(Seat.objects.order_by("pk").values_list("matches_won", flat=True)) == [0, 1, 0]


def test_the_row_that_ends_a_round_shows_its_points_like_any_other(db):
    host, fox = rooms.gather(2)
    rooms.start(host.seat)
    assert "10 points" in host.confirm("1234").text
    fox.play("5555")
    assert "9 points" in fox.confirm("1234", row=2).text
    assert host.room.stage == "reveal"


def test_less_time_parts_equal_points_and_an_unsolved_round_counts_in_full(db):
    host, fox = rooms.gather(2, clock="none")
    for solver, seconds, then in ((host, 100, 1000), (fox, 300, 0)):
        rooms.start(host.seat)
        rooms.pass_time(host.seat, seconds)
        solver.play("1234")
        rooms.pass_time(host.seat, then), rooms.arrive(*host.room.seats.all())
        rooms.lead(moves.end_round, host.seat)
    rows = standings.of_match(host.room)
    assert [
        (row.place, row.seat.name, row.points, row.milliseconds // 100_000) for row in rows
    ] == [
        (1, "Otter", 10, 4),
        (2, "Fox", 10, 14),
    ]
    assert rows[0].time in words(fox.open())


def test_last_call_starts_once_when_half_have_finished(db):
    host, fox, wren, heron = rooms.gather(4, rules=Rules(4, 6, rows=4))
    rooms.start(host.seat)
    host.play("1234")
    assert host.room.round.deadline is None
    out = fox.play("5555", "6666", "5555", "6666")
    deadline = host.room.round.deadline
    assert deadline >= out.ended_at + LAST_CALL
    assert 0 < int(heron.news("board")["Mastermind-Clock"]) <= 90_000
    wren.play("1234")
    assert host.room.round.deadline == deadline


@pytest.mark.parametrize(("clock", "minutes"), [("2", 2), ("5", 5), ("none", None)])
def test_a_clock_runs_from_the_end_of_the_countdown_and_has_no_last_call(db, clock, minutes):
    host, _fox = rooms.gather(2, clock=clock)
    played = rooms.start(host.seat)
    host.play("1234")
    assert host.room.round.deadline == (minutes and played.starts_at + timedelta(minutes=minutes))


def test_a_latecomer_plays_the_open_round_with_its_clock_as_it_stands(db):
    (host,), late = rooms.gather(1, clock="2"), Member()
    rooms.start(host.seat)
    rooms.pass_time(host.seat, 50)
    late.join(host.room, "Late")
    assert int(late.news("board")["Mastermind-Clock"]) <= 70_000
    host.play("5555", "1234"), late.play("1234")
    assert rooms.points(host.seat) == [("Late", 10), ("Otter", 9)]


def test_a_seat_with_aligned_hints_has_them_alone_and_the_others_see_that(three):
    host, fox, _wren = three
    host.press(f"seats/{fox.seat.pk}", name="Fox", has_aligned_hints="on")
    assert "Fox Aligned hints" in words(host.open())
    rooms.start(host.seat)
    assert (fox.game.rules.aligned, host.game.rules.aligned) == (True, False)
    assert [str(pin) for pin in fox.play("5264").state.turns[0].pins][1::2] == ["b", "b"]
    assert 'aria-label="Aligned hints"' in host.news("board").text


@pytest.mark.parametrize("had_them", [False, True])
def test_the_mark_of_aligned_hints_is_true_of_the_round_shown(three, had_them):
    host, fox, wren = three

    def give(hints):
        host.press(f"seats/{fox.seat.pk}", name="Fox", has_aligned_hints="on" if hints else "")

    def marks(*pages):
        return {"Aligned hints" in page.text for page in pages}

    give(had_them), rooms.start(host.seat), give(not had_them)
    assert marks(wren.news("board"), wren.open("screen/"), wren.open("players/")) == {had_them}
    host.press("end")
    assert marks(wren.open("screen/")) == {had_them}
    rooms.start(host.seat)
    assert marks(wren.news("board"), wren.open("screen/")) == {fox.game.rules.aligned}
    assert fox.game.rules.aligned != had_them


def test_ending_a_round_by_hand_loses_the_unfinished_games(racing):
    host, fox, wren = racing
    fox.play("1234"), wren.play("5555")
    assert "The round was ended." in words(host.press("end"))
    assert [member.game.outcome for member in racing] == ["lost", "won", "lost"]
    assert "The round was ended." in status_of(wren.get(wren.game.get_absolute_url()))
