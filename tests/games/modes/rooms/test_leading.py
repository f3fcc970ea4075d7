import pytest

from games.modes.rooms.models import AWAY_AFTER
from tests.support import rooms
from tests.support.games import everything_stored, status_of, words
from tests.support.rooms import results

FOR_THE_HOST = [
    "start",
    "end",
    "pass",
    "draw",
    "computer",
    "remove",
    "let-back",
    "make-host",
    "settings",
]


@pytest.mark.parametrize("button", [*FOR_THE_HOST, "seats/{}"])
def test_a_hosts_action_by_someone_else_is_refused_and_changes_nothing(three, button):
    _host, fox, wren = three
    before = everything_stored()
    fields = {**rooms.SETTINGS, "clock": "2", "seat": wren.seat.pk, "name": "Bo"}
    assert "Only the host can do that." in words(fox.press(button.format(wren.seat.pk), **fields))
    assert everything_stored() == before


def test_the_host_can_remove_neither_themselves_nor_a_seat_of_another_room(three):
    host, (stranger,) = three[0], rooms.gather(1)
    before = everything_stored()
    assert "You are the host" in words(host.press("remove", seat=host.seat.pk))
    assert "not in this room" in words(host.press("remove", seat=stranger.seat.pk))
    assert everything_stored() == before


def test_the_game_cannot_be_changed_during_a_round_but_the_room_can_be_locked(racing):
    host = racing[0]
    same = {**rooms.SETTINGS, "type": "custom", "pegs": 4, "colours": 6, "rows": 10}
    assert "A round is being played" in words(host.press("settings", **same | {"pegs": 5}))
    host.press("settings", **same, is_locked="on")
    assert (host.room.stage, host.room.rules.pegs, host.room.is_locked) == ("open", 4, True)


def test_other_rules_between_rounds_start_the_match_afresh(racing):
    host = racing[0]
    host.play("1234"), host.press("end")
    host.press("settings", **rooms.SETTINGS | {"type": "mega"})
    assert (host.room.stage, dict(rooms.points(host.seat))["Otter"]) == ("lobby", 0)
    assert rooms.start(host.seat, "123456").number == 1


@pytest.mark.parametrize("way", ["race", "turns", "class"])
def test_a_host_who_sleeps_for_hours_stays_the_host(db, way):
    host, fox, wren = rooms.gather(3, way=way)
    rooms.pass_time(host.seat, 5 * 3600)
    assert "Add a computer player" not in fox.news().text
    for button in ("remove", "make-host", "computer", "settings"):
        assert "Only the host" in words(fox.press(button, seat=wren.seat.pk))
    assert "Only the host" in words(fox.open("results.csv"))
    assert host.room.host == host.seat


def test_nobody_leads_a_class_while_its_host_is_away(db):
    host, fox = rooms.gather(2, way="class")
    for button, move_on in (
        ("start", lambda: host.press("start")),
        ("draw", lambda: host.press("draw")),
        ("end", lambda: host.press("end")),
    ):
        rooms.pass_time(host.seat, AWAY_AFTER)
        step, shown = host.room.step, fox.news("board" if button == "end" else "room").text
        assert ("Otter" in shown or button == "end", f"/{button}/" in shown) == (True, False)
        fox.press(button)
        assert host.room.step == step
        move_on()
        assert host.room.step > step


def test_the_host_hands_the_room_to_a_person_and_stays_in_it(three):
    host, fox, _wren = three
    computer = rooms.add_computer(host.seat)
    offered = [
        "Make host" in host.open(f"seats/{s.pk}/").text for s in (fox.seat, computer, host.seat)
    ]
    assert offered == [True, False, False]
    assert "not in this room" in words(host.press("make-host", seat=computer.pk))
    assert "Waiting for Fox to start." in words(host.press("make-host", seat=fox.seat.pk))
    assert "Only the host" in words(host.press("make-host", seat=host.seat.pk))
    assert "Start round 1" in words(fox.open())


def test_the_new_host_of_a_class_hides_the_code_that_was_awaited(db):
    host, fox, _wren = rooms.gather(3, way="class")
    host.press("start")
    assert "Fox is hiding a code." in words(host.press("make-host", seat=fox.seat.pk))
    assert "Place a code for the others" in status_of(fox.open())


def test_the_results_have_a_line_for_each_seat_in_each_finished_round(racing):
    host, fox, wren = racing
    fox.play("5555", "1234"), wren.move("give-up"), host.press("end")
    rooms.start(host.seat), fox.play("1234")
    assert [[*line[:6], line[7]] for line in results(host)] == [
        ["match", "round", "name", "computer", "result", "rows", "points"],
        ["1", "1", "Otter", "", "stopped", "0", "0"],
        ["1", "1", "Fox", "", "solved", "2", "9"],
        ["1", "1", "Wren", "", "gave_up", "0", "0"],
    ]
    assert "Only the host" in words(fox.open("results.csv"))


def test_a_name_stays_text_on_every_page_and_in_the_results(db):
    (host,) = rooms.gather(1, rounds_wanted=1)
    host.press(f"seats/{host.seat.pk}", name='=1+"<b>,x')

    def pages():
        return [host.open(), host.open("screen/"), rooms.Member().get(host.room.get_absolute_url())]

    lobby = pages()
    rooms.start(host.seat)
    playing = [host.open("screen/"), host.news("board")]
    host.play("1234")
    for page in (*lobby, *playing, *pages(), host.get("/together/")):
        assert ("=1+&quot;&lt;b&gt;,x" in page.text, "<b>,x" in page.text) == (True, False)
    assert results(host)[1][2] == "'=1+\"<b>,x"
