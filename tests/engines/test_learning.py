"""Puzzles, the calendar and analysis, in each engine."""

import pytest

from tests.support import games, pages
from tests.support.phone import HAS_LOADED, colour, hole


def test_a_missed_day_and_a_puzzle_started_again_by_double_taps_and_offline(phone, relay):
    phone.open("/calendar/?day=2023-03-31").press("[href='?day=2023-03-20#day']")
    phone.expect_text("March 20", "#day-title")
    phone.wait_for(HAS_LOADED)
    phone.double_tap(phone.centre("#play-nano"))
    phone.expect_text("Late", "#rules-name")
    player = phone.stored.player
    assert player.games.filter(daily__isnull=False).count() == 1

    phone.open("/puzzles/1/122.00-133.20-445.10/").type("433\n")
    phone.expect_text("Solved clean!")
    relay.is_cut = True
    phone.double_tap(phone.centre("#again"))
    phone.wait_for("() => document.querySelector('.is-held-up')")
    relay.is_cut = False
    phone.expect_text("Not counted", "#rules-name")
    phone.type("433\n")
    phone.expect_text("Only your first try", ".board-ending")
    assert player.attempts.count() == 2


def test_a_row_is_analysed_and_a_review_is_stepped_through(phone):
    phone.open("/analysis/")
    for number, digit in enumerate("1122", start=1):
        phone.tap(colour(digit), hole(number))
    phone.double_tap(phone.centre("#confirm"))
    phone.expect_text("Give row 1 the pins")
    phone.pause_after_last_press()
    phone.type("b\n")
    phone.expect_text("256 codes fit", "#how-many")
    assert phone.box(".findings-codes")["height"] >= phone.box(".findings-colours")["height"]

    phone.open(f"/history/{games.win(phone.token, 3).pk}/")
    phone.expect_text("3 rows, with", ".review-verdict")
    phone.press("#look-at-3")
    phone.expect_text("Row 3 solved it")


def test_a_puzzle_with_a_mark_a_step_and_a_wrong_check(phone):
    phone.open(pages.TALLEST_PUZZLE)
    phone.tap("#cell-2-1")
    phone.press("#explain")
    phone.expect_text("Step 1.")
    phone.wait_for("() => document.querySelector('#cell-2-1[aria-pressed=true]:not(.is-fresh)')")
    phone.wait_for("() => document.querySelector('#grid .is-fresh')")
    cell, above = phone.box("#cell-8-5"), phone.box(hole(5))
    assert cell["x"] == pytest.approx(above["x"], abs=1)
    assert cell["bottom"] < phone.box("[role=status]")["top"]

    phone.tap(*map(colour, "81174"))
    phone.press("#confirm")
    phone.expect_text("Not yet.")
    phone.drag(colour("5"), hole(5))
    phone.press("#confirm")
    phone.expect_text("Solved!", ".board-ending")
