"""Requests that reach a real server, with two worker processes, at the same moment."""

from collections import Counter

import pytest
from django.conf import settings

from games.middleware.visitors import COOKIE
from games.models import Game
from games.modes.rooms import moves, standings
from games.modes.rooms.models import MOST_SEATS, Round, Seat
from mastermind_site.accounts.models import User
from tests.support import rooms
from tests.support.games import PASSWORD, guesses
from tests.support.server import Server, shared_database
from tests.support.threads import at_once
from tests.support.wire import Wire


def wire_of(server, member):
    wire = Wire(server)
    wire.cookies[COOKIE] = member.token
    wire.get("/together/")
    return wire


def pressing(server, member, button, **fields):
    wire, room = wire_of(server, member), member.room
    address = f"{room.get_absolute_url()}{button}/"
    return lambda: wire.post(address, htmx=False, step=room.step, **fields)


def confirming(server, member, pegs, row=1):
    wire, address = wire_of(server, member), f"/games/{member.game.pk}/confirm/"
    return lambda: wire.post(address, row=row, pegs=pegs, pinned="....")


def asking(server, member):
    wire, address = wire_of(server, member), f"/rooms/news/{member.room.token}/?page=room"
    return lambda: wire.get(address)


def statuses(*requests):
    return at_once(lambda number: requests[number]().status, copies=len(requests))


@pytest.mark.parametrize("again", [False, True], ids=["Start", "Play again"])
def test_a_press_on_four_devices_starts_one_round(server, again):
    host, *others = rooms.gather(5, rounds_wanted=1)
    rooms.add_computer(host.seat)
    if again:
        rooms.start(host.seat), rooms.lead(moves.end_round, host.seat)
    rooms.pass_time(host.seat, 60)
    assert statuses(*(pressing(server, member, "start") for member in others)) == [302] * 4
    assert Round.objects.count() == 1 + again
    assert Game.objects.filter(kind_name="room").unfinished().count() == 4


def test_the_last_players_finish_together_and_the_round_ends_once_with_all_results(server):
    members = rooms.gather(4, rounds_wanted=1)
    wins = Counter()
    for _match in range(3):
        rooms.start(members[0].seat)
        assert statuses(*(confirming(server, member, "1234") for member in members)) == [200] * 4
        assert members[0].room.stage == "podium"
        assert [points for _name, points in rooms.points(members[0].seat)] == [10] * 4
        rows = standings.of_match(members[0].room)
        wins.update(row.seat.pk for row in rows if row.place == 1)
        assert all(row.seat.matches_won == wins[row.seat.pk] for row in rows)


def test_many_requests_after_the_deadline_close_the_round_once(server):
    host, *late = rooms.gather(4, rounds_wanted=1, clock="2")
    rooms.start(host.seat), host.play("1234")
    requests = [confirming(server, member, "1234") for member in late]
    requests += [asking(server, member) for member in late]
    rooms.pass_time(host.seat, 120)
    assert statuses(*requests) == [200] * 6
    assert [member.game.rows_used for member in late] == [0, 0, 0]
    assert rooms.fresh(host.seat).matches_won == 1


def joining(server, room, name):
    wire = wire_of(server, rooms.Member())
    return lambda: wire.post(room.get_absolute_url(), htmx=False, name=name)


def test_one_of_many_gets_a_name_and_one_the_last_seat(server):
    room = rooms.gather(MOST_SEATS - 2)[0].room
    assert sorted(statuses(*(joining(server, room, "Zoë") for _ in range(3)))) == [302, 400, 400]
    assert sorted(statuses(*(joining(server, room, name) for name in "ABC"))) == [302, 409, 409]
    assert Seat.objects.count() == MOST_SEATS


@pytest.mark.parametrize("button", ["start", "end"])
def test_a_press_a_sign_in_a_removal_and_moves_in_two_rooms_do_not_block_each_other(server, button):
    """On PostgreSQL, locks that are taken in different orders would make one of them a 503."""
    for number in range(3):
        user = User.objects.create_user(f"ann {number}", password=None)
        host, fox, wren, heron = rooms.gather(4)
        other_host, *_others = rooms.open_room(None, heron.token, wren.token, fox.token, user)
        rooms.start(other_host)
        if button == "end":
            rooms.start(host.seat)
        elsewhere = Game.objects.get(entry__round__room=other_host.room, player=heron.seat.player)
        moving, signing, removing = (wire_of(server, member) for member in (heron, fox, wren))
        new_account = {"username": f"bob {number}", "password1": PASSWORD, "password2": PASSWORD}
        row = {"row": 1, "pegs": "1234", "pinned": "...."}
        requests = [
            (moving, f"/games/{elsewhere.pk}/confirm/", row),
            (signing, "/accounts/signup/", new_account),
            (
                removing,
                f"/players/{wren.seat.player_id}/remove/",
                {"name": wren.seat.player.shown_name},
            ),
        ]
        posts = [lambda r=r: r[0].post(r[1], htmx=False, **r[2]) for r in requests]
        assert statuses(pressing(server, host, button), *posts) == [302] * 4
        assert rooms.fresh(fox.seat).player.user.username == f"bob {number}"
        assert [seat.name for seat in host.room.seats.seated()] == ["Otter", "Fox", "Heron"]
        assert fox.game.player == rooms.fresh(fox.seat).player


def test_a_round_goes_on_after_the_server_is_killed(transactional_db):
    host, fox = rooms.gather(2)
    rooms.start(host.seat)
    with Server(settings.DATA_DIR, "--workers", "1", **shared_database()) as server:
        assert confirming(server, fox, "5555")().status == 200
        server.kill(workers_too=True)
        server.start()
        confirming(server, fox, "1234", row=2)(), confirming(server, host, "1234")()
        assert "9 points" in asking(server, fox)().text
    assert rooms.points(host.seat) == [("Otter", 10), ("Fox", 9)]


def test_two_who_are_let_into_one_seat_at_once_do_not_both_get_it(server):
    host, fox = rooms.gather(2)
    fox.press("leave")
    claimers = [rooms.Member(), rooms.Member()]
    for claimer in claimers:
        claimer.claim(fox.seat)
    presses = [pressing(server, host, "claims", grant=one.pk) for one in host.room.claims.all()]
    assert statuses(*presses) == [302, 302]
    assert sorted("Leave the room" in one.open().text for one in claimers) == [False, True]
    assert (host.room.seats.count(), host.room.claims.count()) == (2, 0)


@pytest.mark.parametrize("second", ["the same person", "the next to choose"])
def test_two_confirms_of_a_teams_row_play_one(server, second):
    members = rooms.gather(4, way="team")
    rooms.start(members[0].seat, "1234")
    other = members[second != "the same person"]
    requests = [confirming(server, members[0], "1122"), confirming(server, other, "3344")]
    if other is not members[0]:
        requests.append(pressing(server, members[0], "pass-choice", turn=2))
    assert set(statuses(*requests)) <= {200, 302}
    (rows,) = {tuple(guesses(member.game)) for member in members}
    assert len(rows) == 1 or (rows, other) == ((), members[1])
    assert Round.objects.get().team.rows_used == len(rows)
