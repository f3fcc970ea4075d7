import re

from games.modes.puzzles.models import Attempt
from tests.support.games import everything_stored, status_of
from tests.support.puzzles import Tab, moves_on


def levels(guest):
    page = guest.get("/learn/").text
    tiles = re.findall(r'(?s)\?level=\d">(.*?)</a>', page)
    return [" ".join(re.sub("<.*?>", " ", tile).split()[4:]) for tile in tiles]


def test_a_try_that_is_over_is_kept_and_the_next_counts_for_nothing(guest):
    tab = Tab(guest, 1)
    tab.move("give-up")
    first = Attempt.objects.values().get()
    assert "Not counted" in tab.start_again().text
    assert "Only your first try at a puzzle counts." in tab.solve().text
    assert Attempt.objects.values().get(is_repeat=False) == first
    assert levels(guest) == ["Try next", "", "", "", ""]


def test_a_repeat_neither_makes_nor_breaks_a_clean_run(guest):
    tabs = [Tab(guest, 1, seed) for seed in range(3)]
    tabs[0].solve(), tabs[0].start_again(), tabs[0].solve(), tabs[0].start_again()
    assert "1 more like that" in tabs[1].solve().text
    tabs[0].move("give-up")
    assert levels(guest) == ["2 solved Try next", "", "", "", ""]
    tabs[2].solve()
    assert levels(guest) == ["3 solved", "Try next", "", "", ""]
    Tab(guest, 4).solve()
    assert levels(guest) == ["3 solved", "", "", "1 solved Try next", ""]


def test_an_unfinished_puzzle_is_cleared_but_its_help_still_counts(guest):
    tab = Tab(guest)
    tab.place("12..", stamp=5), tab.cross_out("3@2", stamp=5), tab.step(1), tab.step(2)
    tab.start_again()
    tab.place("12..", stamp=5), tab.cross_out("3@2", stamp=5)  # sent again, from another tab
    attempt = Attempt.objects.get()
    assert (attempt.pegs, {mark for mark, _stamp in attempt.notes.values()}) == ("....", {""})
    assert (attempt.told.steps, attempt.steps) == (0, 2)
    assert status_of(tab.solve()).startswith("Solved!")


def test_a_tab_that_shows_an_earlier_try_changes_nothing_and_catches_up(guest):
    tab, stale = Tab(guest), Tab(guest)
    tab.solve(), tab.start_again(), tab.place("1...")
    before = everything_stored()
    for answer in (stale.move("again"), stale.move("give-up"), stale.solve()):
        assert moves_on(answer) == tab.moves
    assert status_of(answer) == "That puzzle has been started again."
    assert everything_stored() == before
