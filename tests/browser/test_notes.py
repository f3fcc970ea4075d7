"""Notes are made by finger or key, and are saved as surely as pegs."""

import pytest
from playwright.sync_api import expect

from games.rules import Rules
from tests.support.table import centre

pytestmark = pytest.mark.forward_only


def expect_notes(table, wanted):
    table.expect_stored(lambda game: {s: n[0] for s, n in game.notes.items() if n[0]}, wanted)


def marked(table, mark):
    return table.page.locator(f"#board .hole[data-note={mark}]")


def test_with_notes_on_a_tap_marks_and_places_nothing(table):
    table.deal(rows=["5512"]).press("Notes")
    expect(table.button("Notes")).to_have_attribute("aria-pressed", "true")
    table.tap(table.colour("Purple"), table.peg(1, 3), table.hole(1))
    expect(table.status).to_contain_text("Taps make notes now.")
    expect(marked(table, "out")).to_have_count(3)
    expect(table.colour("Purple")).not_to_be_checked()
    expect_notes(table, {"5": "out", "1:3": "right"})
    table.press("Notes")
    table.tap(table.colour("Red"))
    table.expect_saved("1...")


def test_a_double_tap_takes_two_steps_and_a_third_tap_clears(phone):
    phone.deal(rows=["5512"]).press("Notes")
    for spot in (phone.colour("Red"), phone.peg(1, 4)):
        point = centre(spot)
        for _tap in range(2):
            phone.page.touchscreen.tap(**point)
    expect_notes(phone, {"1": "in", "1:4": "wrong"})
    phone.tap(phone.colour("Red"), phone.peg(1, 4))
    expect_notes(phone, {})
    expect(phone.page.locator("[data-note], .board-note")).to_have_count(0)


def test_notes_by_keyboard_have_names_for_a_screen_reader(desk):
    desk.deal(rows=["5512", "6634"]).type("n511")
    expect(desk.status).to_have_text("Red, in the code", use_inner_text=True)
    expect(desk.colour("Purple")).to_have_accessible_description("not in the code")
    desk.keys("ArrowUp", "ArrowRight", "ArrowRight", "Space")
    expect(desk.button("Row 2, peg 3: green, right here")).to_be_focused()
    desk.keys("ArrowDown", "Enter", "Enter", "Escape")
    expect(desk.page.get_by_role("img", name="Row 1, peg 3: red, wrong here")).to_be_visible()
    expect_notes(desk, {"5": "out", "1": "in", "2:3": "right", "1:3": "wrong"})
    desk.type("1234\n")
    expect(desk.status).to_contain_text("New record!")


def test_a_screen_readers_click_makes_one_note(desk):
    desk.deal(rows=["5512"]).press("Notes")
    for control in (desk.colour("Blue"), desk.button("Row 1, peg 1: purple")):
        control.evaluate("control => control.click()")
    expect_notes(desk, {"2": "out", "1:1": "right"})


def test_notes_that_could_not_be_sent_survive_a_reload(desk):
    desk.deal(rows=["5512"]).intercept("**/note/", lambda route: route.abort())
    desk.type("n5")
    desk.tap(desk.peg(1, 3))
    expect(desk.status).to_contain_text("Not saved yet")
    desk.page.reload()
    expect(marked(desk, "out")).to_have_count(3)
    expect(desk.peg(1, 3)).to_have_accessible_name("Row 1, peg 3: red, right here")
    assert desk.stored.notes == {}
    desk.page.unroute("**/note/")
    expect_notes(desk, {"5": "out", "1:3": "right"})


def test_two_tabs_lose_none_of_each_others_notes(desk):
    other = desk.deal().second_tab()
    other.type("n5")
    expect_notes(desk, {"5": "out"})
    desk.type("n6")
    expect_notes(desk, {"5": "out", "6": "out"})
    other.wake()
    for tab in (desk, other):
        expect(marked(tab, "out")).to_have_count(2)


def test_a_row_that_is_not_answered_yet_takes_a_note(desk):
    desk.deal().page.context.set_offline(True)
    desk.type("1356\nn")
    desk.keys("ArrowUp", "Space")
    desk.page.context.set_offline(False)
    expect_notes(desk, {"1:1": "right"})
    answered = desk.group("Row 1: red, green, purple, orange. 1 black, 1 white")
    expect(answered.get_by_role("button", name="peg 1: red, right here")).to_be_focused()


def test_confirming_a_row_turns_notes_off_and_the_next_game_has_none(desk):
    desk.deal().type("5566n5")
    desk.press("Confirm row")
    expect(desk.button("Notes")).to_have_attribute("aria-pressed", "false")
    expect(marked(desk, "out")).to_have_count(3)
    desk.type("1234\n")
    desk.press("Next game")
    expect(desk.status).to_contain_text("Fill row 1")
    expect(marked(desk, "out")).to_have_count(0)


@pytest.mark.parametrize("aligned", [False, True], ids=["plain hints", "aligned hints"])
def test_a_note_leaves_the_pins_of_its_row(desk, aligned):
    desk.deal(rules=Rules(4, 6, aligned=aligned), rows=["1356"]).type("n")
    desk.tap(desk.peg(1, 1))
    expect(desk.page.locator("#row-1 .board-note")).to_be_visible()
    expect(desk.page.locator("#row-1 [data-pin=b]:visible")).to_have_count(1)


def test_a_preference_lays_the_pins_in_order_from_the_left(desk):
    desk.deal(rows=["1325", "2135", "4256", "1243"], pin_order="sorted")
    as_seen = """trays => trays.map((tray) => [...tray.children]
        .map((pin) => ({pin: pin.dataset.pin, ...pin.getBoundingClientRect().toJSON()}))
        .sort((one, other) => one.x - other.x || one.y - other.y)
        .map(({pin}) => pin).join(""))"""
    trays = desk.page.locator(".board-row.is-scored .pins").evaluate_all(as_seen)
    assert trays == ["bww.", "bww.", "bw..", "bbww"]
