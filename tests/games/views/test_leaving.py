"""Nothing that was played goes without a question, and the question is true."""

import pytest

from games import moves
from games.models import Game
from games.modes.match.scoreboard import scoreboard_of
from records.models import LeaderboardEntry
from tests.support.games import (
    Lineup,
    deal,
    everything_stored,
    fresh,
    hide,
    play_rows,
    status_of,
    words,
)

SOLO = {"type": "mini", "level": "normal", "repeats": "on"}
OF_FOUR = Lineup("Ann", "Bob", 4)
MATCH = {**SOLO, "players": 2, **OF_FOUR._asdict()}


def question(guest, fields):
    before = everything_stored()
    text = words(guest.post("/new/", fields, follow=True))
    assert everything_stored() == before
    return text


def score(game):
    return game.in_match.number, [side.points for side in scoreboard_of(game).sides]


@pytest.mark.parametrize("stage", ["between games", "placing", "before a guess"])
def test_a_match_with_a_score_is_ended_only_after_a_question(guest, stage):
    game = moves.give_up(game=hide(guest.start_match(lineup=OF_FOUR)))
    if stage != "between games":
        game = moves.next_game(game=game)
    if stage == "before a guess":
        hide(game)
    asked = question(guest, MATCH)
    assert "The match is not over Ann has 11, and Bob has 0." in asked
    assert ("Yes, end the match" in asked, "Concede" in asked) == (True, False)
    guest.post("/new/", {**MATCH, "abandon": game.pk})
    assert score(guest.game_on_board) == (1, [0, 0])


def test_a_match_with_no_score_or_that_is_over_is_left_at_once(guest):
    game = hide(guest.start_match())
    assert guest.post("/new/", {**MATCH, "length": 2}).url == "/"
    game = moves.next_game(game=moves.give_up(game=hide(guest.game_on_board)))
    moves.give_up(game=hide(game))
    assert guest.post("/new/", SOLO).url == "/"


def test_yes_twice_concedes_one_game_of_the_match(guest):
    game = play_rows(hide(guest.start_match(lineup=OF_FOUR, auto_score=True)), "5555")
    assert "count as lost. Keep playing Concede this game End the match" in question(guest, MATCH)
    for _ in range(2):
        assert guest.post(f"/games/{game.pk}/start-over/").url == "/"
    assert score(guest.game_on_board) == (2, [11, 0])


def test_the_other_button_ends_the_match_although_nothing_is_changed(guest):
    game = play_rows(hide(guest.start_match(lineup=OF_FOUR, auto_score=True)), "5555")
    guest.post("/new/", {**MATCH, "abandon": game.pk})
    assert score(guest.game_on_board) == (1, [0, 0])


def test_a_row_that_waits_for_its_hint_is_not_said_to_be_lost(guest):
    game = play_rows(hide(guest.start_match()), "1234")
    assert "Unless it wins" in question(guest, SOLO)
    guest.post("/new/", {**SOLO, "abandon": game.pk})
    assert fresh(game).outcome == "won"


def test_the_question_goes_once_its_game_has_ended(guest):
    game = play_rows(guest.deal(), "5555")
    address = guest.post("/new/", SOLO).url
    play_rows(game, "1234")
    assert "<dialog" not in guest.get(address).text


def test_a_look_before_any_guess_is_asked_about_counted_and_in_the_history(guest, ann):
    guest.force_login(ann)
    guest.game = deal(ann)
    assert "will count as lost on the leaderboards" in guest.get("/").text
    guest.move("open-shield")
    assert "You have had help in it, so it will count as lost." in question(guest, SOLO)
    guest.post("/new/", {**SOLO, "abandon": guest.game.pk})
    assert LeaderboardEntry.objects.get().average == 13
    assert str(guest.game.pk) in guest.get("/history/").text
    Game.objects.filter(pk=guest.game.pk).update(outcome="unplayed")  # as 0.1.0 stored it
    assert str(guest.game.pk) in guest.get("/history/").text


def test_a_game_that_is_set_aside_is_shown_with_a_way_back(guest, ann):
    own = play_rows(deal(ann), "5555")
    brought = play_rows(guest.deal(), "1122")
    guest.sign_in()
    for page, text in (("/", "A game is set aside."), ("/play/", "Also unfinished")):
        assert text in words(guest.get(page))
        assert f"/games/{own.pk}/resume/" in guest.get(page).text
    for _ in range(2):
        guest.move("resume", game_id=own.pk)
        assert (guest.game_on_board, fresh(brought).outcome) == (own, "")
    play_rows(fresh(own), "1234")
    guest.move("resume", game_id=brought.pk)
    assert (guest.game_on_board, "set aside" in guest.get("/").text) == (brought, False)
    assert "already over" in status_of(guest.move("resume", game_id=own.pk))
