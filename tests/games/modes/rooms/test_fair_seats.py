import html
import json
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from games.models import Game, RowReview
from games.modes.rooms import moves, standings
from games.modes.rooms.models import Room, RoundEntry
from games.moves.reviews import review_rows
from games.rules import Rules, errors, play, score
from games.rules.race import Total, places
from mastermind_site.accounts.download import json_pieces
from tests.support import rooms
from tests.support.games import MINI, words
from tests.support.rooms import Member

pytestmark = pytest.mark.django_db


@pytest.fixture
def given(monkeypatch):
    """A head start of 1122 and 5566, in either order."""
    codes = iter([(1, 1, 2, 2), (5, 5, 6, 6)] * 9)
    monkeypatch.setattr(play, "draw_secret", lambda rules: next(codes))


def start(count=2, *, fox, **choices):
    members = rooms.gather(count, **choices)
    rooms.make_fair(members[1].seat, **fox)
    rooms.start(members[0].seat)
    return members


def ahead(**choices):
    return start(fox={"head_start_rows": 2}, **choices)


def test_only_the_host_chooses_and_it_applies_from_the_next_round(racing):
    host, fox, _wren = racing
    helps = {"name": "Fox", "head_start_rows": 2, "has_no_clock": "on"}
    fox.press(f"seats/{fox.seat.pk}", **helps)
    assert "Head start" not in host.open("players/").text
    assert host.press(f"seats/{fox.seat.pk}", name="Fox", head_start_rows=3).status_code == 400
    host.press(f"seats/{fox.seat.pk}", **helps)
    assert "Head start" not in host.news("board").text
    host.press("end"), rooms.start(host.seat)
    assert fox.game.rows_used == 2
    assert {"Head start", "No clock"} <= {*re.findall('title="(.+?)"', host.news("board").text)}


def test_given_rows_are_scored_and_are_never_the_secret_or_each_other():
    rules = Rules(3, 2, head_start=2)
    for _game in range(100):
        state = play.start_ahead(rules, (1, 2, 1))
        assert len({(1, 2, 1), *state.guesses}) == 3
        assert all(turn.score == score((1, 2, 1), turn.guess) for turn in state.turns)


def test_they_cost_no_row_of_even_the_longest_board(given):
    host, fox = ahead(rules=replace(MINI, rows=12))
    fox.play(*["6666"] * 11)
    page = fox.move("confirm", row=14, pegs="1234", pinned="....", stamp=1)
    assert "Solved in 12 rows" in page.text
    host.play(*["6666"] * 11, "1234")
    assert dict(rooms.points(host.seat)) == {"Otter": 1, "Fox": 1}
    review = fox.post(f"/games/{fox.game.pk}/review/", follow=True).text
    assert "Row 14 solved it" in review
    assert "The last row has to be the code" not in review


def test_strict_guesses_must_fit_them(given):
    host, fox = ahead(rules=replace(MINI, strict=True))
    with pytest.raises(errors.ContradictsRow):
        fox.play("5555")
    fox.play("1243", "1234"), host.play("1234")
    assert list(review_rows(fox.game)) == [3, 4]


def test_a_codemaker_earns_only_for_the_seats_own_rows(given):
    host, fox = ahead(way="turns")
    fox.play("6666", "1234")
    assert dict(rooms.points(host.seat))["Otter"] == 2


def test_a_latecomer_gets_theirs():
    host, fox = rooms.gather(2)
    rooms.make_fair(fox.seat, head_start_rows=1)
    rooms.pass_time(host.seat, 70), rooms.start(host.seat)
    assert "Now fill row 2" in fox.open().text


def test_a_team_has_one_board_and_so_no_fair_seats():
    _host, fox = start(fox={"head_start_rows": 2, "has_no_clock": True}, way="team")
    assert (fox.game.rows_used, fox.game.entry.has_no_clock) == (0, False)


def test_afterwards_only_its_own_rows_are_counted_and_marked(given, admin_client):
    host, fox = ahead()
    game = fox.play("5555", "1234")
    host.play("1234")
    assert re.search("head start.* 2 rows", words(fox.get("/history/")))
    assert [one.player for one in Game.objects.in_statistics()] == [host.seat.player]
    listed = admin_client.get("/admin/games/game/", {"o": "-5", "kind_name": "room"}).text
    assert re.findall(r'"field-rows">(\d+)', listed) == ["2", "1"]
    player = admin_client.get(f"/admin/games/player/{game.player_id}/change/").text
    assert re.search(r"<td>Solved: 2</td>\s*<td>\d+</td>", player)
    line = dict(zip(*rooms.results(host)[::2], strict=True))
    assert (line["rows"], line["impossible_guesses"], line["head_start"]) == ("2", "1", "2")
    assert "2 rows, with 1 blunder" in fox.post(f"/games/{game.pk}/review/", follow=True).text
    assert list(RowReview.objects.by_row(game)) == [3, 4]
    review = fox.get(f"/history/{game.pk}/").text
    analysis = html.unescape(re.findall('href="(/analysis/[?].*?)"', review)[0])
    assert "Row 2: " in fox.get(analysis, follow=True).text
    again = reverse("games:try_again", args=[game.pk])
    assert fox.post(again, {"row": 2}).status_code == 404
    assert "play in row 3?" in fox.post(again, {"row": 3}, follow=True).text
    host.press("show", entry=game.entry.pk)
    assert "Row 3 cost you a whole row" in host.open("screen/").text
    data = json.loads("".join(json_pieces(fox.seat.player)))
    assert {one["kind"]: one["head_start"] for one in data["games"]}["room"] == 2
    assert data["rooms"][0]["head_start_rows"] == 2


