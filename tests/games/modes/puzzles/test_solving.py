import json
import re
from html import unescape

import pytest

from games.board.wording import PegNames
from games.models import Player
from games.modes.puzzles.models import Attempt
from games.moves import batches
from games.rules import score
from games.rules.codes import write_peg
from games.solver import explain
from mastermind_site.accounts.deleting import delete_user
from tests.support.games import Guest, everything_stored, status_of
from tests.support.puzzles import Tab, moves_on


@pytest.fixture
def tab(guest):
    return Tab(guest)


def code_on(response):
    return re.search(r'name="pegs" value="(.*?)"', response.text)[1]


def lit_rows(response):
    return tuple(map(int, re.search(r'data-lights="(.*?)"', response.text)[1].split()))


def test_looking_stores_nothing_and_the_first_move_stores_the_puzzle_with_its_rows(tab):
    assert not any(everything_stored()[table] for table in ("games.Player", "games.Attempt"))
    tab.place("12..")
    assert Attempt.objects.get().history == tab.puzzle.history
    assert code_on(tab.look()) == "12.."


def test_a_placement_or_a_note_that_comes_late_changes_nothing(tab):
    tab.place("12..", stamp=5), tab.cross_out("3@2", stamp=5)
    tab.place("1...", stamp=4), tab.move("note", spot="3@2", mark="", stamp=4)
    assert list(Attempt.objects.values_list("pegs", "notes")) == [("12..", {"3@2": ["out", 5]})]


def test_a_code_with_an_open_hole_is_refused_and_is_no_wrong_check(tab):
    assert "is-refusal" in tab.check("12.4").text
    assert "Solved clean!" in status_of(tab.solve())


def test_a_wrong_code_is_answered_with_a_row_that_it_does_not_fit(tab):
    answer = tab.check("1111")
    (row,) = lit_rows(answer)
    guess, hint = tab.puzzle.history[row - 1]
    black, white = would = score((1, 1, 1, 1), guess)
    assert would != hint
    assert f"row {row} would have got “{black} black, {white} white”, not" in status_of(answer)
    assert status_of(tab.solve()).startswith("Solved!")


@pytest.mark.parametrize("ending", ["solved", "given up"])
def test_once_it_is_over_it_shows_the_code_and_takes_no_more_moves(tab, ending):
    end = tab.solve if ending == "solved" else lambda: tab.move("give-up")
    first, before = status_of(end()), everything_stored()
    assert ("This was the code." in first) == (ending == "given up")
    assert (status_of(end()), code_on(tab.look())) == (first, tab.answer)
    for late in (tab.place("1..."), tab.check("1111"), tab.step(1)):
        assert status_of(late) == "That puzzle is already over."
    tab.move("give-up"), tab.solve()
    assert everything_stored() == before


@pytest.mark.parametrize("level", [1, 3])
def test_the_steps_lead_to_the_answer_and_a_puzzle_so_solved_is_not_clean(guest, level):
    tab = Tab(guest, level)
    for number in range(1, len(explain(tab.puzzle.rules, tab.puzzle.history)) + 2):
        told = status_of(tab.step(number))
        if not told.startswith(f"Step {number}. "):
            break
    assert told.startswith("There is nothing more to explain")
    notes = Attempt.objects.get().notes
    out = {spot for spot, (mark, _stamp) in notes.items() if mark == "out"}
    for hole, peg in enumerate(tab.answer, start=1):
        signs = map(write_peg, tab.puzzle.rules.palette)
        assert [sign for sign in signs if not {sign, f"{sign}@{hole}"} & out] == [peg]
    assert status_of(tab.solve()).startswith("Solved!")


def test_a_step_asked_for_twice_is_told_twice_and_counted_once_and_outlasts_a_reload(tab):
    assert lit_rows(tab.step(1)) == explain(tab.puzzle.rules, tab.puzzle.history)[0].rows
    second, before = status_of(tab.step(2)), everything_stored()
    assert status_of(tab.step(1)).startswith("Step 1.")
    assert [status_of(page) for page in (tab.step(2), tab.look())] == [second] * 2
    assert everything_stored() == before


def test_a_step_is_told_without_scripts_too(tab):
    page = tab.browser.get(tab.step(1, htmx=False).url)
    assert status_of(page) == status_of(tab.step(1))


def test_a_step_that_the_notes_show_is_passed_over(tab):
    other = Tab(Guest())
    _first, second = status_of(other.step(1)), status_of(other.step(2))
    for fact in explain(tab.puzzle.rules, tab.puzzle.history)[0].results:
        tab.cross_out(f"{fact.colour}@{fact.hole}" if fact.hole else fact.colour)
    assert status_of(tab.step(1)) == second.replace("Step 2", "Step 1")


@pytest.mark.parametrize(
    ("where", "slip"), [("@2", "the right colour of hole 2"), ("", "a colour that is in the code")]
)
def test_notes_that_cross_out_the_truth_are_spoken_of_first(tab, where, slip):
    tab.cross_out(tab.answer[1] + where)
    usual = status_of(Tab(Guest()).step(1))
    assert status_of(tab.step(1)) == f"Careful: your notes cross out {slip}. {usual}"


