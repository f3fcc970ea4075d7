"""“That's me”: only the host gives a seat, and nothing goes with it but its results."""

import json
import re

import pytest

from games.models import Player
from games.modes.rooms import claims, seating
from games.modes.rooms.models import AWAY_AFTER, CLAIM_WAITS_FOR, QUIET_AFTER, Claim
from mastermind_site.accounts import deleting, merging
from tests.support import rooms
from tests.support.games import everything_stored, words
from tests.support.rooms import Member

pytestmark = pytest.mark.django_db


@pytest.fixture
def later(db):
    """Fox has won a match. Now only the host is here."""
    host, fox, wren = rooms.gather(3, rounds_wanted=1)
    rooms.start(host.seat), fox.play("1234"), host.press("end")
    rooms.pass_time(host.seat, AWAY_AFTER), host.news()
    return host, fox, wren


def claimed(seat):
    member = Member()
    member.claim(seat)
    member.asked = Claim.objects.latest("pk")
    return member


def is_in(member):
    return "Leave the room" in member.open().text


def all_at_once(host):
    return re.search(r'name="grant_all" value="(.*?)"', host.open().text)[1]


def test_the_claimer_gets_the_seat_and_its_results_and_nothing_else(later):
    host, fox, _wren = later
    old_game, old_player = fox.game, fox.seat.player
    door = words(Member().get(host.room.get_absolute_url()))
    assert "Have you played here before? 🦊 Fox That’s me W Wren That’s me Your name" in door
    new = claimed(fox.seat)
    assert f"your number is: {new.asked.number}" in words(new.open())
    assert f"Fox Number {new.asked.number}" in words(host.open())
    assert (is_in(new), "Asking" in fox.open("players/").text) == (False, False)

    rooms.pass_time(host.seat, AWAY_AFTER)
    new = claimed(fox.seat)
    host.press("claims", grant=new.asked.pk)
    assert (is_in(new), is_in(fox)) == (True, False)
    assert rooms.fresh(old_game).player == old_player
    assert new.get(old_game.get_absolute_url()).status_code == 404
    assert fox.get(f"/history/{old_game.pk}/").status_code == 200
    data = new.get(f"/players/{new.asked.player_id}/data/").getvalue().decode()
    assert json.loads(data)["rooms"][0]["rounds"] == [{"game": None, "points": 10}]
    rooms.start(host.seat), new.play("5555", "1234"), host.press("end")
    assert rooms.totals(host.seat)["Fox"] == (2, 2, 19)


@pytest.mark.parametrize(
    "headers",
    [{}, {"X-Forwarded-For": "127.0.0.1", "X-Real-IP": "::1", "Remote-User": "Fox"}],
    ids=["loopback", "forged headers"],
)
def test_nobody_gets_a_seat_by_its_name_or_by_where_they_ask_from(later, headers):
    host, fox, _wren = later
    eve, door = Member(headers=headers, REMOTE_ADDR="127.0.0.1"), host.room.get_absolute_url()
    assert "press “That’s me”" in words(eve.post(door, {"name": "fox"}))
    eve.cookies["mastermind_player"] = str(fox.seat.player_id)
    eve.post(door, {"name": "Fox", "as_player": fox.seat.player_id, "seat": fox.seat.pk})
    eve.claim(fox.seat)
    own = Claim.objects.get().pk
    eve.press("claims", grant=own), eve.press("claims", grant_all=own)
    assert "Fox" not in eve.get(f"{door}results/?as_player={fox.seat.player_id}").text
    assert (is_in(eve), rooms.fresh(fox.seat).player) == (False, fox.seat.player)


def test_only_the_host_answers_even_while_away(later):
    host, fox, wren = later
    new = claimed(fox.seat)
    rooms.pass_time(host.seat, AWAY_AFTER)
    for button in ("grant", "grant_all", "turn_down"):
        assert "Only the host" in words(wren.press("claims", **{button: new.asked.pk}))
    assert "Asking for their seats" not in wren.open().text
    assert Claim.objects.get() == new.asked


def test_only_an_absent_persons_seat_in_this_room_can_be_asked_for(later):
    host, fox, wren = later
    computer, (elsewhere, *_) = rooms.add_computer(host.seat), rooms.gather(2)[::-1]
    host.press("remove", seat=wren.seat.pk), host.press("leave"), elsewhere.press("leave")
    rooms.pass_time(host.seat, AWAY_AFTER), fox.news()
    eve, before = Member(), everything_stored()
    eve.seat = host.seat
    for seat in (host.seat, fox.seat, wren.seat, computer, elsewhere.seat):
        assert "That seat is not free." in words(eve.press("claim", seat=seat.pk))
    assert everything_stored() == before


@pytest.mark.parametrize("why", ["locked", "closed", "removed", "seated", "the host"])
def test_whoever_could_not_join_cannot_ask(later, why):
    host, fox, wren = later
    asker = {"removed": wren, "seated": wren, "the host": host}.get(why) or Member()
    {
        "locked": lambda: host.press("settings", **rooms.SETTINGS, is_locked="on"),
        "closed": lambda: rooms.pass_time(host.seat, QUIET_AFTER),
        "removed": lambda: host.press("remove", seat=wren.seat.pk),
        "seated": wren.news,
        "the host": lambda: host.press("leave"),
    }[why]()
    assert "That’s me" not in asker.claim(fox.seat).text
    assert not Claim.objects.exists()


