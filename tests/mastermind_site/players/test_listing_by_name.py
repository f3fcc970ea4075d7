"""At home, named players are on the leaderboards and in the day's results."""

import pytest

from tests.support.games import Guest, fresh, play_rows, win, words
from tests.support.others import solve, start_daily


@pytest.fixture
def is_listed(guest, otter):
    """Whether another device sees Otter on the leaderboard, and in the day's results."""
    for _game in range(10):
        win(otter, 1)
    other = Guest()
    for browser in (guest, other):
        start_daily(browser)
        solve(browser)
    pages = ("/leaderboards/", f"/daily/{other.game.pk}/")
    return lambda: ["Otter" in words(other.get(page)) for page in pages]


def test_a_name_is_listed_at_home_and_never_on_a_site_with_an_address(is_listed, settings):
    assert is_listed() == [True, True]
    settings.SITE_URL = "http://games.example.com"
    assert is_listed() == [False, False]


def test_a_player_can_stay_off_the_lists(guest, otter, is_listed):
    guest.post(f"/players/{otter.pk}/", {"name": "Otter"})
    assert is_listed() == [False, False]


def test_on_a_site_with_an_address_a_named_guests_game_is_not_ranked(guest, settings):
    settings.SITE_URL = "http://games.example.com"
    guest.add_player("Otter")
    assert not guest.game_on_board.ranked


@pytest.mark.parametrize("rows", [[], ["5555"]])
def test_taking_a_name_ranks_the_game_in_hand_only_if_it_is_untouched(guest, rows):
    game = play_rows(guest.deal(), *rows)
    guest.post(f"/players/{game.player_id}/", {"name": "Otter"})
    assert fresh(game).ranked == (not rows)


def test_the_days_results_put_the_fewest_rows_first_and_leave_out_the_nameless(db):
    for name, rows in (("Lynx", None), ("", 1), ("Fox", 3), ("Otter", 2)):
        browser = Guest()
        if name:
            browser.add_player(name)
        start_daily(browser)
        solve(browser, rows) if rows else browser.move("give-up")
    page = words(browser.get(f"/daily/{browser.game.pk}/"))
    assert ". O Otter 2 rows F Fox 3 rows L Lynx Not solved Calendar" in page
