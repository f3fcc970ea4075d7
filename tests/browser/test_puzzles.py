import re

import pytest
from playwright.sync_api import expect

from games.modes.puzzles.models import Attempt
from tests.browser.measures import SIZE
from tests.support import pages
from tests.support.table import PHONE, Table, centre

PUZZLE = "/puzzles/1/122.00-133.20-445.10/"  # Its code is yellow, green, green.


def begin(table, address=PUZZLE):
    table.page.goto(address)
    return table


def other_tab(table):
    return begin(Table(table.page.context.new_page(), table.token, touch=table.touch))


def cell(table, colour, hole):
    return table.button(f"Cross out {colour} in hole {hole}")


def crossed_out(table):
    return table.page.locator("#grid").get_by_role("button", pressed=True)


def expect_code(table, pegs):
    for number, peg in enumerate(pegs.split(), start=1):
        expect(table.button(f"Secret, hole {number}: {peg}")).to_be_visible()


def test_a_puzzle_is_solved_by_taps_and_drags(phone):
    begin(phone).tap(cell(phone, "red", 1), cell(phone, "blue", 2), cell(phone, "red", 1))
    expect(crossed_out(phone)).to_have_count(1)
    phone.tap(phone.colour("Green"), phone.hole(1))
    phone.drag(phone.colour("Yellow"), phone.hole(2))
    phone.drag(phone.peg(2, 3), phone.hole(3))
    expect_code(phone, "green yellow green")
    phone.press("Check code")
    expect(phone.status).to_contain_text("Not yet. With that code, row 2")
    expect(phone.page.locator("#row-2")).to_have_css("outline-style", "dashed")

    phone.drag(phone.hole(1), phone.hole(2))
    expect(phone.status).to_contain_text("Just one code fits")
    phone.press("Check code")
    expect(phone.page.get_by_role("heading", name="Solved!")).to_be_visible()
    expect(phone.group("Secret code: yellow, green, green")).to_be_visible()
    # There was no shield, so none slides away, and the ending does not wait for it.
    expect(phone.page.locator(".board-shield")).to_have_css("animation-duration", "0s")
    expect(phone.page.locator(".board-ending")).to_have_css("animation-delay", "0s")


def test_a_puzzle_is_solved_by_keyboard_alone(desk):
    page = begin(desk).page
    for _ in range(30):
        desk.keys("Tab")
        if page.locator("#grid :focus").count():
            break
    desk.keys("ArrowDown", "ArrowDown", "ArrowRight", "ArrowLeft", "Space")
    expect(crossed_out(desk)).to_have_accessible_name("Cross out green in hole 1")
    desk.type("n12n")
    expect(crossed_out(desk)).to_have_count(7)
    desk.keys("ArrowUp", "Space")
    expect(cell(desk, "blue", 1)).to_have_attribute("aria-pressed", "false")
    expect(crossed_out(desk)).to_have_count(6)
    desk.wait_for_answers()

    desk.keys("Tab", "Tab", "Enter")  # The grid is one stop, and so is the palette.
    expect(desk.status).to_contain_text("Step 1.")
    expect(desk.button("Explain a step")).to_be_focused()
    desk.type("433\n")
    expect(desk.status).to_contain_text("Solved! Secret code: yellow, green, green")
    desk.type("n")
    expect(page).not_to_have_url(PUZZLE)
    expect_code(desk, "empty empty empty")


def test_marks_and_pegs_outlast_no_connection_a_reload_and_a_second_tab(desk):
    def expect_the_work(table):
        expect(crossed_out(table)).to_have_accessible_name("Cross out purple in hole 3")
        expect_code(table, "yellow green empty")

    begin(desk).page.context.set_offline(True)
    desk.tap(cell(desk, "purple", 3))
    desk.type("43")
    expect(desk.status).to_contain_text("Not saved yet")
    desk.page.route(f"**{PUZZLE}*/*/", lambda route: route.abort())
    desk.page.context.set_offline(False)
    desk.page.reload()
    expect_the_work(desk)
    assert not Attempt.objects.exists()

    desk.page.unroute(f"**{PUZZLE}*/*/")
    desk.wait_for_answers()
    other = other_tab(desk)
    expect_the_work(other)
    other.tap(cell(other, "red", 1))
    other.wait_for_answers()
    desk.wake()
    expect(crossed_out(desk)).to_have_count(2)


