"""Custom boards, aligned hints and strict guesses, from the form to the record."""

import re
from html import unescape

import pytest

from games import moves
from games.models import Hint
from games.rules import Rules
from records.models import Record
from tests.support.games import (
    COMPUTER,
    everything_stored,
    fresh,
    guesses,
    hide,
    status_of,
    win,
    words,
)
from tests.support.plain import plain_pins

CUSTOM = {"type": "custom", "pegs": 3, "colours": 2, "rows": 4, "repeats": "on"}
ALIGNED = Rules(4, 6, aligned=True)
STRICT = Rules(4, 6, strict=True)


@pytest.mark.parametrize(
    ("key", "rules"),
    [
        ("4x6x10", Rules(4, 6)),
        ("6x10x12-distinct-empty", Rules(6, 10, 12, False, True)),
        ("3x2x4-aligned-strict", Rules(3, 2, 4, aligned=True, strict=True)),
    ],
)
def test_the_new_rules_leave_the_old_keys_as_they_are(key, rules):
    assert (rules.key, Rules.from_key(key)) == (key, rules)


def test_a_custom_board_is_played_and_has_its_own_record(guest):
    guest.post("/new/", {**CUSTOM, "aligned": "on", "strict": "on"})
    guest.game = guest.game_on_board
    assert "New record" in status_of(guest.confirm(guest.game.secret))
    assert Record.objects.get().rules_key == "3x2x4-aligned-strict"
    name = "3 pegs, 2 colours, 4 rows · aligned hints · strict guesses"
    for page in ("/records/", "/history/", "/you/"):
        assert name in words(guest.get(page))
    assert "3 pegs, 2 colours, 4 rows" in words(guest.get("/leaderboards/"))
    assert re.search(r'<details class="more" open', guest.get("/new/").text)


def test_a_custom_board_with_the_numbers_of_a_type_is_that_type(guest):
    guest.post("/new/", {**CUSTOM, "pegs": 4, "colours": 6, "rows": 10})
    assert re.search(r'id="rules-name">\s*mini 4\s*<', guest.get("/").text)


@pytest.mark.parametrize("page", ["/new/", "/challenges/"])
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"pegs": 6, "colours": 4, "repeats": ""}, "6 pegs need at least 6 colours"),
        ({"pegs": 7}, "A code has 3 to 6 pegs"),
        ({"colours": 1}, "A palette has 2 to 10 colours"),
        ({"rows": ""}, "A board has 4 to 12 rows"),
        ({"rows": "many"}, "Rows: Enter a whole number"),
    ],
)
def test_impossible_rules_get_a_clear_message_and_change_nothing(guest, page, fields, message):
    guest.deal()
    before = everything_stored()
    response = guest.post(page, {**CUSTOM, **fields})
    assert (response.status_code, message in words(response)) == (400, True)
    assert everything_stored() == before


def test_aligned_pins_sit_by_their_pegs_and_are_read_out(guest):
    guest.deal("1234", ALIGNED)
    response = guest.confirm("3331")
    assert Hint.objects.get().pins == "..bw"
    on_the_board = re.findall(r'data-peg="(.)"><i data-pin="(.)"', response.text)
    assert on_the_board == [("3", "."), ("3", "."), ("3", "b"), ("1", "w")]
    assert status_of(response) == "Row 1: 1 black, 1 white Hole 3: black pin. Hole 4: white pin"


def test_a_second_player_gives_the_counts_and_the_pins_find_their_pegs(guest):
    hide(guest.start_match(rules=ALIGNED), "1234")
    guest.confirm("3331")
    guest.move("confirm-hints", row=1, pins="wb")
    assert Hint.objects.get().pins == "..bw"


@pytest.mark.parametrize("players", [1, 2])
def test_a_strict_guess_that_is_refused_names_the_row_and_uses_none(guest, players):
    if players == 1:
        guest.deal("1234", STRICT)
    else:
        hide(guest.start_match(rules=STRICT, auto_score=True), "1234")
    guest.confirm("5566")
    guest.confirm("1122", row=2)
    for pegs, row in (("1235", 1), ("1111", 2)):
        said = status_of(guest.confirm(pegs, row=3))
        assert said == f"Strict rules: this guess does not fit the pins of row {row}."
    assert guesses(guest.game) == ["5566", "1122"]
    guest.confirm("1234", row=3)
    assert fresh(guest.game).outcome == "won"


def test_with_aligned_hints_a_strict_guess_must_fit_the_places(guest):
    guest.deal("1234", Rules(4, 6, aligned=True, strict=True))
    guest.confirm("1555")
    assert "row 1" in status_of(guest.confirm("2522", row=2))


def test_a_strict_game_accepts_each_suggestion(guest):
    guest.deal("6543", STRICT)
    while not fresh(guest.game).state.over:
        guest.move("suggest")
        game = fresh(guest.game)
        assert "Strict" not in status_of(guest.confirm(game.draft_pegs, row=game.state.row))
    assert fresh(guest.game).outcome == "won"


def test_an_aligned_game_is_reviewed_by_its_places(guest):
    game = win(guest.token, 2, ALIGNED)
    page = guest.post(f"/games/{game.pk}/review/", follow=True)
    assert "Hole 1: black pin" in unescape(page.text)


class TestTheComputerGuesses:
    @pytest.fixture(autouse=True)
    def start(self, guest):
        guest.deal()
        guest.game = moves.start_game(player=guest.game.player, rules=ALIGNED, kind=COMPUTER)

    def answer(self, guest, pins=None):
        played = guesses(guest.game)
        pins = plain_pins("6656", played[-1]) if pins is None else pins
        return status_of(guest.move("confirm-hints", row=len(played), pins=pins))

    def play_out(self, guest):
        while fresh(guest.game).phase == "scoring":
            said = self.answer(guest)
        return said

    def test_it_is_answered_hole_by_hole(self, guest):
        assert "found your code" in self.play_out(guest)

    def test_a_misplaced_pin_is_found_and_corrected(self, guest):
        right = plain_pins("6656", guesses(guest.game)[0])
        wrong = ("w" if right[0] != "w" else "b") + right[1:]
        self.answer(guest, wrong)
        assert "No code fits" in self.play_out(guest)
        assert "Correct your answer to row 1. Hole 1: no pin" in status_of(
            guest.send_row("confirm-code", "6656", row=0)
        )
        assert "hole 1 earns another answer" in self.answer(guest, wrong)
        assert "found your code" in self.play_out(guest)
