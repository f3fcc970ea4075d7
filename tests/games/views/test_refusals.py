"""Bad input gets a clear answer, and changes nothing."""

import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games import moves
from tests.support.games import MINI, SOLO, Guest, everything_stored, play_rows, status_of

MOVES = ["place", "confirm", "open-shield", "close-shield", "give-up", "next"]
A_ROW = {"row": 2, "pegs": "1234", "pinned": "...."}


@pytest.fixture
def guest(guest):
    play_rows(guest.deal(), "1122")
    return guest


@pytest.fixture
def unchanged(guest):
    before = everything_stored()
    yield
    assert everything_stored() == before


@pytest.mark.parametrize("move", ["place", "confirm"])
@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"pegs": "1237"}, "The colour in hole 4 is not in this game’s palette."),
        ({"pegs": "-234"}, "The colour in hole 1 is not in this game’s palette."),
        ({"pinned": ".9.."}, "The colour in hole 2 is not in this game’s palette."),
        ({"colour": "7", "hole": 1}, "That colour is not in this game."),
        ({"pegs": "123"}, "A row on this board has 4 holes, not 3."),
        ({"pegs": "12345"}, "A row on this board has 4 holes, not 5."),
        ({"pegs": ""}, "pegs: This field is required."),
        ({"pegs": "12\x004"}, "Null characters are not allowed."),
        ({"row": "two"}, "row: Enter a whole number."),
        ({"row": -1}, "row: Ensure this value is greater than or equal to 0."),
        ({"row": 11}, "row: Ensure this value is less than or equal to 10."),
        ({"stamp": 2**64}, "stamp: Ensure this value is less than"),
        ({"colour": "1", "hole": 5}, "hole: Ensure this value is less than or equal to 4."),
    ],
)
def test_malformed_input_is_a_400(guest, unchanged, move, fields, reason):
    response = guest.move(move, **{**A_ROW, **fields})
    assert response.status_code == 400
    assert reason in response.text


def test_an_unfinished_row_is_refused_by_its_open_hole(guest, unchanged):
    assert status_of(guest.confirm("12.4", row=2)) == "Hole 3 still needs a peg."


def test_without_htmx_the_refusal_is_on_the_next_page(guest, unchanged):
    guest.confirm("12.4", row=2, htmx=False)
    assert status_of(guest.get("/")) == "Hole 3 still needs a peg."


def test_a_hole_tapped_with_no_colour_chosen_says_so(guest, unchanged):
    response = guest.place("....", row=2, hole=1)
    assert status_of(response) == "Tap a colour first, then a hole."


@pytest.mark.parametrize("move", ["place", "confirm"])
@pytest.mark.parametrize(
    ("row", "reason"),
    [(1, "Row 1 is already confirmed."), (3, "Rows are played in order: row 2 is next.")],
)
def test_another_row_gets_the_present_board(guest, unchanged, move, row, reason):
    response = guest.send_row(move, "5555", row=row)
    assert status_of(response) == reason
    assert 'aria-label="Row 2, hole 1: empty"' in response.text


@pytest.mark.parametrize("move", MOVES[:-1])
def test_a_finished_game_takes_no_move(guest, move):
    play_rows(guest.game.player.current_game(), "5555", "1234")
    before = everything_stored()
    assert status_of(guest.move(move, **A_ROW)) == "That game is already over."
    assert everything_stored() == before


@pytest.mark.parametrize("move", MOVES)
def test_a_move_in_an_earlier_game_gets_the_present_one(guest, move):
    present = moves.start_game(
        player=guest.game.player, kind=SOLO, rules=MINI, abandon=guest.game.pk
    )
    before = everything_stored()
    assert f'data-game="{present.pk}"' in guest.move(move, **A_ROW).text
    assert everything_stored() == before


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("has_played", [True, False])
def test_another_players_game_is_a_404_like_no_game_at_all(guest, move, has_played):
    stranger = Guest()
    if has_played:
        stranger.deal()
    before = everything_stored()
    theirs = stranger.move(move, game_id=guest.game.pk, **A_ROW)
    nobodys = stranger.move(move, game_id=uuid.uuid4(), **A_ROW)
    assert (theirs.status_code, theirs.text) == (404, nobodys.text)
    assert everything_stored() == before


@pytest.mark.parametrize(
    "padding", ["x" * 70_000, SimpleUploadedFile("x", b"x" * 70_000)], ids=["field", "file"]
)
def test_an_oversized_body_is_a_413(guest, unchanged, padding):
    response = guest.move("confirm", padding=padding, **A_ROW)
    assert response.status_code == 413
    assert response.text == "That request is too large. The limit is 64 kB."
