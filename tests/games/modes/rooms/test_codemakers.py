"""Taking turns as codemaker, and the host's own code for a class."""

import pytest

from games.modes.rooms import moves
from games.modes.rooms.models import AWAY_AFTER
from tests.support import rooms
from tests.support.games import everything_stored, status_of, words
from tests.support.rooms import Member

pytestmark = pytest.mark.django_db
MISSES = ["5555", "6666"] * 5


def solve(member, row):
    member.play(*MISSES[: row - 1], "1234")


def test_each_is_codemaker_once_and_earns_the_average_of_the_others_rows():
    otter, fox, wren = rooms.gather(3, way="turns", rounds_wanted=5)
    assert rooms.start(otter.seat).codemaker == otter.seat
    solve(fox, 2), solve(wren, 3)
    assert dict(rooms.points(otter.seat)) == {"Otter": 3, "Fox": 9, "Wren": 8}
    assert rooms.start(otter.seat).codemaker == fox.seat
    solve(otter, 1), wren.play(*MISSES)
    assert dict(rooms.points(otter.seat)) == {"Otter": 13, "Fox": 15, "Wren": 8}
    assert rooms.start(otter.seat).codemaker == wren.seat
    solve(otter, 4), fox.play("5555", "6666")
    rooms.pass_time(otter.seat, AWAY_AFTER), otter.press("end")
    assert rooms.points(otter.seat) == [("Otter", 20), ("Fox", 15), ("Wren", 11)]
    assert otter.room.stage == "podium"


@pytest.mark.parametrize("games", [2, 4, 6])
def test_two_take_turns_and_score_as_at_one_screen(games):
    otter, fox = rooms.gather(2, way="turns", games_for_two=games)
    for _pair in range(games // 2):
        rooms.start(otter.seat), solve(fox, 3)
        assert otter.room.stage == "reveal"
        rooms.start(otter.seat), otter.move("give-up")
    assert otter.room.stage == "podium"
    assert rooms.points(otter.seat) == [("Fox", 11 * games // 2), ("Otter", 3 * games // 2)]


def test_the_codemaker_places_the_secret_on_a_board_and_then_watches_the_colours():
    otter, fox = rooms.gather(2, way="turns")
    assert "Place a code for the others" in status_of(otter.press("start"))
    assert "Otter is hiding a code." in words(fox.open())
    board = otter.room.round.codemakers_game
    otter.move("confirm-code", game_id=board.pk, row=0, pegs="4321", pinned="....")
    assert otter.get(board.get_absolute_url()).url == otter.room.get_absolute_url()
    rooms.pass_time(otter.seat, 3)
    assert fox.play("1155").secret == "4321"
    assert "Row 1: red, red," in otter.news().text
    assert "🦦" in fox.open("screen/").text  # On the shield, since it has no lane.


def test_a_latecomer_waits_for_play_again_and_a_leavers_turn_is_dropped():
    (otter, fox, wren), late = rooms.gather(3, way="turns"), Member()
    rooms.start(otter.seat)
    late.join(otter.room, "Late"), wren.press("leave"), solve(fox, 1)
    assert rooms.start(otter.seat).codemaker == fox.seat
    assert "You will play in the next one." in words(late.open())
    solve(otter, 1)
    assert (otter.room.stage, late.seat.entries.count()) == ("podium", 0)
    rooms.start(otter.seat)
    assert (otter.room.length, late.game.phase) == (3, "guessing")


def test_a_computer_player_is_never_codemaker():
    otter, fox = rooms.gather(2, way="turns")
    rooms.add_computer(otter.seat)
    for codemaker, other in ((otter, fox), (fox, otter)):
        assert rooms.start(otter.seat).codemaker == codemaker.seat
        solve(other, 1)
    assert otter.room.stage == "podium"


@pytest.mark.parametrize(
    ("way", "people", "text"),
    [("turns", 1, "at least two"), ("class", 1, "at least two"), ("turns", 9, "At most 8")],
)
def test_too_few_or_too_many_people_are_told_so(way, people, text):
    host = rooms.gather(people, way=way)[0]
    before = everything_stored()
    assert text in words(host.press("start"))
    assert everything_stored() == before


def test_the_host_of_a_class_places_or_draws_each_secret_and_scores_nothing():
    teacher, fox, wren = rooms.gather(3, way="class")
    rooms.start(teacher.seat), solve(fox, 2), solve(wren, 5)
    rooms.lead(moves.start_round, teacher.seat)
    teacher.press("draw")
    rooms.pass_time(teacher.seat, 3)
    assert "Secret code:" in teacher.open().text
    wren.play(wren.game.secret), fox.move("give-up")
    assert rooms.points(teacher.seat) == [("Wren", 16), ("Fox", 9)]
    assert not teacher.seat.entries.exists()


@pytest.mark.parametrize("button", ["pass", "end"])
def test_a_board_whose_code_is_no_longer_wanted_leads_back_to_its_room(button):
    host, fox, _wren = rooms.gather(3, way="turns")
    host.press("start")
    board = host.room.round.codemakers_game.get_absolute_url()
    rooms.pass_time(host.seat, AWAY_AFTER), fox.press(button)
    assert host.get(board)["Location"] == host.room.get_absolute_url()
