"""A room's games among a player's others, and rooms in the admin."""

import pytest
from django.contrib.auth.models import Permission

from games.models import Game
from records.models import LeaderboardEntry, Record
from tests.support import rooms
from tests.support.games import deal, fresh, play_rows, status_of, words


def test_a_rooms_game_is_in_the_history_and_can_be_reviewed_but_sets_no_record(guest, ann):
    ordinary = play_rows(deal(ann), "5555")
    (seat,) = rooms.open_room(ann)
    rooms.start(seat)
    game = guest.game = rooms.play(seat, "1122", "1234")
    guest.force_login(ann)
    assert f"/history/{game.pk}/" in guest.get("/history/").text
    assert guest.move("review").status_code < 400
    assert guest.get(f"/history/{game.pk}/").status_code == 200
    assert (Record.objects.count(), LeaderboardEntry.objects.count()) == (0, 0)
    assert (guest.game_on_board, fresh(ordinary).phase) == (ordinary, "guessing")


def test_a_codemakers_board_is_not_in_the_history(db):
    teacher, fox = rooms.gather(2, way="class")
    board = rooms.start(teacher.seat).codemakers_game
    fox.play("1234")
    assert str(board.pk) not in teacher.get("/history/").text


def close(client, room, **fields):
    return client.post(
        "/admin/games/room/", {"action": "close", "_selected_action": room.pk, **fields}
    )


def test_the_admin_lists_rooms_and_closes_one_after_asking(racing, admin_client):
    host, (other,) = racing[0], rooms.gather(1)
    found = admin_client.get("/admin/games/room/", {"q": host.room.key})
    assert list(found.context["cl"].result_list) == [host.room]
    assert "Otter, Fox, Wren" in admin_client.get(f"/admin/games/room/{host.room.pk}/change/").text
    assert "Close 1 room?" in close(admin_client, host.room).text
    assert host.room.stage == "open"
    close(admin_client, host.room, post="yes")
    assert (host.room.stage, host.room.is_open, other.room.is_open) == ("lobby", False, True)
    assert "admits only those who have a seat" in words(rooms.Member().join(host.room))
    assert "Open the room again" in words(host.open())


def test_a_game_that_the_admin_cuts_short_counts_for_nothing(racing, admin_client):
    host, fox, _wren = racing
    won, cut_short = host.play("1234"), fox.play("5555")
    close(admin_client, host.room, post="yes")
    assert list(Game.objects.in_statistics()) == [won]
    board = fox.get(cut_short.get_absolute_url())
    assert "counts for nothing" in status_of(board)
    assert f"/history/{cut_short.pk}/" not in board.text + fox.get("/history/").text


@pytest.mark.parametrize("way", ["race", "turns"])
def test_a_round_that_the_admin_stops_before_anyone_solves_it_is_not_played(way, admin_client):
    host, fox = rooms.gather(2, way=way, rounds_wanted=1)
    rooms.add_computer(host.seat, "expert"), rooms.start(host.seat)
    cut_short = fox.play("5555")
    close(admin_client, host.room, post="yes")
    assert "No round has been played yet." in words(host.open("results/"))
    assert not host.room.seats.filter(matches_won__gt=0).exists()
    assert "counts for nothing" in status_of(fox.get(cut_short.get_absolute_url()))
    assert rooms.start(host.seat).number == 1


def test_staff_who_may_only_look_cannot_close_a_room(three, guest, ann):
    ann.is_staff = True
    ann.save()
    ann.user_permissions.add(Permission.objects.get(codename="view_room"))
    guest.force_login(ann)
    assert three[0].room.key in guest.get("/admin/games/room/").text
    close(guest, three[0].room, post="yes")
    assert three[0].room.stage == "lobby"
