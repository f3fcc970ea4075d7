import re

import pytest

from games import limits
from games.models import RateLimitCount
from games.modes.puzzles.models import Attempt
from games.rules import write_row
from games.solver import make_puzzle
from tests.support.games import Guest, words
from tests.support.others import set_clock
from tests.support.puzzles import Tab, address_of


def test_a_level_and_a_seed_lead_to_a_link_that_carries_the_rows(guest):
    assert guest.get("/puzzles/?level=3&seed=7").url == address_of(3, 7)


def test_with_no_seed_a_puzzle_that_was_begun_goes_on_and_then_a_new_one_comes(guest):
    assert guest.get("/puzzles/").url.startswith("/puzzles/1/")
    tab = Tab(guest, 2)
    tab.place("1...")
    assert guest.get("/puzzles/").url == guest.get("/puzzles/?level=2").url == tab.address
    tab.solve()
    following = guest.get("/puzzles/").url
    assert following.startswith("/puzzles/2/")
    assert following != tab.address


@pytest.mark.parametrize("page", ["/puzzles/", "/puzzles/sheet/"])
@pytest.mark.parametrize(
    ("query", "message"),
    [
        *((f"level={level}", "Puzzles have levels 1 to 5.") for level in (0, 6, "x")),
        *((f"seed={seed}", "seed is a whole number from 0") for seed in (-1, 2**63, "1.5")),
    ],
)
def test_a_level_or_seed_that_does_not_exist_gets_a_clear_message(guest, page, query, message):
    answer = guest.get(f"{page}?{query}")
    assert (answer.status_code, message in words(answer)) == (404, True)


@pytest.mark.parametrize(
    "rows",
    [
        "221.00-133.20",  # Several codes fit.
        "221.00-221.10",
        "123.21",  # No row can earn that.
        "123.30",
        "123.44",
        "221.00-133.20-445.1",
        "221.00-133.20-446.10",
        "221.00-133.20-440.10",
        "221.00-133.20-4455.10",
        "221.00-133.20-445.10-",
        "221.00-" * 5 + "133.20-445.10",
    ],
)
def test_a_link_that_holds_no_whole_puzzle_says_so(guest, rows):
    page = guest.get(f"/puzzles/1/{rows}/")
    assert (page.status_code, "This link holds no whole puzzle." in words(page)) == (404, True)
    own_id = guest.deal().player.id_for(f"puzzle 1/{rows}")
    assert guest.post(f"/puzzles/1/{rows}/{own_id}/give-up/").status_code == 404
    assert not Attempt.objects.exists()


def test_a_link_with_a_level_that_does_not_exist_says_so(guest):
    assert "There is no such level." in words(guest.get("/puzzles/9/221.00-133.20-445.10/"))


def test_a_link_written_in_letters_leads_to_the_same_puzzle(guest):
    assert guest.get("/puzzles/1/bba.00-ACC.20-445.10/").url == "/puzzles/1/221.00-133.20-445.10/"


def test_the_puzzle_of_the_day_is_the_same_for_all_and_its_date_is_not_its_seed(db, monkeypatch):
    earlier = set()
    for day, level in ((5, 1), (6, 2), (7, 2)):
        set_clock(monkeypatch, f"2026-01-0{day}T12:00+00:00")
        links = {Guest().get("/puzzles/today/").url for _player in range(2)}
        (link,) = links
        assert link.startswith(f"/puzzles/{level}/")
        assert link not in {*earlier, address_of(level, 20260100 + day)}
        earlier.add(link)


def test_a_sheet_has_six_puzzles_and_their_answers_apart_and_can_be_printed_again(guest):
    assert re.fullmatch(r".*\?level=1&seed=\d+", guest.get("/puzzles/sheet/?level=1").url)
    puzzles, _, answers = guest.get("/puzzles/sheet/?level=1&seed=0").text.partition(
        "paper-answers"
    )
    made = [make_puzzle(1, seed) for seed in range(6)]
    rows = [guess for puzzle in made for guess, _hint in puzzle.history]
    assert "".join(re.findall(r"<b>(\d)</b>", puzzles)) == "".join(map(write_row, rows))
    assert re.findall(r"<b>(\d)</b>", answers) == [str(peg) for one in made for peg in one.answer]


def test_making_a_puzzle_and_explaining_a_step_count_against_the_coachs_limit(guest):
    tab = Tab(guest)
    tab.step(1)
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    pages = ["/puzzles/?level=1", "/puzzles/today/", "/puzzles/sheet/?seed=1"]
    pages.append("/puzzles/1/221.00-133.20-445.10/")
    assert [answer.status_code for answer in (*map(guest.get, pages), tab.step(2))] == [429] * 5
    assert [answer.status_code for answer in (tab.look(), tab.solve())] == [200, 200]


@pytest.mark.parametrize("page", ["/puzzles/?level=1&seed=7", "/puzzles/today/"])
def test_a_new_puzzle_counts_once_and_any_other_link_counts_too(guest, page):
    assert guest.get(page, follow=True).status_code == 200
    assert RateLimitCount.objects.get().count == 1
    guest.get("/puzzles/1/221.00-133.20-445.10/")
    assert RateLimitCount.objects.get().count == 2


def test_a_first_move_counts_as_a_new_game(guest):
    Tab(guest, 1).solve()
    RateLimitCount.objects.update(count=limits.NEW_GAMES.times)
    assert (Tab(guest, 2).solve().status_code, Attempt.objects.count()) == (429, 1)
