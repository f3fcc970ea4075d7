import pytest

from games import moves
from games.rules import Rules
from tests.support.games import MATCH, Lineup, everything_stored, fresh, hide, play_rows, status_of

TWO = {"type": "mini", "level": "normal", "repeats": "on", "players": 2, "length": 2}
NAMES = {"first_name": "Ann", "second_name": "Bob"}


def current_game(guest):
    return fresh(guest.game).player.current_game()


def refusal(guest, move, **fields):
    before = everything_stored()
    response = guest.move(move, **fields)
    assert everything_stored() == before
    return status_of(response) if response.status_code == 200 else response.text


@pytest.fixture
def scoring(guest):
    play_rows(hide(guest.start_match()), "1356")
    return guest


@pytest.mark.parametrize("move", ["place-pins", "confirm-hints"])
@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"row": 1, "pins": "bbbww"}, "There is room for only 4 pins."),
        ({"row": 1, "pins": "b" * 5000}, "There is room for only 4 pins."),
        ({"row": 1, "pins": "bx"}, "pins: A pin is black or white."),
        ({"row": 2, "pins": "bw"}, "Row 2 is not waiting for a hint."),
    ],
)
def test_pins_that_cannot_be_are_refused(scoring, move, fields, reason):
    assert refusal(scoring, move, **fields) == reason


@pytest.mark.parametrize("move", ["place", "confirm"])
def test_a_guess_while_a_hint_is_awaited_is_refused(scoring, move):
    said = refusal(scoring, move, row=2, pegs="1234", pinned="....")
    assert said == "Row 1 has to be scored first."


def test_a_solo_game_takes_no_hint_and_no_secret(guest):
    play_rows(guest.deal(), "1356")
    assert refusal(guest, "confirm-hints", row=1) == "Row 1 is not waiting for a hint."
    for move in ("confirm-code", "place"):
        said = refusal(guest, move, row=0, pegs="1111", pinned="....")
        assert said == "The secret is already placed."


def test_a_forbidden_secret_is_refused(guest):
    guest.start_match(rules=Rules(4, 6, repeats=False))
    said = refusal(guest, "confirm-code", row=0, pegs="1123", pinned="....")
    assert said == "Holes 1 and 2 are alike, and this code may not repeat a colour."


def test_all_wrong_pins_get_the_same_refusal_and_the_offer(scoring):
    said = {refusal(scoring, "confirm-hints", row=1, pins=pins) for pins in ("ww", "b", "bbbb")}
    assert len(said) == 1
    assert not any(sign.isdigit() for sign in said.pop())
    assert "Score it for me" in scoring.get("/").text


def test_each_button_of_the_hint_panel_has_somewhere_to_send_its_pins(scoring):
    page = scoring.get("/").text
    assert 'formaction=""' not in page
    assert f'data-move="score" formaction="/games/{scoring.game.pk}/confirm-hints/"' in page


def finish(guest, secret, *rows):
    play_rows(hide(current_game(guest), secret), *rows)
    return status_of(guest.get("/"))


def test_roles_swap_and_the_match_ends_with_its_winner_and_a_rematch(guest):
    first = guest.start_match(auto_score=True)
    assert "Ann gets 2 points." in finish(guest, "1234", "1111", "1234")
    assert status_of(guest.move("next")) == "Bob places a code. Ann, look away!"
    assert "Bob wins the match, 11 to 2." in finish(guest, "6666", *["1111"] * 10)
    rematch = moves.next_game(game=current_game(guest))
    assert (rematch.in_match.number, MATCH.setup_of(rematch)) == (1, MATCH.setup_of(first))
    assert rematch.in_match.match != first.in_match.match


def test_a_match_can_be_a_draw(guest):
    guest.start_match(auto_score=True)
    finish(guest, "1234", "1234")
    guest.move("next")
    assert "The match is a draw, 1 all." in finish(guest, "4321", "4321")


def test_starting_over_concedes_the_game_and_the_match_goes_on(scoring):
    page = scoring.post(f"/games/{scoring.game.pk}/start-over/", follow=True).text
    assert (current_game(scoring).in_match.match, current_game(scoring).in_match.number) == (
        scoring.game.in_match.match,
        2,
    )
    assert "<b>11</b>" in page


def test_starting_over_in_the_last_game_shows_the_result_of_the_match(scoring):
    last = play_rows(hide(moves.next_game(game=moves.give_up(game=scoring.game))), "1111")
    page = scoring.post(f"/games/{last.pk}/start-over/", follow=True)
    assert "The match is a draw, 11 all." in status_of(page)


def test_other_names_start_another_match(scoring):
    scoring.post("/new/", {**TWO, "abandon": scoring.game.pk})
    assert MATCH.setup_of(current_game(scoring)) == Lineup("Player 1", "Player 2", 2)._asdict()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 21, "at most 20 characters"),
        ("A\x00n", "Null characters"),
        ("A\x1bn", "control characters"),
        ("\u202eAnn", "control characters"),
        (" ann ", "different names"),
    ],
)
def test_a_name_that_will_not_do_is_refused_on_the_form_as_it_was_filled_in(guest, name, reason):
    guest.deal()
    before = everything_stored()
    response = guest.post("/new/", {**TWO, **NAMES, "second_name": name})
    assert (response.status_code, reason in response.text) == (400, True)
    assert 'value="Ann"' in response.text
    assert everything_stored() == before
