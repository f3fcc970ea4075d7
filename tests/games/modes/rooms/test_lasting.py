"""A room is there next week, with its name, its seats and their settings."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.models import Game
from games.modes.rooms import moves, seating
from games.modes.rooms.models import AWAY_AFTER, PRESENCE_EVERY, QUIET_AFTER, Room, Seat
from tests.support import rooms
from tests.support.forms import form_on
from tests.support.games import deal, everything_stored, status_of, without_tokens, words
from tests.support.rooms import Member

pytestmark = pytest.mark.django_db
WEEK = timedelta(days=7)


def at_the_top(page):
    return re.search(r'(?s)id="now-playing".*?<bdi>(.*?)</bdi>', page.text)[1]


def test_after_a_day_only_seats_get_in_until_the_host_opens_it_again(racing):
    host, fox, wren = racing
    host.press("end"), wren.press("leave"), rooms.pass_time(host.seat, QUIET_AFTER)
    zoe = Member()
    assert wren.join(host.room, "Wren").status_code == 302
    assert "Only the host" in words(fox.press("open"))
    host.press("start"), host.press("end")
    assert "admits only those who have a seat" in words(zoe.join(host.room, "Zoë"))
    zoe.seat = host.seat
    assert "Mastermind-Go" not in zoe.news("door")

    host.press("open")
    assert zoe.news("door")["Mastermind-Go"] == host.room.get_absolute_url()
    assert zoe.join(host.room, "Zoë").status_code == 302
    assert (host.room.stage, host.room.round.number) == ("reveal", 2)


def test_opened_again_a_week_later_it_is_an_unlocked_lobby_with_the_same_seats(racing):
    host, fox, _wren = racing
    host.press(f"seats/{fox.seat.pk}", name="Bo", has_aligned_hints="on"), host.press("end")
    host.press("settings", **rooms.SETTINGS, room_name=" Class  4B ", is_locked="on")
    rooms.pass_time(host.seat, WEEK), call_command("prune")
    assert "Class 4B" in fox.get("/together/").text
    host.press("open"), fox.open()
    assert (host.room.stage, host.room.is_locked, host.room.match) == ("lobby", False, 2)
    rooms.start(host.seat), host.press("open")  # from a tab that was left open
    assert (host.room.stage, fox.game.rules.aligned, at_the_top(fox.open())) == ("open", True, "Bo")


def test_a_rooms_name_stays_text_and_has_a_limit(three):
    host = three[0]
    assert "at most 20" in words(host.press("settings", **rooms.SETTINGS, room_name="x" * 21))
    host.press("settings", **rooms.SETTINGS, room_name="<i>4B")
    pages = [host.open(page) for page in ("", "screen/", "results/", "settings/", "players/")]
    for page in (*pages, host.get("/together/"), Member().get(host.room.get_absolute_url())):
        assert ("&lt;i&gt;4B" in page.text, "<i>4B" in page.text) == (True, False)


def test_a_host_who_leaves_stays_the_host_and_the_last_to_leave_closes_the_door(three):
    host, fox, wren = three
    host.press("leave")
    assert "Otter is away, so anyone can start." in words(fox.open())
    rooms.start(fox.seat), fox.play("1234"), fox.press("end")
    assert "Start round 2" in words(fox.open())
    assert "Only the host" in words(fox.press("delete"))
    fox.press("leave"), wren.press("leave")
    assert Member().join(host.room).status_code == 409
    assert host.room.key in host.get("/together/").text
    host.join(host.room)
    assert (host.seat.name, "Open the room again" in words(host.open())) == ("Otter", True)


def test_the_host_deletes_it_and_players_keep_their_games(racing):
    host, fox, wren = racing
    won, cut_short, room = fox.play("1234"), wren.play("5555"), host.room
    assert "The room is deleted." in words(host.press("delete"))
    assert (Room.objects.count(), list(Game.objects.in_statistics())) == (0, [won])
    assert wren.get(cut_short.get_absolute_url()).status_code == 200
    assert host.post(f"{room.get_absolute_url()}delete/").status_code == 404


def test_whoever_is_not_there_as_a_round_starts_is_not_in_it(three):
    host, fox, _wren = three
    rooms.pass_time(host.seat, AWAY_AFTER), fox.news(), rooms.start(host.seat)
    assert "Wren" not in without_tokens(host.open("screen/"))
    rooms.pass_time(host.seat, AWAY_AFTER), host.play("1234")
    assert host.room.stage == "open"  # Fox's phone has locked, and is still in it.
    fox.play("1234")
    assert [line[2] for line in rooms.results(host)[1:]] == ["Otter", "Fox"]
    assert "Wren" not in {*rooms.totals(host.seat), *dict(rooms.points(host.seat))}


def test_whoever_comes_late_gets_a_board(three):
    host, fox, _wren = three
    rooms.pass_time(host.seat, AWAY_AFTER), rooms.start(host.seat)
    assert fox.news()["Mastermind-Go"] == fox.game.get_absolute_url()
    assert "Fox: no row yet" in host.open("screen/").text


def test_a_round_that_nobody_is_there_for_waits_for_the_first_who_comes():
    host, fox = rooms.gather(2, way="class")
    rooms.pass_time(host.seat, AWAY_AFTER), rooms.start(host.seat)
    fox.news(), fox.play("1234")
    assert rooms.points(host.seat) == [("Fox", 10)]


def test_turns_are_shared_among_those_who_are_there():
    host, fox, *_absent = rooms.gather(10, way="turns")
    rooms.pass_time(host.seat, AWAY_AFTER)
    assert "at least two people" in words(host.press("start"))
    fox.news(), host.press("start")
    assert (host.room.length, host.room.is_for_two) == (2, True)


def test_whoever_opens_a_room_is_asked_for_their_name_and_offered_the_last(guest):
    assert "at most 20" in words(guest.post("/rooms/", {"name": "x" * 21}))
    assert at_the_top(guest.post("/rooms/", {"name": " Zoë "}, follow=True)) == "Zoë"
    assert form_on(guest, "/together/", "/rooms/").fields["name"] == "Zoë"


def test_the_top_of_every_page_of_a_room_shows_the_seats_name(racing):
    host, fox, _wren = racing
    pages = map(host.open, ["", "players/", "results/", "settings/", f"seats/{fox.seat.pk}/"])
    assert set(map(at_the_top, pages)) == {"Otter"}
    assert at_the_top(host.confirm("1234")) == "Otter"
    host.press(f"seats/{fox.seat.pk}", name="Bo")
    assert at_the_top(fox.news("board")) == "Bo"


def test_a_face_has_the_players_animal_or_that_of_a_made_up_name(three):
    room, faces = three[0].room, []
    for number, name in enumerate(["Zoë", "Tigre 2", "Heron"]):
        member = Member()
        deal(member.token, animal="🐼" if number < 2 else "")
        member.join(room, name), faces.append(member.seat.initial)
    assert faces == ["🐼", "🐯", "H"]


@pytest.mark.parametrize(("name", "shown"), [("Zoë", "🐼"), ("Tiger", "🐯")])
def test_a_seat_follows_its_players_new_face_but_a_made_up_name_keeps_its_animal(name, shown):
    host, fox = rooms.gather(2)
    fox.press(f"seats/{fox.seat.pk}", name=name), host.news()
    fox.post(f"/players/{fox.seat.player_id}/", {"name": "Zoë", "face": "7", "animal": "🐼"})
    rooms.pass_time(host.seat, PRESENCE_EVERY), fox.news()
    assert f'data-peg="7" aria-hidden="true">{shown}<' in host.news().text


def test_a_room_that_is_deleted_under_a_request_is_said_to_be_gone(three, monkeypatch):
    host, fox, _wren = three
    room, leave = host.room, seating.leave
    monkeypatch.setattr(
        seating, "leave", lambda seat: (moves.delete_room(seat=host.seat), leave(seat=seat))
    )
    answer = fox.post(f"{room.get_absolute_url()}leave/", follow=True)
    assert (answer.status_code, "The room is deleted." in words(answer)) == (404, True)


def test_after_a_match_a_guest_with_no_name_keeps_the_seats_with_one_press():
    host, fox = rooms.gather(2, rounds_wanted=1)
    assert "Keep the name" not in fox.open().text
    rooms.start(host.seat), host.press("end")
    form = form_on(fox, host.room.get_absolute_url(), f"/players/{fox.seat.player_id}/")
    assert "Keep the name" not in fox.post(*form, follow=True).text
    player = rooms.fresh(fox.seat).player
    assert (player.name, player.face, player.animal) == ("Fox", fox.seat.face, "🦊")


def test_a_host_has_only_so_many_rooms_and_races_with_the_computer_do_not_count(monkeypatch):
    monkeypatch.setattr(seating, "MOST_ROOMS", 1)
    host, fox = rooms.gather(2)
    fox.post("/rooms/", {"computer": "on"})
    assert fox.post("/rooms/").status_code == 302
    before = everything_stored()
    refusal = host.post("/rooms/")
    assert "Delete one of them first" in words(refusal)
    assert f"{host.room.get_absolute_url()}settings/" in refusal.text
    assert "more than 1 rooms" in words(host.press("make-host", seat=fox.seat.pk))
    assert "more than 1 rooms" in words(Member().join(Room.objects.get(is_solo=True)))
    assert everything_stored() == before
    assert host.post("/rooms/", {"computer": "on"}).status_code == 302
    rooms.pass_time(host.seat, 60), host.press("delete")
    assert host.post("/rooms/").status_code == 302


def test_a_race_with_the_computer_is_pruned_after_a_month(guest):
    guest.post("/rooms/", {"computer": "on"})
    rooms.pass_time(Seat.objects.first(), timedelta(days=31)), call_command("prune")
    assert not Room.objects.exists()


def test_a_room_keeps_only_so_many_seats_and_first_drops_those_with_no_results(racing, monkeypatch):
    monkeypatch.setattr(seating, "MOST_SEATS_KEPT", 4)
    host, fox, _wren = racing
    host.press("end"), fox.press("leave")
    visitor = Member()
    visitor.join(host.room, "Bo"), visitor.press("leave")
    assert Member().join(host.room, "Cy").status_code == 302
    assert "keeps the results of 4 seats" in words(Member().join(host.room, "Di"))
    assert "keeps the results of 4 seats" in words(host.press("computer"))
    assert fox.join(host.room).status_code == 302


def test_a_board_that_ends_with_no_row_tells_of_no_hint(racing):
    host, fox, _wren = racing
    board = fox.game.get_absolute_url()
    host.press("end")
    assert status_of(fox.get(board)).startswith("The round was ended.")
