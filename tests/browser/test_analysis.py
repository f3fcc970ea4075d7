"""The analysis board, the review and practice, as a player meets them."""

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.table import PHONE, centre

pytestmark = pytest.mark.calm

EXAMPLE = ("1122", "1344", "3526", "1144", "3662", "3632")
with_and_without_scripts = pytest.mark.parametrize("javascript", [True, False])


def heading(table, name):
    return table.page.get_by_role("heading", name=name, exact=True)


def link(table, name):
    return table.page.get_by_role("link", name=name, exact=True)


@with_and_without_scripts
@pytest.mark.forward_only
def test_rows_are_placed_scored_changed_and_taken_out(sit_down, javascript):
    phone = sit_down(**PHONE, java_script_enabled=javascript)
    phone.page.goto("/learn/")
    phone.tap(phone.page.get_by_role("link", name="Analysis board"))
    expect(heading(phone, "1,296 codes fit")).to_be_visible()
    for number, colour in enumerate(["Red", "Red", "Blue", "Blue"], start=1):
        phone.tap(phone.colour(colour), phone.hole(number))
    for name in ("Confirm row", "Add black pin", "Confirm hints"):
        phone.press(name)
    expect(heading(phone, "256 codes fit")).to_be_visible()
    expect(phone.group("Row 1: red, red, blue, blue. 1 black, 0 white")).to_be_visible()

    phone.tap(link(phone, "Change row 1"))
    expect(link(phone, "Take out row 1")).to_be_visible()
    for name in ("Confirm row", "Add white pin", "Confirm hints"):
        phone.press(name)
    expect(heading(phone, "208 codes fit")).to_be_visible()
    phone.tap(link(phone, "Change row 1"))
    phone.tap(link(phone, "Take out row 1"))
    expect(heading(phone, "1,296 codes fit")).to_be_visible()
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320


def test_by_keyboard_and_back_undoes(desk):
    desk.page.goto("/analysis/")
    desk.type("1122\nb\n1344\nw\n3526\nbww\n")
    expect(heading(desk, "7 codes fit")).to_be_visible()
    expect(desk.status).to_contain_text("7 codes fit")
    expect(desk.group("Code: green, orange, green, blue")).to_be_visible()
    desk.page.go_back()
    expect(heading(desk, "44 codes fit")).to_be_visible()
    desk.expect_row(3, "empty empty empty empty")
    desk.page.go_forward()
    desk.press("Best next guess: red, yellow, orange, blue")
    desk.expect_row(4, "red yellow orange blue")
    desk.page.wait_for_url("**pegs=1462**")
    desk.page.reload()
    desk.expect_row(4, "red yellow orange blue")


def test_pegs_are_dragged_and_a_double_tap_on_confirm_gives_no_hint(phone):
    phone.page.goto("/analysis/?rows=1122:1,0&pegs=134.")
    phone.drag(phone.peg(1, 3), phone.hole(4))
    phone.expect_row(2, "red green yellow blue")
    spot = centre(phone.button("Confirm row"))
    for _tap in range(2):
        phone.page.touchscreen.tap(**spot)
    expect(heading(phone, "The pins of row 2")).to_be_visible()
    expect(heading(phone, "256 codes fit")).to_be_visible()


def test_with_no_connection_the_row_stays_and_can_be_confirmed_later(desk):
    desk.page.goto("/analysis/")
    desk.page.context.set_offline(True)
    desk.type("1122\n")
    expect(desk.status).to_contain_text("no connection")
    desk.expect_row(1, "red red blue blue")
    desk.page.context.set_offline(False)
    desk.type("\nb\n")
    expect(heading(desk, "256 codes fit")).to_be_visible()


@with_and_without_scripts
@pytest.mark.forward_only
def test_a_puzzle_is_pasted_and_explained_in_its_own_symbols(sit_down, javascript):
    desk = sit_down(java_script_enabled=javascript)
    desk.page.goto("/analysis/")
    desk.press("Paste rows")
    rows = desk.page.get_by_role("textbox", name="Rows")
    rows.fill("682 1A0B\n614 0A1B\n206 0A2\n738 0A0B\n780 0A1B")
    desk.press("Analyse")
    expect(desk.page.get_by_role("alert")).to_contain_text("Line 3")
    rows.fill(rows.input_value().replace("0A2", "0A2B"))
    desk.press("Analyse")
    expect(heading(desk, "1 code fits")).to_be_visible()
    expect(desk.status).to_contain_text("3 pegs")
    desk.page.wait_for_load_state()  # for its styles
    code = desk.group("Code: 0, 4, 2").locator(".hole").first
    assert code.evaluate("peg => getComputedStyle(peg, '::after').content") == '"0"'
    for number in (1, 2):
        desk.press("Explain a step")
        expect(desk.page.locator("#findings")).to_contain_text(f"Step {number}.")
    if javascript:
        desk.type("042")
        desk.expect_row(6, "0 4 2")
        desk.press("Play on from here")
        expect(desk.status).to_contain_text("What would you play in row 6?")
        desk.type("042\n")
        expect(desk.group("Secret code: 0, 4, 2")).to_be_visible()


def test_a_review_is_stepped_through_with_no_request_and_a_blunder_is_mended(phone):
    phone.deal("3632", rows=EXAMPLE)
    phone.tap(link(phone, "Review"))
    expect(heading(phone, "Row 4 cost you most of a row")).to_be_visible()
    expect(
        phone.group("Row 4: red, red, yellow, yellow. 0 black, 0 white. Blunder")
    ).to_be_visible()
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320

    phone.page.context.set_offline(True)
    phone.keys("ArrowLeft")
    expect(heading(phone, "Before row 3, 44 codes fitted")).to_be_visible()
    expect(phone.status).to_contain_text("Row 3: green")
    phone.drag(phone.peg(2, 1), phone.peg(2, 4))
    expect(heading(phone, "Before row 2, 256 codes fitted")).to_be_visible()
    phone.tap(link(phone, "Row 3"))
    expect(heading(phone, "Before row 3, 44 codes fitted")).to_be_visible()
    phone.tap(link(phone, "Look at row 4"))
    phone.page.context.set_offline(False)

    phone.press("Try again from here")
    expect(phone.status).to_contain_text("What would you play in row 4?")
    phone.type("1462\n")
    expect(phone.status).to_contain_text("Row 4 was the coach’s own guess.")
    expect(phone.page.locator("#marker-4 [data-mark=best]")).to_be_visible()
    phone.page.goto("/learn/")
    expect(phone.page.get_by_role("button", name="Row 4 · Done")).to_be_visible()


@pytest.mark.forward_only
def test_a_review_and_practice_without_scripts(sit_down):
    desk = sit_down(java_script_enabled=False).deal("3632", rows=EXAMPLE)
    desk.tap(link(desk, "Review"))
    desk.press("Mark the rows")
    desk.tap(link(desk, "Row 5"))
    expect(heading(desk, "Before row 5, 4 codes fitted")).to_be_visible()
    desk.press("Try again from here")
    desk.press("Copy row 4")
    desk.press("Confirm row")
    desk.agree()
    expect(desk.status).to_contain_text("It is the same as row 4.")


def test_learn_finds_blunders_by_itself_and_a_double_tap_starts_one_game(desk):
    game = games.play_rows(games.deal(desk.token, "3632"), *EXAMPLE)
    desk.page.goto("/learn/")
    desk.page.get_by_role("button", name="Row 4").dblclick()
    expect(desk.status).to_contain_text("What would you play in row 4?")
    assert game.player.games.filter(kind_name="practice").count() == 1
