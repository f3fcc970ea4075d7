"""Signing in, deleting and pruning, while a room is played."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.models import Game
from games.modes.rooms import moves, seating, solo
from games.modes.rooms.models import Room, Seat
from mastermind_site.accounts import merging
from mastermind_site.accounts.deleting import delete_user
from tests.support import rooms
from tests.support.games import everything_stored, player_for, status_of, without_tokens, words
from tests.support.rooms import Member

pytestmark = pytest.mark.django_db


def test_a_seat_follows_its_guest_into_an_account(racing, ann):
    host = racing[0]
    host.confirm("5555"), host.sign_in()
    assert (host.room.host, host.room.host.player.user) == (host.seat, ann)
    assert "Solved in 2 rows" in status_of(host.confirm("1234", row=2))


def test_if_both_have_a_seat_the_accounts_stays(ann):
    guest = Member()
    guest.seat, _fox, own = rooms.open_room(guest.token, None, ann)
    rooms.start(guest.seat), guest.play("5555"), guest.sign_in()
    assert [seat.name for seat in guest.room.seats.seated()] == ["Fox", "Wren"]
    assert guest.room.host == own
    assert guest.open().redirect_chain == [(rooms.game_of(own).get_absolute_url(), 302)]
    assert "Secret code: red" not in guest.get(guest.game.get_absolute_url()).text


def test_a_host_stays_the_host_on_signing_in_to_an_account_that_was_removed(ann):
    host = Member()
    host.seat, _fox, own = rooms.open_room(host.token, None, ann)
    host.press("remove", seat=own.pk), host.sign_in()
    assert (host.room.host, host.room.host.player.user) == (host.seat, ann)


def test_signing_in_again_and_again_leaves_the_seat_its_game(ann):
    host, own = rooms.open_room(None, ann)
    guests = [Member(), Member()]
    guests[0].join(host.room, "Bo"), guests[0].press("leave")
    rooms.start(host), rooms.play(own, "5555"), seating.leave(seat=own)
    guests[0].sign_in(), guests[1].join(host.room, "Cy"), guests[1].sign_in()
    assert "Solved in 1 row" in status_of(guests[1].confirm("1234"))


def test_deleting_an_account_takes_its_names_and_leaves_the_others_results(ann):
    guest = Member()
    own, fox, wren, _guest = rooms.open_room(ann, None, None, guest.token, way="turns")
    guest.sign_in()
    rooms.start(own), rooms.play(fox, "5555", "1234")
    delete_user(ann)
    rooms.play(wren, "1234")
    assert rooms.points(fox)[:2] == [("Wren", 10), ("Fox", 9)]
    assert rooms.room_of(fox).round.secret == "1234"
    assert set(Seat.objects.values_list("name", flat=True)) == {"", "Fox", "Wren"}


def test_deleting_an_account_takes_its_name_out_of_finished_rounds(ann):
    own, fox = rooms.open_room(ann, None, way="turns")
    for solver in (fox, own):
        rooms.start(own), rooms.play(solver, "1234")
    assert "Otter" in str(everything_stored())
    delete_user(ann)
    assert "Otter" not in str(everything_stored())


def test_removing_a_devices_player_leaves_their_seat_and_may_end_the_round(racing):
    host, fox, wren = racing
    host.play("1234"), wren.play("1234"), fox.play("5555")
    fox.post(f"/players/{fox.seat.player_id}/remove/", {"name": "Guest"})
    assert host.room.stage == "reveal"
    page = host.open()
    assert ("Someone who left" in words(page), "Fox" in without_tokens(page)) == (True, False)


def test_the_download_has_ones_own_seats_and_points(ann, guest):
    own, fox = rooms.open_room(ann, None)
    rooms.start(own), rooms.play(fox, "1234")
    game = rooms.play(own, "5555", "1234")
    guest.force_login(ann)
    text = guest.get("/accounts/data/").getvalue().decode()
    (room,) = json.loads(text)["rooms"]
    assert (room["name"], room["rounds"]) == ("Otter", [{"game": str(game.pk), "points": 9}])
    assert (room["is_host"], room["room_name"]) == (True, "")
    assert room["matches"] == [{"match": 1, "points": 9, "guesses": 2, "impossible_guesses": 0}]
    assert "Fox" not in text


@pytest.mark.parametrize("url", ["", "https://games.example.com"])
def test_prune_ends_forgotten_rounds_and_deletes_old_rooms_but_not_their_games(settings, url):
    settings.SITE_URL, kept = url, 365
    old, forgotten, in_use = (rooms.gather(2, way="class")[1] for _ in range(3))
    games = []
    for member, days in ((old, kept + 2), (forgotten, kept), (in_use, 0)):
        rooms.start(member.room.host)
        games.append(member.play("5555"))
        rooms.pass_time(member.seat, timedelta(days))
    call_command("prune")
    assert set(Room.objects.all()) == {forgotten.room, in_use.room}
    assert [rooms.fresh(game).outcome for game in games] == ["lost", "lost", ""]
    for page in (games[0].get_absolute_url(), f"/history/{games[0].pk}/"):
        assert "Secret code: red" in old.get(page).text


def test_a_room_goes_with_the_last_person_who_could_come_back(ann):
    solo.race_the_computer(player=player_for(ann))
    delete_user(ann)
    assert (Room.objects.count(), Game.objects.count()) == (0, 0)


def test_the_name_of_a_room_goes_with_its_host(ann):
    own, _fox = rooms.open_room(ann, None)
    seating.name_the_room(seat=own, name="Otter’s club")
    delete_user(ann)
    assert "Otter" not in str(everything_stored())


@pytest.mark.parametrize("who", ["an account", "a guest"])
def test_two_seats_of_one_person_become_one_and_their_results_add_up(ann, who):
    host = Member()
    host.seat, own = rooms.open_room(host.token, ann if who == "an account" else None)
    Room.objects.update(rounds_wanted=1)
    rooms.start(host.seat), rooms.play(own, "1234"), host.press("end")
    rooms.pass_time(own, timedelta(hours=1))
    twin = Member()
    twin.join(host.room, "Bo"), rooms.start(host.seat)
    twin.play("5555", "1234"), host.press("end")
    merging.merge(guest=twin.seat.player, into=own.player)
    assert rooms.totals(host.seat) == {"Fox": (2, 2, 19), "Otter": (2, 0, 0)}
    assert host.room.seats.count() == 2


def test_a_match_that_both_seats_played_counts_once(ann):
    guest = Member()
    host, own, guest.seat = rooms.open_room(None, ann, guest.token, rounds_wanted=1)
    rooms.start(host), guest.play("1234"), rooms.play(own, "5555", "1234")
    rooms.lead(moves.end_round, host), guest.sign_in()
    assert rooms.totals(host)["Fox"] == (1, 0, 9)


def test_signing_in_to_an_absent_seat_in_mid_round_gives_no_second_board(ann):
    guest = Member()
    host, own, guest.seat = rooms.open_room(None, ann, guest.token)
    rooms.pass_time(host, 60), rooms.arrive(guest.seat), rooms.start(host)
    begun = guest.play("5555")
    guest.sign_in()
    assert guest.open().redirect_chain == [(begun.get_absolute_url(), 302)]
    assert Game.objects.filter(kind_name="room", player=own.player).get() == begun
