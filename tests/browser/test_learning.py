"""Lessons, the coach's steps in a game, and the chart of progress."""

import pytest
from playwright.sync_api import expect

from games import moves
from games.modes.lessons.course import LESSONS
from tests.support import games
from tests.support.table import PHONE

pytestmark = pytest.mark.forward_only

ROWS = ["5566", "1122", "2315", "1111", "2222", "3333", "4444", "5555"]


def ask_for_a_step(table, rows):
    moves.ask_coach(game=games.play_rows(games.deal(table.token), *rows))
    table.page.goto("/")
    table.tap(table.button("Coach"))
    table.page.get_by_role("button", name="Explain a step").press("Enter")
    expect(table.status).to_contain_text("Row 1 earned no pin")


def test_the_first_tip_leads_through_every_lesson_to_a_puzzle(phone):
    page = phone.page
    page.goto("/")
    phone.tap(page.get_by_role("link", name="Learn it in three minutes"))
    phone.press("Start lesson 1")
    expect(phone.button("Close shield")).to_be_disabled()
    for lesson in LESSONS.values():
        expect(page.get_by_role("heading", name=str(lesson.title))).to_be_visible()
        phone.tap(*(page.locator(f"#colour{peg}") for peg in lesson.secret))
        phone.press("Confirm row")
        expect(page.locator(".board-ending")).to_contain_text(str(lesson.learnt))
        sliding = "0s" if lesson.shows_secret else "0.55s"
        expect(page.locator(".board-shield")).to_have_css("animation-duration", sliding)
        phone.tap(page.get_by_text("Next lesson"))
    expect(page.get_by_text("Last lesson")).to_be_visible()
    phone.type("433\n")
    expect(page.locator(".board-ending")).to_contain_text("You are ready for a game.")
    phone.tap(page.get_by_role("link", name="Play a game"))
    expect(page.get_by_role("link", name="Start", exact=True)).to_be_visible()
    page.goto("/learn/")
    expect(page.get_by_text("6 of 6 done")).to_be_visible()
    expect(page.get_by_text("Start lesson")).to_have_count(0)


def test_a_lesson_won_on_a_late_row_still_shows_what_was_learnt(phone):
    page, lesson = phone.page, LESSONS[3]
    page.goto("/learn/")
    phone.tap(page.get_by_text("All lessons"), page.get_by_text(f"3. {lesson.title}"))
    expect(page.get_by_text("Lesson 3 of 6")).to_be_visible()
    phone.type(f"345\n{lesson.secret}\n")
    expect(phone.status.get_by_text(str(lesson.learnt))).to_be_in_viewport(ratio=0.99)
    assert phone.status.bounding_box()["height"] > 16


def test_a_first_loss_offers_the_lessons(phone):
    phone.deal(rows=[*ROWS, "6666"]).type("6655\n")
    link = phone.page.get_by_role("link", name="Try the lessons")
    for offer in (link, phone.page.get_by_role("button", name="Try an easier board")):
        expect(offer).to_be_in_viewport(ratio=0.99)
    phone.tap(link)
    expect(phone.button("Start lesson 1")).to_be_visible()


def test_a_step_in_a_game_lights_its_row_and_marks_its_result(phone):
    page = phone.page
    ask_for_a_step(phone, ROWS[:3])
    expect(page.locator("#row-1")).to_have_css("outline-style", "dashed")
    expect(page.locator("#row-2")).to_have_css("outline-style", "none")
    expect(phone.colour("Purple")).to_have_accessible_description("not in the code")
    expect(page.locator("#tip")).to_be_hidden()
    expect(phone.button("Confirm row")).to_be_in_viewport(ratio=0.99)

    phone.button("Next step").focus()
    phone.keys("Space")
    expect(page.locator("#row-1")).to_have_css("outline-style", "none")
    expect(phone.button("Next step")).to_be_focused()
    phone.keys("Shift+Tab", "Enter")
    expect(page.locator("[data-lights]")).to_have_count(0)
    expect(page.locator("#tip")).to_be_visible()


def test_a_step_that_comes_late_keeps_the_focus(desk):
    ask_for_a_step(desk, ROWS[:3])
    held = []
    desk.intercept("**/explain-step/*", lambda route: held.append(route))
    desk.button("Next step").press("Space")
    expect(desk.status).to_contain_text("Waiting for the coach")
    held[0].continue_()
    expect(desk.button("Next step")).to_be_focused()


@pytest.mark.parametrize("size", [(320, 568), (667, 375)], ids=str)
def test_late_in_a_game_a_step_hides_no_row(sit_down, size):
    table = sit_down(**{**PHONE, "viewport": {"width": size[0], "height": size[1]}})
    ask_for_a_step(table, ROWS)
    card, board = table.page.locator(".is-step"), table.page.locator("#board")
    for part in (card, board):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert card.bounding_box()["y"] >= board.bounding_box()["y"] + board.bounding_box()["height"]


def test_the_chart_of_progress_fills_in_by_itself(phone):
    for rows in (9, 8, 8, 7, 6, 7, 5, 6, 5, 4):
        games.win(phone.token, rows)
    assert "Work out" in phone.page.goto("/you/").text()
    chart = phone.page.get_by_role("region", name="Rows without luck")
    expect(chart.get_by_role("button")).to_have_count(0)
    expect(chart).to_contain_text("You are getting better")
    expect(chart.locator("polyline")).to_be_visible()
