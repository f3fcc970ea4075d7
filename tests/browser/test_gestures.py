"""Each gesture, once with a mouse and once with a finger."""

import pytest
from playwright.sync_api import expect

from games.rules import Rules
from tests.support.server import wait_until
from tests.support.table import PHONE, centre

pytestmark = pytest.mark.forward_only


def test_dragging_from_the_palette_places_and_replaces(table):
    table.deal()
    table.drag(table.colour("Red"), table.hole(2))
    table.expect_row(1, "empty red empty empty")
    table.drag(table.colour("Blue"), table.hole(2))
    table.expect_saved(".2..")


def test_the_dragged_peg_is_under_the_pointer(table):
    table.deal()
    table.drag(table.colour("Red"), table.hole(2), release=False)
    ghost = table.page.locator(".is-dragged[data-peg='1']")
    wait_until(lambda: centre(ghost) == pytest.approx(centre(table.hole(2)), abs=2), seconds=10)
    table.pointer.up()
    expect(ghost).to_have_count(0)


def test_dragging_from_an_earlier_row_copies(table):
    table.deal(rows=["5612"])
    table.drag(table.peg(1, 2), table.hole(4))
    table.expect_saved("...6")
    expect(table.peg(1, 2)).to_have_attribute("data-peg", "6")


def test_dragging_from_the_open_secret_copies(table):
    table.deal().press("Open shield")
    table.agree()
    table.drag(table.page.locator("#secret [data-peg='3']"), table.hole(1))
    table.expect_saved("3...")


def test_dragging_inside_the_row_moves_and_swaps(table):
    table.deal().type("12")
    table.drag(table.hole(1), table.hole(4))
    table.expect_saved(".2.1")
    table.drag(table.hole(2), table.hole(4))
    table.expect_saved(".1.2")


def test_with_dragging_copies_the_source_keeps_its_peg(table):
    table.deal(dragging="copies").type("12")
    table.drag(table.hole(1), table.hole(2))
    table.expect_saved("11..")


def test_dragging_out_of_the_row_removes(table):
    table.deal().type("123")
    table.drag(table.hole(1), table.peg(4, 1))
    table.drag(table.hole(3), table.status)
    table.expect_saved(".2..")


def test_no_other_row_takes_a_dragged_peg(table):
    table.deal(rows=["1122"])
    table.drag(table.colour("Green"), table.peg(1, 1))
    table.drag(table.colour("Green"), table.peg(3, 1))
    table.drag(table.colour("Blue"), table.hole(4))
    table.expect_saved("...2")
    expect(table.page.locator(".board-row [data-peg='3']")).to_have_count(0)


def test_a_tapped_colour_stays_chosen_for_more_holes(table):
    table.deal().tap(table.colour("Green"), table.hole(1), table.hole(3))
    table.expect_saved("3.3.")
    expect(table.colour("Green")).to_be_checked()


def test_a_colour_can_be_chosen_from_an_earlier_row(table):
    table.deal(rows=["5612"]).tap(table.peg(1, 1), table.hole(2))
    table.expect_saved(".5..")
    expect(table.colour("Purple")).to_be_checked()


def test_tapping_a_hole_that_holds_the_chosen_colour_removes_the_peg(table):
    table.deal(quick_fill=False).type("12")
    table.tap(table.colour("Red"), table.hole(1), table.hole(2))
    table.expect_saved(".1..")


def test_tapping_a_hole_with_no_colour_chosen_says_what_to_do(table):
    table.deal().tap(table.hole(1))
    expect(table.status).to_contain_text("Tap a colour first")


def test_a_tap_that_wobbles_is_still_a_tap(table):
    table.deal()
    point = centre(table.colour("Blue"))
    table.pointer.down(point)
    table.pointer.move({**point, "x": point["x"] - 12})
    table.pointer.up()
    expect(table.colour("Blue")).to_be_checked()


def test_a_long_press_locks_and_another_unlocks(table):
    table.deal(rows=["5612"]).long_press(table.peg(1, 2))
    table.expect_saved(".6..", pinned=".6..")
    expect(table.status).to_contain_text("Orange is locked in hole 2")
    expect(table.page.locator(".is-ahead .hole:nth-child(2)[data-peg='6']")).to_have_count(8)
    table.type("111\n")
    table.expect_row(3, "empty orange empty empty")
    table.long_press(table.peg(7, 2))
    table.expect_saved("....", pinned="....")
    table.expect_guesses("5612", "1611")


def test_a_locked_peg_that_is_dragged_out_is_unlocked(table):
    table.deal().type("12 ")
    table.expect_saved("12..", pinned=".2..")
    table.drag(table.hole(2), table.peg(6, 2))
    table.expect_saved("1...", pinned="....")
    expect(table.status).to_contain_text("Blue is no longer locked in hole 2")
    expect(table.page.locator(".is-ahead .hole[data-peg='2']")).to_have_count(0)


def test_a_long_press_in_the_current_row_is_not_also_a_tap(table):
    table.deal().tap(table.colour("Red"), table.hole(1))
    table.long_press(table.hole(1))
    table.expect_saved("1...", pinned="1...")


