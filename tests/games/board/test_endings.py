import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from games import moves
from games.rules import Rules
from tests.support.forms import form_on
from tests.support.games import Guest, Lineup, hide, play_rows, win
from tests.support.others import send_challenge, set_clock, solve, start_daily, take_up

NEXT_GAMES = "The next games come at midnight, in about 12 hours."


def ending(response):
    """Its look, whether it is open, and its words less the chart."""
    card = r'(?s)<details class="board-ending is-(\w+)" (open)?>(.*?)</details>'
    look, is_open, html = re.search(card, response.text).groups()
    text = strip_tags(re.sub(r"(?s)<ol.*?</ol>", "", html))
    return look, bool(is_open), " ".join(unescape(text).split())


def coachs_comment(guest):
    return guest.get(f"/board/{guest.game.pk}/comment/")


def test_a_win_is_set_against_the_record_and_the_players_other_games(guest):
    told = []
    for rows in (3, 2, 5, 4):
        win(guest.token, rows)
        told.append(ending(guest.get("/")))
    assert [text for _look, _is_open, text in told] == [
        "★ New record Solved in 3 rows The star marks your row. Can you beat it?",
        "★ New record Solved in 2 rows The record was 3.",
        "Solved in 5 rows Your wins take 3.3 rows on average.",
        "Solved in 4 rows Better than 1 of your 3 other games.",
    ]
    assert {card[:2] for card in told} == {("won", True)}


def test_after_a_long_game_the_card_is_a_band(guest):
    win(guest.token, 9)
    assert ending(guest.get("/"))[:2] == ("won", False)


def test_a_win_with_help_says_how_to_set_a_record(guest):
    moves.open_shield(game=guest.deal())
    look, _is_open, text = ending(guest.confirm("1234"))
    assert look == "helped"
    assert text == "With help Solved in 1 row Solve one by yourself to set a record."


def test_a_loss_has_one_thing_to_learn_and_an_easier_board(guest):
    play_rows(guest.deal("2345", Rules(4, 6, 7)), "1111", "1234", *["6543"] * 5)
    look, _is_open, text = ending(guest.get("/"))
    assert (look, text.startswith("Out of rows. This was the code.")) == ("lost", True)
    assert "Row 4 was row 3 again, so it told you nothing new." in text
    guest.post(*form_on(guest, "/", "/new/"))
    assert guest.game_on_board.rules == Rules(4, 6)


def test_a_loss_names_a_colour_that_had_been_ruled_out(guest):
    play_rows(guest.deal("2345"), "1111", "1122")
    guest.move("give-up")
    assert "Row 1 had ruled out red, but row 2 used it." in coachs_comment(guest).text


def test_a_loss_is_not_blamed_on_the_coachs_own_guess(guest):
    play_rows(guest.deal("6345"), "1123", "2445", "3546")  # The last does not fit row 2.
    assert "Row" not in ending(guest.move("give-up"))[2]
    assert re.fullmatch(
        r"\d+ codes were still possible.", strip_tags(coachs_comment(guest).text).strip()
    )


def test_a_daily_win_has_the_streak_and_the_other_players(guest, monkeypatch):
    set_clock(monkeypatch, "2023-05-01T12:00+00:00")
    other = Guest()
    start_daily(other), start_daily(guest)
    assert ending(solve(other, 3))[2].endswith(f"You are the first to finish. {NEXT_GAMES}")
    assert ending(solve(guest, 2))[2] == (
        "1 day in a row Solved in 2 rows "
        f"1 other player has finished. You did better than 1 of them. {NEXT_GAMES}"
    )


def test_a_lost_daily_game_offers_no_other_board(guest, monkeypatch):
    set_clock(monkeypatch, "2023-05-01T12:00+00:00")
    start_daily(guest)
    text = f"You gave up. This was the code. Try the lessons {NEXT_GAMES}"
    assert ending(guest.move("give-up")) == ("lost", True, text)


@pytest.mark.parametrize(
    ("rows", "start"),
    [(1, "You win! Solved in 1 row"), (2, "A draw Solved in 2 rows"), (3, "Solved in 3 rows")],
)
def test_a_friend_sees_both_results(guest, rows, start):
    guest.game = win(guest.add_player("Otter"), 2)
    friend = take_up(guest.move("send", htmx=False).url)
    assert ending(solve(friend, rows))[2] == f"{start} Otter solved it in 2 rows. Change my name"


def test_a_secret_that_was_placed_has_no_result_to_beat(guest):
    friend = take_up(send_challenge(guest))
    assert ending(solve(friend))[2] == "Solved in 1 row A friend hid this code. Change my name"


def test_a_match_ends_with_its_winner_and_is_shared_with_names_and_score(guest):
    game = guest.start_match(lineup=Lineup("<i>Ann", "Bob", 2), auto_score=True)
    game = play_rows(hide(game), "1111", "1234")
    assert "Bob solved it in 2 rows. <i>Ann gets 2 points." in ending(guest.get("/"))[2]
    moves.give_up(game=play_rows(hide(moves.next_game(game=game)), "1111"))
    page = guest.get("/")
    assert ending(page)[2].startswith("Match over Bob wins the match, 11 to 2.")
    shared = re.search(r'(?s)id="result">(.*?)</pre>', page.text)[1].splitlines()
    assert "&lt;i&gt;Ann 2 – 11 Bob" in shared
    assert shared[-1] == "http://testserver/new/?rules=4x6x10&amp;players=2"


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (["1234"], "The chance of that was 1 in 1,296."),
        (["1111", "1256", "1234"], "Row 2 did the most: 500 codes down to "),
        (["5555"], "Every row fitted the hints. 625 codes were still possible."),
    ],
)
def test_the_coachs_comment_comes_after_the_card(guest, rows, told):
    game = play_rows(guest.deal(), *rows)
    if not game.ended_at:
        guest.move("give-up")
    page = guest.get("/").text
    assert (f'hx-get="/board/{game.pk}/comment/"' in page, told in page) == (True, False)
    assert told in coachs_comment(guest).text


def test_there_is_no_comment_before_the_end_or_without_a_row(guest):
    guest.deal()
    guest.move("give-up")
    assert coachs_comment(guest).status_code == 404
    play_rows(guest.deal(), "1122")
    assert coachs_comment(guest).status_code == 404
