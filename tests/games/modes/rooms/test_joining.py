import pytest

from games.models import Game
from games.modes.rooms import names, seating
from games.modes.rooms.models import MOST_SEATS, Room
from tests.support import rooms
from tests.support.forms import form_on
from tests.support.games import everything_stored, status_of, words
from tests.support.rooms import Member


def seated(member):
    return [seat.name for seat in member.room.seats.seated()]


def refusal(room, name="Zoë", member=None):
    before = everything_stored()
    answer = (member or Member()).join(room, name)
    assert everything_stored() == before
    return f"{answer.status_code} {words(answer)}"


def test_one_press_opens_a_race_on_mini_of_three_rounds_with_last_call(guest):
    lobby = guest.post("/rooms/", follow=True)
    room = Room.objects.get()
    assert (room.way, room.rules.pegs, room.rounds_wanted) == ("race", 4, 3)
    for text in (room.key, "3 rounds · Last call", "Start round 1", "needs JavaScript"):
        assert text in words(lobby)


def test_looking_at_the_door_stores_nothing_and_one_press_joins(three, guest):
    before = everything_stored()
    form = form_on(guest, three[0].room.get_absolute_url())
    assert everything_stored() == before
    guest.post(*form), guest.post(form.action, {"name": "Again"})
    assert seated(three[0]) == ["Otter", "Fox", "Wren", form.fields["name"]]
    assert names.is_made_up(form.fields["name"])


def test_the_name_offered_is_the_accounts_or_else_the_last_one_used(three, guest, ann):
    door, zoe = three[0].room.get_absolute_url(), Member()
    zoe.join(rooms.gather(1)[0].room, "Zoë")
    guest.force_login(ann)
    assert [form_on(who, door).fields["name"] for who in (guest, zoe)] == ["ann", "Zoë"]


@pytest.mark.parametrize("name", ["Fox", " fOX ", "\uff26ox"])
def test_a_name_in_use_is_refused(three, name):
    assert "Someone in this room has that name" in refusal(three[0].room, name)


def test_of_two_who_were_offered_one_name_the_later_gets_another(three, guest):
    guest.post(three[0].room.get_absolute_url(), {"name": "Fox", "offered": "Fox"})
    assert len(set(seated(three[0]))) == 4


def test_there_are_made_up_names_for_more_than_there_are_animals():
    taken = []
    for _ in range(100):
        taken.append(names.made_up(taken))
    assert len(set(taken)) == 100
    assert all(map(names.is_made_up, taken))


def test_a_made_up_name_has_no_room_for_a_phone_number():
    assert names.is_made_up("fox 12")
    assert not names.is_made_up("Fox 07700900123")


def test_signs_that_print_as_nothing_make_no_new_name(three):
    host, late = three[0], rooms.Member()
    for name in ("Otter\u200b", "Ot\u00adter"):
        assert "Someone in this room has that name." in words(late.join(host.room, name))
    late.join(host.room, "\u200b\u200d")
    assert names.is_made_up(late.seat.name)


def test_a_locked_room_lets_nobody_in_until_it_is_unlocked(three):
    host, fox, _wren = three
    host.press("settings", **rooms.SETTINGS, is_locked="on")
    assert "This room is locked" in refusal(host.room)
    assert "Locked" in words(fox.open())
    host.press("settings", **rooms.SETTINGS)
    assert Member().join(host.room).status_code == 302


def test_made_up_names_only_renames_those_inside_and_refuses_other_names(three):
    host, zoe = three[0], Member()
    zoe.join(host.room, "Zoë")
    host.press("settings", **rooms.SETTINGS, made_up_names_only="on")
    assert all(map(names.is_made_up, seated(host)))
    assert "only made-up names" in refusal(host.room, "Bob")
    assert "only made-up names" in words(zoe.press(f"seats/{zoe.seat.pk}", name="Zoë"))


def test_a_full_room_says_so_until_someone_leaves(db):
    host, *others = rooms.gather(MOST_SEATS)
    assert "This room is full: it has 40 seats." in refusal(host.room)
    assert "This room is full" in words(host.press("computer"))
    host.press("remove", seat=others[1].seat.pk), Member().join(host.room)
    assert "This room is full" in words(host.press("let-back", seat=others[1].seat.pk))
    others[0].press("leave")
    assert Member().join(host.room).status_code == 302


def test_a_removed_seat_stays_out_and_its_game_counts_for_nothing(racing):
    host, fox, _wren = racing
    fox.play("5555"), host.press("remove", seat=fox.seat.pk)
    assert not Game.objects.in_statistics().exists()
    assert "You are no longer in this round." in words(fox.get(fox.game.get_absolute_url()))
    assert fox.news()["Mastermind-Go"] == host.room.get_absolute_url()
    assert "The host has removed you" in refusal(host.room, member=fox)
    assert "Mastermind-Go" not in fox.news("door")