def test_a_double_tap_explains_one_step_and_leaves_the_ending_to_be_seen(phone):
    page = phone.page
    page.clock.set_fixed_time("2030-01-01T12:00:00")  # so that each second tap is in time
    point = centre(begin(phone).button("Explain a step"))
    page.touchscreen.tap(**point), page.touchscreen.tap(**point)
    expect(phone.status).to_contain_text("Step 1. Row 1 earned no pin")
    page.touchscreen.tap(**point)
    phone.wait_for_answers()
    assert Attempt.objects.get().told.steps == 1
    expect(page.locator("#row-1")).to_have_css("outline-style", "dashed")
    expect(page.locator("#grid .is-fresh")).to_have_count(6)

    phone.type("433")
    point = centre(phone.button("Check code"))
    page.touchscreen.tap(**point), page.touchscreen.tap(**point)
    expect(phone.status).to_contain_text("Solved!")
    page.touchscreen.tap(**point)
    phone.catch_up()
    expect(page).to_have_url(PUZZLE)


def test_a_stale_tab_shows_that_the_puzzle_is_solved(desk):
    stale = other_tab(desk)
    begin(desk).type("433\n")
    expect(desk.status).to_contain_text("Solved clean!")
    stale.press("Explain a step")
    expect(stale.status).to_contain_text("That puzzle is already over.")
    expect(stale.page.get_by_role("heading", name="Solved clean!")).to_be_visible()
    assert Attempt.objects.get().is_clean


def test_each_player_has_their_own_work_on_a_puzzle(phone):
    otter, _fox = phone.add_player("Otter"), phone.add_player("Fox", face="6")
    stale = other_tab(phone)
    begin(phone).type("4")
    phone.wait_for_answers()
    phone.tap(phone.page.locator("#who summary"), phone.button("Play as Fox"))
    expect(phone.page.locator("#who summary")).to_contain_text("Fox")
    expect_code(begin(phone), "empty empty empty")

    stale.tap(cell(stale, "red", 1))
    stale.wait_for_answers()
    attempt = Attempt.objects.get()
    assert (attempt.player, attempt.pegs, list(attempt.notes)) == (otter, "4..", ["1@1"])
    stale.wake()
    expect(stale.page.locator("#who summary")).to_contain_text("Fox")
    expect(crossed_out(stale)).to_have_count(0)


@pytest.mark.parametrize("language", ["en", "it", "da"])
def test_the_tallest_puzzle_fits_the_smallest_phone(sit_down, language):
    page = begin(sit_down(**PHONE, locale=language), pages.TALLEST_PUZZLE).page
    assert page.evaluate(SIZE) == [320, 568]
    for part in ("#board", "[role=status]", "#explain", "#confirm"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_every_step_can_be_read_above_the_buttons_and_the_last_leaves_the_code(sit_down):
    table = sit_down(viewport=PHONE["viewport"])
    page = begin(table, pages.TALLEST_PUZZLE).page
    for _step in range(40):
        before = table.status.inner_text()
        page.locator("#explain").dispatch_event("click")
        table.wait_for_answers()
        card, buttons = table.status.bounding_box(), page.locator("#actions").bounding_box()
        assert table.status.inner_text() != before
        assert card["y"] + card["height"] <= buttons["y"] <= 568 - buttons["height"]
        if not table.status.inner_text().startswith("Step"):
            break
    left = page.locator("#grid").get_by_role("button", pressed=False)
    code = sorted(left.evaluate_all("cells => cells.map(({dataset: d}) => d.hole + d.peg)"))
    assert code == ["18", "21", "31", "47", "55"]


def test_a_printed_sheet_has_two_pages_and_nothing_of_the_site(sit_down):
    page = begin(sit_down(locale="it"), "/puzzles/sheet/?level=5&seed=0").page
    assert 6 + 1 in [table.locator("tr").count() for table in page.locator("table").all()]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2, paper
    page.emulate_media(media="print")
    expect(page.locator("header:visible, nav:visible, button:visible")).to_have_count(0)


def test_steps_can_be_read_again_also_after_a_wrong_check(phone):
    phone.page.goto(pages.TALLEST_PUZZLE)
    for button, number in [("Explain a step", 1), ("Explain a step", 2), ("Previous step", 1)]:
        phone.press(button)
        expect(phone.status).to_contain_text(f"Step {number}.")
    expect(phone.button("Previous step")).to_be_disabled()
    phone.type("81174\n")
    expect(phone.status).to_contain_text("Not yet.")
    phone.press("Read the last step again")
    expect(phone.status).to_contain_text("Step 2.")
    assert Attempt.objects.get().told.steps == 2
