"""All together: one board, proposals, and a chooser for each row."""

import re

import pytest

from games.models import Game, RateLimitCount
from games.modes.rooms import limits, seating
from games.modes.rooms.models import AWAY_AFTER, Proposal, RoundEntry, TeamRound
from games.rules import Rules
from mastermind_site.accounts import deleting
from tests.support import rooms
from tests.support.games import guesses, status_of, words

pytestmark = pytest.mark.django_db


def team(count=3, *, rival=4, secret="1234", **choices):
    members = rooms.gather(count, way="team", **choices)
    rooms.start(members[0].seat, secret)
    TeamRound.objects.update(rivals_rows=rival)
    return members


def send(member, move, pegs):
    return member.send_row(move, pegs, row=member.game.rows_used + 1, stamp=next(stamps))


stamps = iter(range(1, 10**6))


def chooser(member):
    return getattr(TeamRound.objects.get(round=member.room.round).chooser, "name", None)


def proposals(member, page="board"):
    member.seen = ""
    return re.findall(r'aria-label="Proposal: (.*?)"', member.news(page).text)


@pytest.mark.parametrize("aligned", [False, True])
def test_the_row_that_comes_with_the_news_is_the_one_that_the_board_has(aligned):
    otter, fox = team(2, rules=Rules(4, 6, aligned=aligned))
    otter.play("1356")
    in_the_news, on_the_board = (
        re.search(r'(?s)<div class="board-row is-scored.*?</div>', answer.text)[0]
        for answer in (fox.news("board"), fox.get(fox.game.get_absolute_url()))
    )
    only_in_news = ' is-fresh|hx-swap-oob="true"|hx-preserve'
    assert re.sub(only_in_news, "", in_the_news).split() == on_the_board.split()


def test_equal_proposals_stand_together_and_a_person_has_one_at_a_time():
    otter, fox, wren = team()
    for member, pegs in [(fox, "1122"), (wren, "3456"), (otter, "1122"), (otter, "1122")]:
        turn = "It is your turn to choose." if member is otter else "Otter chooses row 1."
        assert status_of(send(member, "propose", pegs)) == f"Proposed. {turn}"
    both = ["red, red, blue, blue. Backed by 2", "green, yellow, purple, orange. Backed by 1"]
    assert proposals(wren) == proposals(wren, "screen") == both
    send(wren, "propose", "1122")
    assert proposals(fox) == ["red, red, blue, blue. Backed by 3"]


def test_news_of_a_proposal_is_the_proposals_alone():
    otter, fox, _wren = team()
    otter.news("board")
    send(fox, "propose", "1122")
    news = otter.news("board").text
    assert (news.count("Proposal: "), "team-news" in news, "aria-live" in news) == (1, False, False)
    assert otter.news("board").status_code == 204


@pytest.mark.parametrize(
    ("pegs", "said"), [("11.2", "Hole 3 still needs a peg"), ("5555", "does not fit the pins")]
)
def test_what_could_not_be_played_cannot_be_proposed(pegs, said):
    otter, fox = team(2, rules=Rules(4, 6, strict=True))
    send(otter, "confirm", "1122")
    assert said in status_of(send(fox, "propose", pegs))
    assert not Proposal.objects.exists()


def test_a_row_is_played_for_all_and_the_turn_goes_round():
    otter, fox, wren = members = team()
    send(wren, "propose", "3456")
    assert "not your turn" in status_of(send(fox, "confirm", "6666"))
    assert status_of(send(otter, "confirm", "1122")).endswith("white. Fox chooses row 2.")
    assert [guesses(member.game) for member in members] == [["1122"]] * 3
    assert (proposals(wren), wren.game.draft_pegs) == ([], "....")
    assert "It is your turn to choose." in status_of(fox.get(fox.game.get_absolute_url()))
    assert "already confirmed" in status_of(wren.send_row("propose", "3456", row=1, stamp=10**7))
    send(fox, "confirm", "1235"), send(wren, "confirm", "1236")
    assert chooser(otter) == "Otter"


