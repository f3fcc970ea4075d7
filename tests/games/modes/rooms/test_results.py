"""Results say what was so in each round, and add up."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.modes.rooms.models import QUIET_AFTER
from games.modes.rooms.results import Results
from tests.support import rooms
from tests.support.games import words
from tests.support.rooms import Member, results

pytestmark = pytest.mark.django_db


def names_in(page, part):
    found = re.search(rf'(?s)class="room-{part}".*?</(ol|table)>', page.text)
    return re.findall("<bdi>(.*?)</bdi>", found[0]) if found else []


@pytest.mark.parametrize("how", ["a day passes", "everyone leaves"])
def test_every_match_stays_for_those_who_have_a_seat_and_the_csv_for_the_host(how):
    host, fox, wren = rooms.gather(3, rounds_wanted=1)
    for winner, guesses in ((fox, ["1234"]), (host, ["5555", "1234"])):
        rooms.start(host.seat), winner.play(*guesses), host.press("end")
    host.press("remove", seat=wren.seat.pk)
    lines = [line[:9] for line in results(host)]
    if how == "a day passes":
        rooms.pass_time(host.seat, QUIET_AFTER + timedelta(hours=1))
    else:
        fox.press("leave"), host.press("leave")

    for member in (host, fox):
        assert host.room.get_absolute_url() in member.get("/together/").text
        assert f"{host.room.get_absolute_url()}results/" in member.open().text
        page = words(member.open("results/"))
        assert "Name Played Won Points 🦊 Fox 2 1 10 🦦 Otter 2 1 9" in page
        assert re.search("Match 2 .* 1 🦦 Otter.* 9 points.*Match 1 .* 1 🦊 Fox.* 10 points", page)
        assert ("(CSV)" in page) == ("could not have been" in page) == (member is host)
    assert [line[:9] for line in results(host)] == lines
    assert "Only the host" in words(fox.open("results.csv"))
    stranger = Member()
    stranger.seat = host.seat
    for outsider in (wren, stranger):
        assert host.room.key not in outsider.get("/together/").text
        pages = [outsider.open(page) for page in ("", "screen/", "results/", "results.csv")]
        pages.append(outsider.news("screen"))
        assert not any("Fox" in page.text for page in pages)


def test_the_host_sees_match_by_match_how_many_guesses_could_not_have_been_the_code():
    host, fox, wren = rooms.gather(3, rounds_wanted=1)
    rooms.add_computer(host.seat, "careless")
    wren.seat.has_aligned_hints = True
    wren.seat.save()
    rooms.start(host.seat)
    # 1566 earns a black pin, as it would from 3533. An aligned one says that it is the 1.
    fox.play("1566", "3533", "1234"), wren.play("1566", "3533", "1234")
    assert "could not have been" not in host.open("results/").text
    host.press("end"), rooms.start(host.seat), fox.play("5555", "5551", "5551"), host.press("end")
    assert "🦊 Fox 2 /3 0 /3 W Wren – 1 /3 Match by match" in words(host.open("results/"))
    heading, *lines = results(host)
    assert heading[7:] == ["points", "impossible_guesses", "date", "head_start", "team"]
    assert [line[8] for line in lines] == ["0", "0", "1", "", "0", "2", "0", ""]
    assert {line[9] for line in lines} == {str(timezone.localdate(host.room.round.starts_at))}


def test_the_totals_are_of_every_match_whichever_page_is_shown(monkeypatch):
    monkeypatch.setattr("games.modes.rooms.results.MATCHES_A_PAGE", 2)
    (host,) = rooms.gather(1, rounds_wanted=1)
    for _match in range(3):
        rooms.start(host.seat), host.play("1234")
    for page, shown in (("", [3, 2]), ("2", [1]), ("9" * 30, [1]), ("x", [3, 2])):
        assert [match.number for match in Results(host.room, host.seat, page).matches] == shown
        assert "Otter 3 3 30" in words(host.open(f"results/?page={page}"))
    assert "?page=2" in host.open("results/").text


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
    assert "Computer Careless" in words(host.open())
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
    assert names_in(late.open(), "podium") == ["Otter", "Fox"][:scorers]
    assert names_in(late.open(), "standings") == ["Otter", "Fox", "Wren"]


def test_in_the_results_only_those_who_scored_have_a_place(racing):
    host, fox, _wren = racing
    host.press("end")
    assert re.findall(r"<td>(.)</td>\s*<th", fox.open("results/").text) == ["–", "–", "–"]
    rooms.start(host.seat), fox.play("1234"), host.press("end")
    assert re.findall(r"<td>(.)</td>\s*<th", fox.open("results/").text) == ["1", "–", "–"]
