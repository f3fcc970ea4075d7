import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.games import MEGA, fresh, guesses, play_rows, status_of


def test_a_newcomer_is_on_a_mini_board_at_once(client, db):
    page = client.get("/").text
    assert ("mini 4" in page, "normal" in page) == (True, False)
    assert 'aria-label="Row 1, hole 4: empty"' in page


def test_the_board_is_never_cached_and_varies_on_htmx(guest):
    response = guest.get("/")
    assert "no-store" in response["Cache-Control"]
    assert "HX-Request" in response["Vary"]


def test_a_placement_that_is_stored_as_it_was_sent_gets_no_text_however_often_it_comes(guest):
    game = guest.deal()
    for _copy in range(2):
        answer = guest.place("12..", pinned="1...", stamp=7)
        assert (answer.status_code, answer["Mastermind-Stored"]) == (204, f"{game.pk} guessing 1")
    assert 'name="pegs" value="12.."' in guest.get("/").text


@pytest.mark.parametrize(
    ("pegs", "pinned", "stamp"), [("12..", "1...", 6), ("13..", "1...", 7), ("12..", "....", 7)]
)
def test_any_other_placement_is_answered_with_the_stored_row_alone(guest, pegs, pinned, stamp):
    guest.deal()
    guest.place("12..", pinned="1...", stamp=7)
    html = guest.place(pegs, pinned=pinned, stamp=stamp).text
    assert 'name="pegs" value="12.."' in html
    assert 'name="pinned" value="1..."' in html
    assert html.count("hx-swap-oob") == 1


def test_a_peg_reads_its_game_once(guest):
    guest.deal()
    with CaptureQueriesContext(connection) as queries:
        guest.place("1...", stamp=1)
    assert sum('FROM "games_game"' in query["sql"] for query in queries) == 1


def test_a_confirm_is_answered_with_its_row_and_no_other(guest):
    guest.deal()
    response = guest.confirm("1122")
    assert status_of(response) == "Row 1: 1 black, 1 white"
    assert 'aria-label="Row 1: red, red, blue, blue. 1 black, 1 white"' in response.text
    assert response.text.count("data-row=") == 1


def test_without_htmx_a_move_leads_back_to_the_page(guest):
    game = guest.deal()
    response = guest.confirm("1122", htmx=False)
    assert (response.status_code, response.url, guesses(game)) == (302, "/", ["1122"])


def test_without_htmx_a_tap_comes_as_a_colour_and_a_hole(guest):
    game = guest.deal()
    guest.place("1...", colour="2", hole=3, htmx=False)
    assert fresh(game).draft_pegs == "1.2."
    guest.place("1.2.", colour="2", hole=3, htmx=False)
    assert fresh(game).draft_pegs == "1..."


@pytest.mark.parametrize(
    ("marks", "names"), [("numbers", "1, 10, empty, 4, 5, 6"), ("letters", "A, J, empty, D, E, F")]
)
def test_numbers_and_letters_stand_in_for_the_colour_names(guest, marks, names):
    guest.deal(secret="222222", rules=MEGA, marks=marks)
    assert f"Row 1: {names}. 0 black" in guest.confirm("10-456").text


def test_a_win_announces_the_hint_the_ending_and_the_secret(guest):
    guest.deal()
    assert status_of(guest.confirm("1234")) == (
        "Row 1: 4 black, 0 white. Solved in 1 row! New record! "
        "Secret code: red, blue, green, yellow"
    )


@pytest.mark.parametrize("move", ["place", "confirm"])
def test_the_queries_for_a_move_do_not_grow_with_the_rows_played(guest, move):
    game = guest.deal(secret="123456", rules=MEGA)
    counts = []
    for row in range(1, 12):
        with CaptureQueriesContext(connection) as queries:
            guest.send_row(move, "111111", row=row)
        counts.append(len(queries))
        if move == "place":
            game = play_rows(game, "111111")
    assert len(guesses(game)) == 11
    assert len(set(counts[1:])) == 1
    assert counts[1] <= counts[0]  # The first row also looks for the record, to lock its marker.


def test_a_reload_with_the_shield_open_says_so(guest):
    guest.deal()
    guest.move("open-shield")
    assert status_of(guest.get("/")).startswith("The shield is open. This game sets no record.")


def test_without_scripts_a_locked_peg_that_is_tapped_out_is_unlocked(guest):
    game = guest.deal()
    guest.place("12..", pinned="12..", colour="2", hole=2, htmx=False)
    game.refresh_from_db()
    assert (game.draft_pegs, game.draft_locked) == ("1...", "1...")