def test_let_back_into_a_locked_room_in_mid_round_they_go_on_with_their_board(racing):
    host, fox, _wren = racing
    fox.confirm("5555"), fox.place("12..", row=2, stamp=7)
    seating.set_admission(seat=host.seat, is_locked=True, made_up_names_only=False)
    host.press("remove", seat=fox.seat.pk), host.news("board")
    host.press("let-back", seat=fox.seat.pk)
    assert "Fox: row 1, 0 black, 0 white" in host.news("board").text
    assert fox.news("door")["Mastermind-Go"] == host.room.get_absolute_url()
    board = fox.open().text
    assert ("Row 2, hole 2: blue" in board, "Secret code: hidden" in board) == (True, True)
    fox.confirm("1234", row=2), host.press("end")
    assert (seated(host), rooms.points(host.seat)[0]) == (["Otter", "Fox", "Wren"], ("Fox", 9))


def test_let_back_in_a_later_round_they_get_its_board(racing):
    host, fox, _wren = racing
    host.press("remove", seat=fox.seat.pk), host.press("end"), rooms.start(host.seat)
    host.press("let-back", seat=fox.seat.pk)
    assert "Solved in 1 row" in status_of(fox.confirm("1234"))


def test_the_name_of_someone_who_was_removed_is_free(three):
    host, fox, _wren = three
    host.press("remove", seat=fox.seat.pk), Member().join(host.room, "Fox")
    assert seated(host) == ["Otter", "Wren", "Fox"]


def test_the_name_of_someone_who_has_left_is_free_but_for_the_hosts(three):
    host, fox, wren = three
    room = host.room
    fox.press("leave"), host.press("leave")
    Member().join(room, "Fox"), Member().join(room, "Otter")
    assert seated(wren) == ["Wren", "Fox"]


def test_someone_let_back_whose_name_was_taken_gets_a_number(three):
    host, fox, _wren = three
    name = "Maximiliane Wolfgang"
    fox.press(f"seats/{fox.seat.pk}", name=name), host.press("remove", seat=fox.seat.pk)
    Member().join(host.room, name), host.press("let-back", seat=fox.seat.pk)
    assert seated(host) == ["Otter", "Maximiliane Wolfg 2", "Wren", name]


def test_a_name_that_the_host_gave_stays_even_after_leaving(three):
    host, fox, _wren = three
    seat = f"seats/{fox.seat.pk}"
    host.press(seat, name="Bo")
    assert "only the host can change it" in words(fox.press(seat, name="Rude"))
    fox.press("leave"), fox.join(host.room, "Rude")
    assert seated(host) == ["Otter", "Wren", "Bo"]
    host.press(seat, name="Cy")
    assert seated(host)[-1] == "Cy"


def test_a_host_who_only_gives_hints_leaves_the_name_to_its_owner(three):
    host, fox, _wren = three
    host.press(f"seats/{fox.seat.pk}", name="Fox", has_aligned_hints="on")
    fox.press(f"seats/{fox.seat.pk}", name="Bo")
    assert seated(host)[1] == "Bo"


def test_leaving_and_coming_back_gives_no_second_try(racing):
    fox = racing[1]
    first = fox.play("5555")
    fox.press("leave"), fox.join(fox.room, "Fox")
    assert (fox.game, fox.game.outcome) == (first, "abandoned")


def test_the_host_renames_anyone_and_others_only_themselves(three):
    host, fox, wren = three
    host.press(f"seats/{fox.seat.pk}", name="Bo")
    wren.press(f"seats/{wren.seat.pk}", name="Cy", has_aligned_hints="on")
    assert "has that name" in words(wren.press(f"seats/{wren.seat.pk}", name="bo"))
    assert seated(host) == ["Otter", "Bo", "Cy"]
    assert not rooms.fresh(wren.seat).has_aligned_hints


def test_open_rooms_are_listed_only_at_home(three, guest, settings):
    locked = rooms.gather(1)[0]
    seating.set_admission(seat=locked.seat, is_locked=True, made_up_names_only=False)
    page = guest.get("/together/").text
    assert (three[0].room.key in page, locked.room.key in page) == (True, False)
    guest.post(*form_on(guest, "/together/", three[0].room.get_absolute_url()))
    assert len(seated(three[0])) == 4
    settings.SITE_URL = "https://games.example.com"
    assert three[0].room.key not in Member().get("/together/").text
    assert three[0].room.key in guest.get("/together/").text


def test_in_mid_round_the_board_leads_to_the_key_and_the_players(racing):
    host, fox, _wren = racing
    assert f'href="{host.room.get_absolute_url()}players/"' in host.open().text
    page = host.open("players/")
    assert f"Room key {host.room.key}" in words(page)
    assert f"/seats/{fox.seat.pk}/" in page.text
    assert f"/seats/{host.seat.pk}/" not in fox.open("players/").text


def test_a_host_who_shows_only_the_big_screen_is_not_away(racing):
    host, fox, _wren = racing
    rooms.pass_time(host.seat, 61)
    assert "End round" in fox.news("board").text
    host.news("screen")
    assert "End round" not in fox.news("board").text