@pytest.mark.parametrize(
    ("guesses", "comment"), [("1234", "The chance of that was 1 in "), ("1243 1234", "Row 3 did")]
)
def test_the_coach_gives_no_credit_for_a_given_row(given, guesses, comment):
    host, fox = ahead()
    assert 'data-played="0"' in re.search('<li[^>]*"rival own"[^>]*>', fox.news("board").text)[0]
    game = fox.play(*guesses.split())
    host.play("1234")
    text = fox.get(reverse("games:coachs_comment", args=[game.pk])).text
    assert comment in text
    assert "1,296" not in text


def test_a_game_with_only_given_rows_has_nothing_to_review():
    host, fox = ahead()
    host.press("end")
    assert "No row was played" in fox.get(f"/history/{fox.game.pk}/").text


def test_no_rival_learns_anything_of_a_head_start_or_of_a_computers_times(monkeypatch):
    """Whatever they are, every page is the same."""
    host, fox, wren = rooms.gather(3)
    rooms.make_fair(fox.seat, head_start_rows=2)
    rooms.start_against(host.seat, monkeypatch)
    wren.play("6543"), fox.play("1111")

    def seen(head_start, row_times):
        RoundEntry.objects.filter(seat=fox.seat).update(head_start=head_start)
        RoundEntry.objects.exclude(strength="").update(row_times=row_times)
        rooms.pass_time(host.seat, 0)
        host.seen = wren.seen = ""
        pages = host.news("board"), host.news("screen"), wren.news("room")
        assert all("Fox: row 1, 0 black, 0 white" in page.text for page in pages)
        return [re.sub(r'data-seen=".*?"', "", page.text) for page in pages]

    assert seen("6542:30 5643:22", "10000 11000") == seen("1111:00 2222:00", "10000 90000")


def test_the_deadline_ends_the_round_only_for_those_with_a_clock():
    host, fox, _wren = start(3, fox={"has_no_clock": True}, clock="2")
    assert "Mastermind-Clock" in host.news("board")
    assert "Mastermind-Clock" not in fox.news("board")
    assert 'data-ends-in=""' in fox.open().text
    rooms.pass_time(host.seat, 600)
    assert "Mastermind-Clock" not in host.news("board")
    board = host.get(host.game.get_absolute_url()).text
    assert "The time is up. You will see" in board
    assert "Secret code: hidden" in board

    late = Member()
    late.join(host.room, "Late")
    assert not late.seat.entries.exists()
    fox.play("1234")
    assert host.room.stage == "reveal"
    times = {row.seat.name: row.time for row in standings.of_match(host.room)}
    assert (times["Fox"], times["Wren"]) == ("", "2:00.0")


def test_a_row_with_no_clock_counts_even_if_it_is_the_first_to_find_the_time_up():
    host, fox = start(fox={"has_no_clock": True}, clock="2")
    rooms.pass_time(host.seat, 130)
    fox.play("1234")
    assert (host.game.entry.end, rooms.points(host.seat)[0]) == ("time_up", ("Fox", 10))


def test_there_is_no_last_call_for_a_seat_with_no_clock_and_the_host_ends_it_for_free():
    host, fox, wren = start(3, fox={"has_no_clock": True}, way="turns")
    wren.play("1234"), fox.play("5555", "5555", "5555")
    rooms.pass_time(host.seat, 3600), rooms.arrive(fox.seat)
    host.open()
    assert (host.room.stage, host.room.round.deadline) == ("open", None)
    host.press("end")
    assert dict(rooms.points(host.seat))["Otter"] == 2


def test_a_round_that_waits_for_nobody_still_ends_after_a_day():
    host, _fox = start(fox={"has_no_clock": True}, clock="2")
    rooms.pass_time(host.seat, 90_000)
    moves.prune()
    assert Room.objects.get().stage == "reveal"


def test_time_parts_no_tie_that_a_seat_with_no_clock_is_in():
    computer = Total(7, None, is_a_person=False)
    tied = [Total(7, 10), Total(7, 20), Total(7, None), computer]
    assert places([*tied, Total(5, 20), Total(5, 10)]) == [1, 1, 1, 4, 6, 5]
