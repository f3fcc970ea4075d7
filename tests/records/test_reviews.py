import re
from html import unescape
from random import Random

import pytest
from django.utils import translation

from games import coach, limits, moves
from games.board.wording import PegNames
from games.models import Game, RateLimitCount
from games.rules import Rules
from records import reviews
from records.models import Record, Review, RowsWithoutLuck
from tests.support.games import fresh, guesses, play_rows, words


def review(guest, game):
    return words(guest.post(f"/games/{game.pk}/review/", follow=True))


def test_a_review_has_figures_and_a_sentence_for_each_row_and_costs_no_record(guest):
    game = play_rows(guest.deal(secret="2345"), "1123", "1111", "1111", "2345")
    page = review(guest, game)
    assert "1,296 → 222" in page
    assert "Solved. 1 row was wasted. 4 rows. With average luck: 6.1 Rows 2 and 3 did not" in page
    assert "Row 1 The coach would have played this too. Row 1 has no" in page
    assert "none of its pegs is in the right hole. Skill and luck Skill 100" in page
    assert "Row 2 It overlooks what you knew after row 1: hole 1 is not red ." in page
    assert (
        "Row 3 It is the same as row 2. Row 3 told you nothing new. Skill and luck Skill 0 Luck 50"
        in page
    )
    assert "codes still fitted, and you picked the right one." in page
    assert Record.objects.get().game == game


def test_a_review_is_computed_once(guest, monkeypatch):
    game = play_rows(guest.deal(), "1122", "1234")
    first = review(guest, game)
    monkeypatch.delattr(coach, "review")
    assert review(guest, game) == first


def test_a_game_in_play_has_no_review_and_one_with_no_rows_says_so(guest):
    game = guest.deal()
    assert guest.post(f"/games/{game.pk}/review/").status_code == 404
    assert "No row was played" in review(guest, moves.give_up(game=game))


@pytest.mark.parametrize("seed", range(12))
def test_a_review_never_says_one_sentence_twice(guest, seed):
    draw = Random(seed)
    game = guest.deal("123", Rules(3, 5, 12, repeats=seed % 3 > 0, aligned=seed % 2 > 0))
    few = ["".join(draw.choices("12345", k=3)) for _guess in range(2 + seed)]
    while not game.ended_at:
        game = play_rows(game, draw.choice(few))
    reviews.work_out(game)
    told = reviews.in_words(fresh(game).review, PegNames("colours"))
    text = " ".join([told.verdict, told.summary, *(line.sentence for line in told.lines)])
    sentences = re.split(r"(?<=[.!]) (?!Hole)", text)
    assert len(set(sentences)) == len(sentences) > len(set(guesses(game)))


def test_a_review_that_the_first_release_stored_still_opens(guest, monkeypatch):
    game = play_rows(guest.deal("2345"), "1111", "1111", "2345")
    columns = ("before", "after", "skill", "luck", "suggestion", "ruled_out_by", "wrong_hole")
    rows = [
        (1296, 625, 49, 24, [1, 1, 2, 3], None, None),
        (625, 625, 0, 50, [2, 2, 3, 4], 1, 1),
        (625, 1, 97, 100, [2, 2, 3, 4], None, None),
    ]
    Review.objects.create(game=game, rows=[dict(zip(columns, row, strict=True)) for row in rows])
    page = words(guest.get(f"/history/{game.pk}/review/"))
    assert (
        "Row 2 It is the same as row 1. Row 2 told you nothing new. Skill and luck Skill 0 Luck 50"
        in page
    )
    assert "3 rows. With average luck: 5.9" in page
    monkeypatch.delattr(coach, "review")
    assert (review(guest, game), RowsWithoutLuck.objects.count()) == (page, 1)


def test_a_loss_counts_as_one_more_row_than_the_board_has_and_help_leaves_no_figure(guest):
    lost = play_rows(guest.deal(), *["1122"] * 10)
    assert "Not solved, which counts as 11 rows. With average luck:" in review(guest, lost)
    helped = play_rows(moves.ask_coach(game=guest.deal()), "1234")
    assert "With average luck" not in review(guest, helped)


def test_a_game_that_was_given_up_says_why_it_counts_as_more_rows_than_were_played(guest):
    page = review(guest, moves.give_up(game=play_rows(guest.deal(), "1123", "1245")))
    assert "A good start, but the game ended with rows to spare." in page
    assert "Stopping early counts as 11 rows, one more than the board has. With average" in page


@pytest.mark.parametrize(
    ("secret", "rows", "verdict"),
    [
        ("6345", "1123 2445 3546 3465 6345", "Very well played."),
        ("4411", "1123 1123 1123 2435 4411", "Solved. 2 rows were wasted."),
        ("6455", "1123 2445 4546 6445 1111", "Not solved. The last row could not be the code."),
    ],
)
def test_the_verdict_goes_by_the_worst_rows(guest, secret, rows, verdict):
    game = play_rows(guest.deal(secret, Rules(4, 6, 5)), *rows.split())
    assert f"Review {verdict}" in review(guest, game)


@pytest.mark.parametrize("as_stored_before", [False, True])
def test_a_code_that_was_copied_is_no_luck(guest, as_stored_before):
    game = play_rows(moves.open_shield(game=guest.deal()), "1234")
    if as_stored_before:
        Game.objects.update(codebreaker_looked=False)
    page = review(guest, game)
    assert "You looked at the code in this game." in page
    assert ("pure luck" in page, "Luck 100" in page) == (False, False)


def test_the_figure_stays_off_the_result_card(guest):
    review(guest, play_rows(guest.deal(), "1122", "1234"))
    assert "With average luck" not in guest.get("/").text


@pytest.mark.parametrize("language", ["en", "it", "da"])
def test_a_deduction_that_is_overlooked_twice_is_named_once_and_escaped_once(guest, language):
    game = play_rows(guest.deal("3456"), "1122", "1311", "1444", "3456")
    reviews.work_out(game)
    with translation.override(language):
        lines = reviews.in_words(fresh(game).review, PegNames("colours")).lines
        again = translation.gettext("Like row %(row)d, it could not be the code.") % {"row": 2}
    assert '<i class="hole" data-peg="1">' in lines[1].sentence
    assert unescape(lines[2].sentence).startswith(again)


def test_showing_a_review_counts_against_the_coachs_limit(guest):
    game = play_rows(guest.deal(), "1122", "1234")
    review(guest, game)
    RateLimitCount.objects.update(count=limits.COACH_REQUESTS.times)
    assert guest.get(f"/history/{game.pk}/review/").status_code == 429
