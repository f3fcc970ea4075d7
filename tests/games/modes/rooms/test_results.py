"""Results say what was so in each round, and outlast their room."""

import re
from datetime import timedelta

import pytest

from games.modes.rooms.models import CLOSES_AFTER
from tests.support import rooms
from tests.support.games import words
from tests.support.rooms import Member, results

pytestmark = pytest.mark.django_db


def names_in(page, part):
    found = re.search(rf'(?s)class="room-{part}".*?</(ol|table)>', page.text)
    return re.findall("<bdi>(.*?)</bdi>", found[0]) if found else []


@pytest.mark.parametrize("how", ["a day passes", "everyone leaves"])
def test_a_closed_room_shows_every_match_to_its_players_and_the_csv_to_its_host(how):
    host, fox, wren = rooms.gather(3, rounds_wanted=1)
    for winner, guesses in ((fox, ["1234"]), (host, ["5555", "1234"])):
        rooms.start(host.seat), winner.play(*guesses), host.press("end")
    host.press("remove", seat=wren.seat.pk)
    lines = results(host)
    if how == "a day passes":
        rooms.pass_time(host.seat, CLOSES_AFTER + timedelta(hours=1))
    else:
        fox.press("leave"), host.press("leave")

    for member in (host, fox):
        assert host.room.get_absolute_url() in member.get("/together/").text
        page = words(member.open())
        assert re.search("closed.*Match 2 1 O Otter.* 9 points.*Match 1 1 F Fox.* 10 points", page)
        assert ("(CSV)" in page) == (member is host)
    assert results(host) == lines
    assert "Only the host" in words(fox.open("results.csv"))
    stranger = Member()
    stranger.seat = host.seat
    for outsider in (wren, stranger):
        assert host.room.key not in outsider.get("/together/").text
        pages = [outsider.open(page) for page in ("", "screen/", "results.csv")]
        assert {(page.status_code, "Fox" in page.text) for page in pages} == {(410, False)}


def test_a_room_that_closes_with_no_round_played_is_gone(three):
    host = three[0]
    rooms.pass_time(host.seat, CLOSES_AFTER)
    assert (host.open().status_code, host.room.key in host.get("/together/").text) == (410, False)


def test_a_finished_round_keeps_the_names_that_it_was_played_under():
    host, zoe, bo = rooms.gather(3, way="turns")
    zoe.press(f"seats/{zoe.seat.pk}", name="Zoë"), bo.press(f"seats/{bo.seat.pk}", name="Bo")
    for solvers in ((zoe, bo), (host, bo), (host, zoe)):
        rooms.start(host.seat)
        for solver in solvers:
            solver.play("1234")
    lines = results(host)
    host.press("settings", **rooms.SETTINGS | {"way": "turns"}, made_up_names_only="on")
    host.press(f"seats/{host.seat.pk}", name="Ann")
    assert results(host) == lines
    assert sorted(names_in(host.open(), "standings")) == ["Bo", "Otter", "Zoë"]
    rooms.start(host.seat), host.press("end")
    assert "Zoë" not in host.open("screen/").text
    assert results(host)[: len(lines)] == lines


def test_a_name_that_is_changed_in_mid_round_shows_at_once(racing):
    host, fox, wren = racing
    host.press(f"seats/{fox.seat.pk}", name="Bo")
    assert "Bo: no row yet" in wren.news("board").text
    host.press("end")
    assert results(host)[2][2] == "Bo"


def test_the_csv_tells_leaving_from_removal_and_has_the_seconds_that_each_used():
    host, fox, wren, heron = rooms.gather(4, clock="none")
    rooms.start(host.seat)
    for act in (
        lambda: fox.press("leave"),
        lambda: host.press("remove", seat=wren.seat.pk),
        lambda: heron.move("give-up"),
        lambda: host.play("1234"),
    ):
        rooms.pass_time(host.seat, 1000), act()
    assert [(line[4], int(line[6]) // 1000) for line in results(host)[1:]] == [
        ("solved", 4),
        ("left", 1),
        ("removed", 2),
        ("gave_up", 3),
    ]


def test_a_computer_player_keeps_the_strength_that_it_had_in_each_round():
    host, fox = rooms.gather(2, way="turns")
    computer = rooms.add_computer(host.seat, "careless")
    rooms.start(host.seat)
    host.press(f"seats/{computer.pk}", name="Computer", strength="expert")
    fox.play("1234")
    assert "Computer Careless" in words(host.open("screen/"))
    rooms.start(host.seat), host.play("1234")
    untimed = [(line[3], line[4] == "codemaker") for line in results(host) if not line[6]]
    assert untimed == [("", True), ("careless", False), ("", True), ("expert", False)]


@pytest.mark.parametrize("scorers", [0, 1, 2])
def test_the_podium_is_for_those_who_scored(scorers):
    members, late = rooms.gather(3, rounds_wanted=1), Member()
    host = members[0]
    rooms.start(host.seat)
    for member in members[:scorers]:
        member.play("1234")
    host.press("end"), late.join(host.room, "Late")
    for page in (late.open(), late.open("screen/")):
        assert names_in(page, "podium") == ["Otter", "Fox"][:scorers]
        assert names_in(page, "standings") == ["Otter", "Fox", "Wren"]
