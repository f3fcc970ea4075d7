import pytest

from games.rules import Rules
from tests.support.games import everything_stored, fresh, play_rows, status_of

MEGA_HARD = {"type": "mega", "level": "hard", "extra_colour": "on", "empty": "on"}
PREFERENCES = {
    "marks": "numbers",
    "hints_side": "left",
    "dragging": "moves",
    "theme": "dark",
    "language": "browser",
    "pin_order": "sorted",
}


def current_game(guest):
    return fresh(guest.game).player.current_game()


def test_a_new_game_has_the_rules_that_were_chosen(guest):
    guest.deal()
    guest.post("/new/", MEGA_HARD)
    assert current_game(guest).rules == Rules(6, 10, 9, repeats=False, empty=True)
    assert fresh(guest.game).outcome == "unplayed"


def test_a_game_with_a_guess_is_left_only_after_a_question_and_counts_as_lost(guest):
    game = play_rows(guest.deal(), "1122")
    before = everything_stored()
    assert (
        "Leave the game that you are playing?" in guest.post("/new/", MEGA_HARD, follow=True).text
    )
    assert everything_stored() == before
    guest.post("/new/", {**MEGA_HARD, "abandon": game.pk})
    assert (fresh(game).outcome, current_game(guest).rules.pegs) == ("abandoned", 6)


def test_classico_sets_the_rules_and_two_preferences_and_says_so(guest):
    guest.deal()
    page = guest.post("/new/", {**MEGA_HARD, "classico": "on"}, follow=True)
    game = current_game(guest)
    assert game.rules == Rules(5, 9, 10)
    assert (game.player.hints_side, game.player.dragging) == ("right", "copies")
    assert status_of(page) == (
        "Classico is laid out like the original: hints on the right, and dragging copies."
    )


def test_preferences_change_in_mid_game_and_leave_the_game_alone(guest):
    game = play_rows(guest.deal(), "1122")
    page = guest.post("/settings/", PREFERENCES, follow=True).text
    assert 'data-theme="dark"' in page
    assert "Row 1: 1, 1, 2, 2." in page
    assert fresh(game).state == game.state


@pytest.mark.parametrize(
    ("url", "fields"),
    [
        ("/new/", {"type": "giga", "level": "hard"}),
        ("/new/", {**MEGA_HARD, "abandon": "yes"}),
        ("/settings/", {**PREFERENCES, "theme": "<b>"}),
    ],
)
def test_a_choice_that_is_not_on_the_page_is_a_400(guest, url, fields):
    guest.deal()
    before = everything_stored()
    response = guest.post(url, fields)
    assert (response.status_code, "<b>" in response.text) == (400, False)
    assert everything_stored() == before


def test_the_help_page_works_through_repeated_colours(guest):
    page = " ".join(guest.get("/help/").text.split())
    for hint, why in (("0 white", "The code has one blue"), ("1 white", "The code has two reds")):
        assert f'1 black, {hint}"' in page.partition(why)[0].rpartition("aria-label=")[2]
    assert "Your guesses always may." in page