def test_three_clean_in_a_row_offer_the_next_level(guest):
    tabs = [Tab(guest, 1, seed) for seed in range(5)]
    tabs[0].solve(), tabs[1].move("give-up")
    pages = [tab.solve().text for tab in tabs[2:]]
    assert ["Try level 2" in page for page in pages] == [False, False, True]
    assert "2 more like that" in pages[0]


@pytest.mark.parametrize("level", [1, 5])
def test_only_a_puzzle_that_is_over_opens_on_the_analysis_board(guest, level):
    tab = Tab(guest, level)
    assert "/analysis/" not in tab.look().text + tab.step(1).text
    (link,) = re.findall(r'href="(/analysis/.*?)"', tab.move("give-up").text)
    board = guest.get(unescape(link), follow=True)
    assert all(PegNames("colours").row(guess) in board.text for guess, _hint in tab.puzzle.history)
    assert "/analysis/" not in tab.start_again().text


def test_the_hardest_level_offers_no_other(guest):
    assert "And this is the hardest level." in Tab(guest, 5).solve().text


def test_the_answer_stays_on_the_server_until_the_end(guest, ann):
    guest.force_login(ann)
    tab = Tab(guest, 4)

    in_words = PegNames("colours").row(tab.puzzle.answer)

    def shows_it(response):
        text = re.sub(r"[0-9a-f-]{36}", "", response.getvalue().decode())
        drawn = "".join(re.findall(r'data-peg="(.)"', text.partition("board-corner")[0]))
        return tab.answer in f"{text} {response.headers} {drawn}" or in_words in text

    sent = [tab.look(), tab.place("1...."), tab.cross_out("1@1"), tab.check("11111"), tab.look()]
    assert not any(map(shows_it, [*sent, guest.get("/accounts/data/")]))
    assert all(map(shows_it, [tab.move("give-up"), tab.look(), guest.get("/accounts/data/")]))


def test_a_friend_who_opens_the_link_has_a_puzzle_of_their_own(tab):
    tab.solve()
    assert f'id="link">http://testserver{tab.address}<' in tab.look().text
    friend, before = Guest(), everything_stored()
    assert code_on(friend.get(tab.address)) == "...."
    assert friend.post(f"{tab.moves}note/", {"spot": "1", "mark": "out"}).status_code == 404
    assert everything_stored() == before


def test_a_tab_that_was_left_open_still_moves_for_its_own_player(tab):
    tab.place("1...")
    first, otter = Player.objects.get(), tab.browser.add_player("Otter")
    tab.browser.switch_to(otter)
    Tab(tab.browser).place("2...")
    tab.place("11..")
    stored = dict(Attempt.objects.values_list("player", "pegs"))
    assert stored == {first.pk: "11..", otter.pk: "2..."}


def test_signing_in_counts_the_first_of_two_tries_to_end_and_else_the_accounts(guest, ann):
    at_home = Guest()
    at_home.force_login(ann)
    own, brought = ([Tab(who, 1, seed) for seed in range(5)] for who in (at_home, guest))
    own[0].place("1.."), brought[0].solve()
    own[1].place("1.."), brought[1].place("2..")
    own[2].move("give-up"), brought[2].solve()
    brought[3].place("3..")
    brought[4].move("give-up"), own[4].solve()
    guest.sign_in()
    counted = Attempt.objects.first_tries()
    kept = {one.get_absolute_url(): (one.pegs, one.is_solved) for one in counted}
    wanted = [(own[0].answer, True), ("1..", False), (own[2].answer, False), ("3..", False)]
    assert [kept[tab.address] for tab in own] == [*wanted, (own[4].answer, False)]
    assert ann.player.attempts.count() == Attempt.objects.count() == 7
    assert code_on(brought[3].place("33.")) == "33."


def test_a_puzzle_that_was_only_looked_at_takes_a_move_after_a_sign_in_elsewhere(tab, ann):
    tab.browser.sign_in()
    answer = tab.place("1...")
    assert 'id="board"' in answer.text
    assert moves_on(answer) == moves_on(tab.look()) != tab.moves
    assert list(Attempt.objects.values_list("player__user", "pegs")) == [(ann.pk, "1...")]


def test_after_signing_in_and_out_the_guest_can_begin_the_same_puzzle_afresh(tab, ann):
    tab.place("1...")
    tab.browser.sign_in(), tab.browser.post("/accounts/logout/")
    assert "You were signed out." in tab.place("11..").text
    Tab(tab.browser).place("2...")
    assert dict(Attempt.objects.values_list("player__user", "pegs")) == {
        ann.pk: "1...",
        None: "2...",
    }


def test_the_download_has_each_puzzle_with_its_notes(tab):
    tab.cross_out("3@2"), tab.browser.sign_up()
    (entry,) = json.loads(tab.browser.get("/accounts/data/").getvalue())["puzzles"]
    assert (entry["notes"], entry["steps"], entry["pegs"]) == ({"3@2": "out"}, 0, "....")
    assert tab.address == f"/puzzles/{entry['level']}/{entry['rows']}/"


def test_a_deleted_players_puzzles_go_in_batches(
    guest, ann, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(batches, "GAMES_PER_BATCH", 2)
    guest.force_login(ann)
    for seed in range(3):
        Tab(guest, 1, seed).solve()
    with django_capture_on_commit_callbacks(execute=True):
        delete_user(ann)
        assert Attempt.objects.count() == 1
    assert (Attempt.objects.count(), Player.objects.count()) == (0, 0)
