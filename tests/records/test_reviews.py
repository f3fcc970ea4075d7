import re

import pytest
from django.utils import translation

from games import coach, limits, moves
from games.board.wording import PegNames
from games.models import Game, RateLimitCount, RowReview
from games.moves.reviews import review_rows
from games.rules import Rules
from records.models import Record
from records.reviews import review_of
from tests.support.games import COMPUTER, MINI, play_rows, words

EXAMPLE = ("1122", "1344", "3526", "1144", "3662", "3632")
HTMX = {"HX-Request": "true"}


def review(guest, game):
    return words(guest.post(f"/games/{game.pk}/review/", follow=True))


def labels(page):
    return re.findall(r'role="group" aria-label="(Row .*?)"', page.text)


def chosen(page):
    return re.findall(r'id="look-at-(\d+)" aria-current', page.text)


@pytest.fixture
def game(guest):
    return play_rows(guest.deal("3632"), *EXAMPLE)


def test_a_review_marks_each_row_opens_on_the_worst_and_costs_no_record(guest, game):
    page = guest.post(f"/games/{game.pk}/review/", follow=True)
    marks = [label.rpartition(". ")[2] for label in labels(page)]
    assert (marks, chosen(page)) == (["Best"] * 3 + ["Blunder"] + ["Best"] * 2, ["4"])
    assert labels(page)[3] == "Row 4: red, red, yellow, yellow. 0 black, 0 white. Blunder"
    text = words(page)
    assert "6 rows, with 1 blunder Without luck, good or bad, you would have needed 5.0" in text
    assert "The coach needs 4.3." in text
    assert "Row 4 cost you most of a row It overlooks what you knew after row 1: red" in text
    assert "4 of the 7 codes have none of its colours, so it could not tell them apart." in text
    assert ("Before row 4, 7 codes fitted" in text, page.text.count("stands-out")) == (True, 4)
    assert Record.objects.get().game == game


def test_the_board_comes_without_the_solver_and_the_marks_are_worked_out_once(
    guest, game, monkeypatch
):
    with monkeypatch.context() as without_the_solver:
        without_the_solver.delattr(coach, "_ask")
        page = guest.get(f"/history/{game.pk}/")
    assert (len(labels(page)), chosen(page), "Mark the rows" in page.text) == (6, ["6"], True)
    marked = guest.post(f"/games/{game.pk}/review/", headers=HTMX)
    monkeypatch.delattr(coach, "_ask")
    for row in range(1, 7):
        page = guest.get(f"/history/{game.pk}/", {"row": row})
        assert (labels(page), chosen(page)) == (labels(marked), [str(row)])
    assert "1 blunder" in review(guest, game)


def test_what_is_stored_is_what_was_worked_out(game):
    worked_out = review_rows(game)
    assert RowReview.objects.by_row(game) == worked_out


@pytest.mark.parametrize("row", ["0", "7", "x", "", "9" * 5000])
def test_a_row_that_is_not_there_gives_the_worst(guest, game, row):
    review_rows(game)
    assert chosen(guest.get(f"/history/{game.pk}/", {"row": row})) == ["4"]


def test_a_link_to_a_review_that_was_kept_leads_to_the_games_page(guest, game):
    assert guest.get(f"/history/{game.pk}/review/").url == f"/history/{game.pk}/"


def test_a_game_in_play_has_no_review_and_one_with_no_rows_says_so(guest):
    game = guest.deal()
    assert guest.post(f"/games/{game.pk}/review/").status_code == 404
    assert "No row was played" in review(guest, moves.give_up(game=game))


def test_the_computers_guesses_have_a_page_and_no_marks(guest):
    game = guest.game = moves.start_game(player=guest.deal().player, kind=COMPUTER, rules=MINI)
    guest.move("confirm-hints", row=1, pins="bbbb")
    page = guest.get(f"/history/{game.pk}/")
    assert (len(labels(page)), "Mark the rows" in page.text) == (1, False)
    assert guest.post(f"/games/{game.pk}/review/").status_code == 404


def test_a_loss_counts_as_on_the_leaderboards_and_help_leaves_no_figure(guest):
    lost = play_rows(guest.deal(), *["1122"] * 10)
    assert "9 blunders A game that is lost, left or helped counts as 13 rows" in review(guest, lost)
    helped = play_rows(moves.ask_coach(game=guest.deal()), "1234")
    assert "ithout luck" not in review(guest, helped)


@pytest.mark.parametrize(
    ("secret", "rows", "verdict"),
    [
        ("6345", "1123 2445 3546 3465 6345", "5 rows, without a slip"),
        ("4411", "1123 1123 1123 2435 4411", "5 rows, with 2 blunders"),
        ("6455", "1123 2445 4546 6445 1111", "Not solved, with 2 blunders and 1 slip"),
        ("1111", "1111", "1 row, with 1 slip"),
    ],
)
def test_the_verdict_follows_from_the_marks(guest, secret, rows, verdict):
    game = play_rows(guest.deal(secret, Rules(4, 6, 5)), *rows.split())
    assert f"Review {verdict}" in review(guest, game)


@pytest.mark.parametrize("as_stored_before", [False, True])
def test_a_code_that_was_copied_is_no_luck(guest, as_stored_before):
    game = play_rows(moves.open_shield(game=guest.deal()), "1256", "1234")
    if as_stored_before:
        Game.objects.update(codebreaker_looked=False)
    page = review(guest, game)
    assert ("You looked at the code in this game." in page, "luck" in page) == (True, False)


@pytest.mark.parametrize("language", ["en", "it", "da"])
def test_a_deduction_that_is_overlooked_is_escaped_once(guest, language):
    game = play_rows(guest.deal("3456"), "1122", "1311", "3456")
    with translation.override(language):
        why = review_of(game, review_rows(game), PegNames("colours")).lines[1].row.why
    assert ('<i class="hole" data-peg="1">' in why, "&amp;" in why) == (True, False)


def test_working_out_a_review_counts_against_the_coachs_limit(guest, game):
    review(guest, play_rows(guest.deal(), "1234"))
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    assert guest.post(f"/games/{game.pk}/review/").status_code == 429