@pytest.mark.parametrize(
    ("rival", "last", "said"),
    [
        (3, "1234", "The team wins the round!"),
        (2, "1234", "The round is a draw"),
        (1, "1234", "The computer wins the round"),
        (None, "1234", "The team wins the round!"),
        (None, None, "The round is a draw"),
        (10, None, "The computer wins the round"),
    ],
)
def test_fewer_rows_win_the_round(rival, last, said):
    otter, fox = team(2, rival=rival)
    send(otter, "confirm", "1122")
    send(fox, "confirm", last) if last else otter.press("end")
    for page in (words(fox.open()), words(fox.open("screen/"))):
        assert said in page
        assert ("You found the code in 2 rows!" in page) == bool(last)
    assert set(Game.objects.filter(kind_name="room_team").values_list("outcome", flat=True)) == {
        "won" if last else "lost"
    }


def test_the_room_keeps_the_score_and_the_game_counts_for_nothing():
    otter, fox = team(2, rival=2)
    send(otter, "confirm", "1234")
    for rival, first in [(1, fox), (5, otter)]:
        rooms.start(otter.seat)
        TeamRound.objects.filter(result="").update(rivals_rows=rival)
        send(first, "confirm", "1234")
    assert "The team wins!" in words(fox.open())
    assert "Team 2, computer 0" in fox.open("results/").text
    assert (rooms.totals(fox.seat), "results.csv" in otter.open("results/").text) == ({}, True)
    lines = rooms.results(otter)[1:]
    assert [line[-1] for line in lines] == ["won"] * 3 + ["drawn"] * 3 + ["won"] * 3
    assert [line[1:6] + line[7:9] for line in lines[:3]] == [
        ["1", "Otter", "", "solved", "1", "0", ""],
        ["1", "Fox", "", "solved", "1", "0", ""],
        ["1", "Computer", "careful", "solved", "2", "0", ""],
    ]
    assert words(fox.get("/history/")).count("Team ·") == 3
    assert "Wins" not in words(fox.get("/you/"))
    assert "1 row" in words(fox.post(f"/games/{fox.game.pk}/review/", follow=True))


def test_the_rival_is_the_rooms_strongest_computer_player():
    (host,) = rooms.gather(1, way="team")
    for strength in ("careless", "expert"):
        rooms.add_computer(host.seat, strength)
    assert "Against the computer: Expert" in words(host.open())
    played = rooms.start(host.seat)
    assert (played.team.rivals_strength, played.entries.count()) == ("expert", 1)
    assert f"The computer needed {played.team.rivals_rows} row" in host.news("board").text


def test_the_turn_moves_on_from_one_who_is_away_has_left_or_passes():
    otter, fox, wren, heron = team(4)
    rooms.pass_time(otter.seat, AWAY_AFTER)
    rooms.arrive(fox.seat, wren.seat, heron.seat)
    assert chooser(fox) == "Fox"
    fox.press("leave")
    turn = TeamRound.objects.get().turn
    assert chooser(wren) == "Wren"
    wren.press("pass-choice", turn=turn), wren.press("pass-choice", turn=turn)
    assert chooser(wren) == "Heron"
    rooms.arrive(otter.seat)
    assert "Only the host" in words(wren.press("pass-choice", turn=turn + 1))
    assert chooser(wren) == "Heron"


def test_a_chooser_who_has_gone_is_passed_over_within_half_a_minute():
    otter, fox = team(2)
    seen = []
    for seconds in (15, 0, 15, 0, 5, 5, 5, 5):
        rooms.pass_time(otter.seat, seconds)
        (fox if seconds else otter).news("board")
        seen.append(chooser(fox))
    assert seen == ["Otter"] * 7 + ["Fox"]


def test_the_turn_can_be_passed_only_while_someone_is_there_to_take_it():
    (otter,), fox = team(1), rooms.Member()
    offered = []
    for change in (
        lambda: None,
        lambda: fox.join(otter.room, "Fox"),
        lambda: rooms.pass_time(otter.seat, 30),
        lambda: fox.news("board"),
        lambda: fox.press("leave"),
    ):
        change()
        offered.append("Pass the turn on" in otter.news("board").text)
    assert offered == [False, True, False, True, False]


def test_whoever_comes_late_or_comes_back_has_the_teams_rows():
    otter, fox = team(2, rules=Rules(4, 6, aligned=True))
    fox.press("leave")
    send(otter, "confirm", "1325"), send(otter, "confirm", "1155")
    late = rooms.Member()
    late.join(otter.room, "Wren"), fox.join(otter.room, "Fox")
    assert late.game.state == fox.game.state
    assert late.game.state.turns == otter.game.state.turns


