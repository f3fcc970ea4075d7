import pytest

from games.rules import Rules
from tests.support.games import words

PREFERENCES = {
    "marks": "numbers",
    "hints_side": "left",
    "dragging": "moves",
    "theme": "dark",
    "language": "browser",
    "pin_order": "sorted",
}


def test_a_newcomer_has_quick_fill_and_is_told_what_to_do(guest):
    page = guest.get("/")
    assert 'data-quick-fill="on"' in page.text
    assert "Tap colours to make your first guess." in words(page)


@pytest.mark.parametrize(
    ("guess", "told"),
    [
        ("5555", "No pins: none of these colours is in the code."),
        ("1555", "1 black: 1 peg is in the right hole."),
        ("2155", "2 white: 2 pegs belong in other holes."),
    ],
)
def test_the_first_hints_are_put_into_words(guest, guess, told):
    guest.deal()
    assert told in guest.confirm(guess).text
    assert told in words(guest.get("/"))


def test_aligned_hints_name_the_pegs_that_earned_them(guest):
    guest.deal(secret="123-", rules=Rules(4, 6, aligned=True, empty=True))
    guest.confirm("13-5")
    told = words(guest.get("/"))
    assert "Right colour, right hole: red." in told
    assert "Right colour, wrong hole: green and empty." in told
    guest.confirm("2222", row=2)
    assert "Right colour, right hole: blue in hole 2." in words(guest.get("/"))


def test_that_stops_after_three_games(guest):
    told = []
    for _game in range(4):
        guest.deal()
        told.append("The pins don’t say which." in guest.confirm("1555").text)
        guest.confirm("1234", row=2)
    assert told == [True, True, True, False]


def test_a_row_that_has_been_played_says_so_before_it_is_confirmed(guest):
    guest.deal()
    guest.confirm("1555")
    guest.place("1555", row=2, stamp=1)
    assert "This is the same as row 1." in words(guest.get("/"))
