"""Where people take turns, no button wins the match."""

import pytest

from games.modes.rooms.models import AWAY_AFTER
from tests.support import rooms
from tests.support.games import everything_stored, words

pytestmark = pytest.mark.django_db


def points(member):
    return dict(rooms.points(member.seat))


def only_present(*members):
    rooms.pass_time(members[0].seat, AWAY_AFTER)
    for member in members:
        member.news()


def test_a_codebreaker_who_ends_the_round_concedes_it():
    otter, fox = rooms.gather(2, way="turns")
    rooms.start(otter.seat), fox.play("5555", "1234")
    rooms.start(otter.seat), otter.play("5555")
    assert "You get no points for this round, even if" in otter.news("board").text
    otter.press("end")
    assert points(otter) == {"Otter": 2, "Fox": 11}
    assert rooms.results(otter)[-1][2:5] == ["Otter", "", "conceded"]


@pytest.mark.parametrize(
    ("is_away", "expected"),
    [(False, {"Otter": 0, "Fox": 7, "Wren": 0}), (True, {"Otter": 10, "Fox": 2, "Wren": 0})],
)
def test_having_solved_it_they_concede_unless_they_only_wait_for_the_absent(is_away, expected):
    otter, fox, wren = rooms.gather(3, way="turns")
    rooms.start(otter.seat), otter.press("end"), rooms.start(otter.seat)
    otter.play("1234"), wren.play("5555", "6666")
    only_present(otter, fox if is_away else wren)
    otter.press("end")
    assert points(otter) == expected
    assert ("10 points" in otter.get(otter.game.get_absolute_url()).text) == is_away


@pytest.mark.parametrize(("is_away", "earned"), [(False, 0), (True, 2)])
def test_so_does_a_codemaker(is_away, earned):
    otter, fox = rooms.gather(2, way="turns")
    rooms.start(otter.seat), fox.play("5555", "6666")
    only_present(otter, otter if is_away else fox)
    otter.press("end")
    assert points(otter)["Otter"] == earned


def test_a_host_earns_nothing_by_removing_a_codebreaker():
    otter, fox, wren = rooms.gather(3, way="turns")
    rooms.start(otter.seat), fox.play("1234"), otter.press("remove", seat=wren.seat.pk)
    assert points(otter)["Otter"] == 1


@pytest.mark.parametrize("button", ["pass", "draw"])
def test_nobody_stands_in_for_a_codemaker_who_is_here(button):
    otter, fox = rooms.gather(2, way="turns")
    rooms.start(otter.seat), fox.play("1234"), otter.press("start")
    assert f"/{button}/" not in otter.news().text
    before = everything_stored()
    assert "The codemaker is here." in words(otter.press(button))
    assert everything_stored() == before
    rooms.pass_time(otter.seat, AWAY_AFTER)
    assert f"/{button}/" in otter.news().text
    fox.news()
    assert f"/{button}/" not in otter.news().text


def test_a_turn_that_is_passed_on_comes_again():
    otter, fox, wren = rooms.gather(3, way="turns")
    rooms.start(otter.seat), otter.press("end"), otter.press("start")
    only_present(otter, wren)
    otter.press("pass"), wren.press("draw"), otter.press("end")
    rooms.start(otter.seat), otter.press("end")
    codemakers = [played.codemaker for played in otter.room.rounds.order_by("number")]
    assert (codemakers, otter.room.stage) == ([otter.seat, wren.seat, fox.seat], "podium")


def test_with_nobody_to_pass_it_to_the_computer_hides_their_code():
    otter, fox = rooms.gather(2, way="turns")
    rooms.start(otter.seat), fox.play("5555", "1234"), otter.press("start")
    only_present(otter)
    otter.press("pass"), rooms.pass_time(otter.seat, 3), otter.move("give-up")
    assert (otter.room.stage, points(otter)) == ("podium", {"Fox": 11, "Otter": 2})


def test_a_round_that_is_called_off_costs_its_codemaker_no_turn():
    otter, fox = rooms.gather(2, way="turns")
    rooms.start(otter.seat), fox.play("1234"), otter.press("start"), otter.press("end")
    assert otter.room.stage == "reveal"
    assert rooms.start(otter.seat).codemaker == fox.seat


@pytest.mark.parametrize(("games", "verdict"), [(1, "A draw"), (3, "Fox wins!")])
def test_a_match_for_two_that_one_leaves_is_decided_on_equal_numbers_of_turns(games, verdict):
    otter, fox = rooms.gather(2, way="turns", games_for_two=4)
    for codebreaker, rows in [(fox, 2), (otter, 3), (fox, 5)][:games]:
        (
            rooms.start(otter.seat),
            codebreaker.play(*["5555", "6666", "1111", "2222"][: rows - 1], "1234"),
        )
    otter.press("start"), fox.press("leave")
    page = words(otter.open())
    assert (verdict in page, "decided on equal numbers of turns" in page) == (True, True)
    assert rooms.fresh(otter.seat).matches_won == 0


def test_someone_who_is_let_back_keeps_their_turn():
    otter, fox, wren = rooms.gather(3, way="turns")
    rooms.start(otter.seat), otter.press("remove", seat=fox.seat.pk)
    otter.press("let-back", seat=fox.seat.pk), fox.play("1234"), wren.play("1234")
    assert (otter.room.length, rooms.start(otter.seat).codemaker) == (3, fox.seat)