def test_nobody_gives_up_alone():
    otter, _fox = team(2)
    assert "Nobody gives up alone" in status_of(otter.move("give-up"))
    assert otter.game.ended_at is None


def test_in_a_class_the_host_chooses_and_sees_five_proposals_with_no_faces():
    host, *pupils = team(9, host_chooses=True)
    send(host, "confirm", "1111")
    wanted = ["1222", "2221", "2221", "3333", "1333", "1444", "1555", "2221"]
    for pupil, pegs in zip(pupils, wanted, strict=True):
        send(pupil, "propose", pegs)
    shown = proposals(host, "screen")
    assert (len(shown), shown[0]) == (5, "blue, blue, blue, red. Backed by 3")
    assert "proposal-faces" not in host.open("screen/").text
    rooms.pass_time(host.seat, AWAY_AFTER)
    rooms.arrive(pupils[0].seat)
    assert "not your turn" in status_of(send(pupils[0], "confirm", "1222"))
    send(host, "confirm", "2221")
    assert "Row 2: 7 of 8 proposals could have been the code." in words(host.open("screen/"))
    seating.make_host(seat=host.seat, other=pupils[0].seat.pk)
    assert chooser(host) == "Fox"


@pytest.mark.parametrize("how", ["is deleted", "signs in"])
def test_a_class_goes_on_with_the_next_host_after_one_who_had_left(ann, how):
    fox = rooms.Member()
    host, fox.seat = rooms.open_room(ann, fox.token, way="team", host_chooses=True)
    rooms.start(host, "1234")
    seating.leave(seat=host)
    assert chooser(fox) is None
    deleting.delete_user(ann) if how == "is deleted" else fox.sign_in()
    assert chooser(fox) == "Fox"
    assert "Row 1: 1 black, 1 white" in status_of(send(fox, "confirm", "1122"))


def test_a_team_player_who_has_left_finds_the_room_again():
    otter, fox = team(2)
    send(otter, "confirm", "1234")
    fox.press("leave"), otter.press("leave")
    assert fox.room.key in fox.get("/together/").text


def test_proposals_have_a_limit_for_each_player():
    otter, fox = team(2)
    send(fox, "propose", "1122")
    RateLimitCount.objects.update(count=limits.PROPOSALS.times)
    assert (send(fox, "propose", "1123").status_code, Proposal.objects.get().pegs) == (429, "1122")
    assert send(otter, "propose", "1123").status_code == 200


@pytest.mark.parametrize("way", ["team", "race"])
def test_the_host_goes_through_a_board_on_the_big_screen(way):
    host, other = rooms.gather(2, way=way, host_chooses=True)
    rooms.start(host.seat, "3632")
    host.play("1122", "1344", "3526", "1144")
    entry = RoundEntry.objects.get(seat=host.seat).pk
    assert "no board to show" in words(host.open("show/"))
    host.press("show", entry=entry, row=4)
    assert host.room.shown_entry_id is None
    host.press("end")
    (entry,) = re.findall(r'name="entry" value="(\d+)"', host.open("show/").text)
    assert "Only the host" in words(other.press("show", entry=entry))
    assert "Row 4 of 4" in words(host.press("show", entry=entry, row=9))
    screen = words(other.open("screen/"))
    assert "Row 4 cost you most of a row" in screen
    assert "Before row 4, 7 codes fitted" in screen
    rooms.start(host.seat)
    assert "cost you" not in words(other.open("screen/"))


@pytest.mark.parametrize("pegs", ["1234", "12.."])
def test_a_row_that_is_first_to_find_the_time_up_ends_the_round_and_does_not_count(pegs):
    members = team(2, clock="2")
    rooms.pass_time(members[0].seat, 125)
    answer = send(members[0], "confirm", pegs).text
    assert "The time is up. This was the code." in answer
    assert 'id="board"' in answer
    assert {(member.game.outcome, member.game.rows_used) for member in members} == {("lost", 0)}


def test_the_answer_to_the_last_row_has_the_verdict():
    otter, _fox = team(2)
    assert "The team wins the round!" in send(otter, "confirm", "1234").text