def test_no_seat_changes_hands_during_a_round(later):
    host, fox, wren = later
    new = claimed(fox.seat)
    rooms.start(host.seat)
    assert "when this round is over" in words(Member().claim(wren.seat))
    host.press("claims", grant=new.asked.pk)
    assert rooms.fresh(fox.seat).player == fox.seat.player
    host.press("end"), host.press("claims", grant=new.asked.pk)
    assert is_in(new)


def test_all_at_once_is_for_those_who_were_shown_and_whose_seat_nobody_else_wants():
    host, *others = rooms.gather(5)
    rooms.pass_time(host.seat, AWAY_AFTER)
    fox, wren, heron = (claimed(other.seat) for other in others[:3])
    shown = all_at_once(host)
    rival, badger = claimed(fox.seat), claimed(others[3].seat)
    assert host.open().text.count("Not the only one who asks") == 2
    host.press("claims", grant_all=shown), host.press("claims", grant_all=shown)
    assert [is_in(one) for one in (fox, rival, wren, heron, badger)] == [0, 0, 1, 1, 0]

    host.press("claims", grant=fox.asked.pk)
    assert "no longer waiting" in words(host.press("claims", grant=rival.asked.pk))
    assert (is_in(fox), is_in(rival)) == (True, False)


@pytest.mark.parametrize("how", ["turned down", "withdrawn", "too old", "changed", "owner back"])
def test_a_claim_that_is_gone_is_not_granted_from_a_stale_tab(later, how):
    host, fox, wren = later
    new = claimed(fox.seat)
    news = f"/rooms/news/{host.room.token}/?page=door&claim"
    assert "Mastermind-Go" not in new.get(news)
    {
        "turned down": lambda: host.press("claims", turn_down=new.asked.pk),
        "withdrawn": lambda: new.press("unclaim"),
        "too old": lambda: rooms.pass_time(host.seat, CLAIM_WAITS_FOR),
        "changed": lambda: new.claim(wren.seat),
        "owner back": fox.news,
    }[how]()
    assert "no longer waiting" in words(host.press("claims", grant=new.asked.pk))
    assert not is_in(new)
    if how != "changed":
        assert "You did not get that seat." in words(new.get(new.get(news)["Mastermind-Go"]))


def test_a_second_tap_keeps_the_claim_and_its_number(later):
    new = claimed(later[1].seat)
    new.claim(new.seat)
    assert Claim.objects.get() == new.asked


def test_only_so_many_can_wait(later, monkeypatch):
    monkeypatch.setattr(claims, "MOST_CLAIMS", 1)
    claimed(later[1].seat)
    assert "waiting for the host already" in words(Member().claim(later[2].seat))


def test_in_a_full_room_an_absent_seat_can_still_be_taken_back(later, monkeypatch):
    monkeypatch.setattr(seating, "MOST_SEATS", 3)
    host, fox, _wren = later
    door = words(Member().get(host.room.get_absolute_url()))
    assert ("This room is full" in door, "That’s me" in door) == (True, True)
    new = claimed(fox.seat)
    host.press("claims", grant=new.asked.pk)
    assert is_in(new)


def test_someone_who_joined_as_new_by_mistake_leaves_and_gets_both_seats_results(later):
    host, fox, _wren = later
    new = Member()
    new.join(host.room, "Bo"), rooms.start(host.seat), new.play("1234"), host.press("end")
    new.press("leave"), new.claim(fox.seat), host.press("claims", grant=Claim.objects.get().pk)
    assert (rooms.totals(host.seat)["Fox"], host.room.seats.count()) == ((2, 2, 20), 3)


def test_a_claim_follows_a_merge_is_in_the_download_and_goes_with_its_player(later, ann):
    host, fox, _wren = later
    new = claimed(fox.seat)
    merging.merge(guest=new.asked.player, into=Player(user=ann))
    new.force_login(ann)
    data = json.loads(new.get("/accounts/data/").getvalue())
    assert [claim["key"] for claim in data["claims"]] == [host.room.key]
    assert "Asking" in host.news().text
    deleting.delete_user(ann)
    news = host.news()
    assert (news.status_code, "Asking" in news.text) == (200, False)


def test_deleting_whoever_had_the_seat_takes_the_name_that_they_played_under(later):
    host, fox, _wren = later
    new = claimed(fox.seat)
    host.press("claims", grant=new.asked.pk), new.press(f"seats/{fox.seat.pk}", name="Bo")
    deleting.delete_player(fox.seat.player)
    assert "Fox" not in str(everything_stored())
    assert (is_in(new), rooms.totals(host.seat)["Bo"]) == (True, (1, 1, 10))


@pytest.mark.parametrize("then", ["claims it back", "is deleted"])
def test_on_a_classmates_computer_a_claim_leaves_the_classmates_seat_whole(later, then):
    host, fox, wren = later
    before = rooms.totals(host.seat), rooms.results(host)
    foxs_seat = fox.seat
    fox.press("leave"), fox.claim(wren.seat), host.press("claims", grant=Claim.objects.get().pk)
    assert is_in(fox)
    assert (rooms.totals(host.seat), rooms.results(host)) == before
    if then == "is deleted":
        deleting.delete_player(foxs_seat.player)
        assert "Fox" not in str(everything_stored())
    else:
        new = claimed(foxs_seat)
        host.press("claims", grant=new.asked.pk)
        assert (is_in(new), rooms.totals(host.seat)) == (True, before[0])


def test_a_claimed_seat_keeps_its_name_when_whoever_had_it_is_deleted(later):
    host, fox, _wren = later
    host.press("claims", grant=claimed(fox.seat).asked.pk)
    deleting.delete_player(fox.seat.player)
    assert rooms.totals(host.seat)["Fox"] == (1, 1, 10)