def test_a_right_click_locks_and_unlocks(desk):
    desk.deal(rows=["5612"]).peg(1, 1).click(button="right")
    desk.expect_saved("5...", pinned="5...")
    desk.hole(1).click(button="right")
    desk.expect_saved("....", pinned="....")


@pytest.mark.parametrize("contextmenu", ["never", "early", "late", "after release"])
def test_a_long_press_toggles_once_whenever_the_browser_fires_contextmenu(phone, contextmenu):
    phone.page.clock.install()
    peg = phone.deal(rows=["5612"]).peg(1, 1)
    phone.page.evaluate(
        "addEventListener('contextmenu', (e) => e.isTrusted && e.stopPropagation(), true)"
    )

    def at(moment):
        if moment == contextmenu:
            peg.dispatch_event("contextmenu")

    phone.pointer.down(centre(peg))
    at("early")
    phone.page.clock.run_for(700)
    at("late")
    phone.pointer.up()
    at("after release")
    phone.type("1")
    phone.expect_saved("51..", pinned="5...")


def test_tapping_a_rows_number_copies_its_guess(table):
    table.deal(rows=["5612", "1111"]).press("Copy row 1")
    table.expect_row(3, "purple orange red blue")
    table.expect_saved("5612")


def test_with_quick_fill_a_row_takes_a_tap_a_peg_and_one_more(desk):
    desk.deal(quick_fill=True).tap(*map(desk.colour, ["Red", "Red", "Blue", "Green"]))
    desk.press("Confirm row")
    desk.expect_guesses("1123")


def test_the_empty_peg_is_placed_like_a_colour(table):
    table.deal(secret="-123", rules=Rules(4, 6, empty=True))
    table.drag(table.colour("Empty"), table.hole(1))
    table.tap(table.colour("Red"), table.hole(2))
    table.press("Confirm row")
    expect(table.group("Row 1: empty, red, empty, empty. 2 black, 0 white")).to_be_visible()


def test_a_screen_readers_click_needs_no_pointer(desk):
    desk.deal().colour("Blue").evaluate("radio => radio.click()")
    desk.hole(3).evaluate("button => button.click()")
    desk.expect_saved("..2.")


def test_dragging_a_peg_does_not_scroll_the_page(sit_down):
    short = sit_down(**{**PHONE, "viewport": {"width": 320, "height": 330}}).deal()
    short.page.evaluate("document.body.style.paddingBottom = '200px'")
    assert short.page.evaluate("document.documentElement.scrollHeight > innerHeight + 40")
    short.drag(short.colour("Orange"), short.peg(5, 1))
    assert short.page.evaluate("scrollY") == 0


def test_two_quick_taps_are_two_taps_and_no_zoom(phone):
    point = centre(phone.deal(quick_fill=True).colour("Red"))
    phone.page.evaluate(
        "used = []; addEventListener('touchend', (e) => used.push(e.defaultPrevented))"
    )
    for _ in range(2):
        phone.pointer.down(point)
        phone.pointer.up()
    phone.expect_saved("11..")
    wait_until(lambda: phone.page.evaluate("used") == [True, True], seconds=10)  # Neither can zoom.
    phone.expect_row(1, "red red empty empty")
    assert phone.page.evaluate("visualViewport.scale") == 1


def test_a_tap_draws_no_focus_ring_round_the_board(table):
    table.tap(table.deal(quick_fill=True).colour("Red"))
    expect(table.page.locator("#game")).to_be_focused()
    expect(table.page.locator("#game .board")).to_have_css("outline-style", "none")


def test_a_pause_before_a_drag_locks_nothing(table):
    table.deal(rows=["5612"])
    table.pointer.down(centre(table.peg(1, 1)))
    table.expect_saved("5...", pinned="5...")
    for target in (table.hole(2), table.hole(3)):
        table.pointer.move(centre(target))
    table.pointer.up()
    table.expect_saved("..5.", pinned="....")


def test_taps_of_two_thumbs_that_overlap_both_count(phone):
    phone.deal(quick_fill=True)
    blue, orange = ({**centre(phone.colour(n)), "id": i} for i, n in enumerate(["Blue", "Orange"]))
    phone.pointer.send("touchStart", [blue])
    phone.pointer.send("touchStart", [blue, orange])
    phone.pointer.send("touchEnd", [blue])
    phone.pointer.send("touchEnd", [])
    phone.expect_saved("26..")


def test_typing_after_a_tap_goes_on_from_the_next_open_hole(table):
    table.deal().tap(table.colour("Red"), table.hole(3))
    table.type("234")
    table.expect_saved("2314")


def test_turning_the_phone_calls_a_drag_off(phone):
    phone.deal().type("12")
    phone.drag(phone.hole(1), phone.peg(5, 1), release=False)
    phone.page.set_viewport_size({"width": 568, "height": 320})
    expect(phone.page.locator(".is-dragged")).to_have_count(0)
    phone.pointer.up()
    phone.type("3")
    phone.expect_saved("123.")
