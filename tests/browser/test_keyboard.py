import pytest
from playwright.sync_api import expect

from games.rules import Rules
from tests.support.games import MEGA

pytestmark = pytest.mark.forward_only


def test_a_whole_game_by_keyboard_and_on_to_the_next(desk):
    desk.deal(secret="3632").type("1122\n1344\nceBF\n1462\n3632\n")
    expect(desk.group("Row 3: green, purple, blue, orange. 1 black, 2 white")).to_be_visible()
    expect(desk.status).to_contain_text("Solved in 5 rows")
    desk.keys("Tab", "Tab")
    expect(desk.button("Next game")).to_be_focused()
    desk.keys("Enter")
    desk.type("12")
    desk.expect_row(1, "red blue empty empty")


def test_zero_is_the_tenth_colour_and_minus_the_empty_peg(desk):
    desk.deal(secret="123456", rules=MEGA).type("0j-9")
    desk.expect_saved("00-9..")


def test_a_colour_outside_the_palette_is_refused(desk):
    desk.deal().type("7-")
    expect(desk.status).to_contain_text("not in this game")
    desk.expect_row(1, "empty empty empty empty")


def test_backspace_takes_back_the_last_peg_placed(desk):
    desk.deal().type("12")
    desk.keys("Backspace")
    desk.expect_row(1, "red empty empty empty")
    desk.tap(desk.colour("Green"), desk.hole(4), desk.hole(2))
    desk.keys("Backspace")
    desk.expect_saved("1..3")


def test_backspace_works_after_a_reload(desk):
    desk.deal().type("12")
    desk.expect_saved("12..")
    desk.page.reload()
    desk.keys("Backspace")
    desk.expect_saved("1...")


def test_arrows_move_between_holes_and_a_colour_goes_to_the_focus(desk):
    desk.deal().type("1234")
    desk.keys("ArrowLeft", "ArrowLeft", "ArrowLeft")
    expect(desk.hole(2)).to_be_focused()
    desk.type("6")
    desk.keys("ArrowRight", "Delete")
    desk.expect_saved("163.")


def test_shift_and_an_arrow_take_the_peg_along(desk):
    desk.deal().type("12")
    desk.keys("ArrowLeft", "Shift+ArrowLeft")
    desk.expect_saved("21..")


def test_space_locks_and_unlocks(desk):
    desk.deal().type("12 ")
    desk.expect_saved("12..", pinned=".2..")
    desk.hole(2).focus()
    desk.keys("Space")
    desk.expect_saved("1...", pinned="....")


def test_browsing_the_palette_with_quick_fill_places_nothing(desk):
    desk.deal(quick_fill=True).colour("Red").focus()
    desk.keys("ArrowDown", "ArrowDown")
    expect(desk.colour("Green")).to_be_checked()
    desk.expect_row(1, "empty empty empty empty")


@pytest.mark.parametrize("control", ["#give-up", "#settings", ".brand", ".board-palette input"])
def test_typing_brings_the_focus_back_so_that_enter_confirms(desk, control):
    desk.deal().page.locator(control).first.focus()
    desk.type("1122\n")
    desk.expect_guesses("1122")


@pytest.mark.parametrize("pinned", ["12", "1 2"], ids=["plain", "with a locked colour"])
def test_enter_pressed_twice_uses_one_row(desk, pinned):
    desk.deal(rules=Rules(4, 6, empty=True)).type(f"{pinned}\n\n")
    expect(desk.status).to_contain_text("Row 1: 2 black, 0 white")
    desk.type("5")
    desk.expect_stored(lambda game: "5" in game.draft_pegs, True)
    desk.expect_guesses("12--")


def test_enter_held_down_uses_one_row_and_stays_on_the_ending(desk):
    desk.deal().type("1234")
    for repeat in range(15):
        desk.page.keyboard.down("Enter")
        if repeat == 5:  # The key repeats both before the answer and after it.
            expect(desk.status).to_contain_text("Solved in 1 row")
    desk.page.keyboard.up("Enter")
    desk.keys("Enter")
    expect(desk.status).to_contain_text("Solved in 1 row")
    desk.expect_guesses("1234")


def test_confirming_with_a_hole_open_names_it_and_uses_no_row(desk):
    desk.deal().type("123\n")
    expect(desk.status).to_contain_text("Hole 4 still needs a peg.")
    desk.expect_saved("123.")
    desk.expect_guesses()


def test_the_question_mark_lists_the_keys_and_keys_then_leave_the_board_alone(desk):
    desk.deal().type("?1")
    expect(desk.page.get_by_role("dialog", name="Keys")).to_contain_text("Backspace")
    desk.keys("Escape")
    desk.type("2")
    desk.expect_saved("2...")


def test_n_starts_the_next_game_but_only_at_the_end(desk):
    desk.deal().type("nn1234\n")
    expect(desk.status).to_contain_text("Solved in 1 row")
    desk.type("n56")
    desk.expect_saved("56..")


def test_a_refusal_gives_way_to_the_last_hint(desk):
    desk.deal(rows=["1122"]).type("7")
    expect(desk.status).to_contain_text("not in this game")
    desk.type("1")
    expect(desk.status).to_have_text("Row 1: 1 black, 1 white", use_inner_text=True)


@pytest.mark.parametrize(
    ("keys", "pegs"),
    [
        ("&:Digit1 é:Digit2 -:Digit6 ):Minus", "126-"),
        ("ф:KeyA И:KeyB в:KeyD -:Minus", "124-"),
        ("a:KeyQ q:KeyA e:KeyD 4:Numpad4", "154."),
    ],
    ids=["French digits", "Russian", "Latin letters go by their character"],
)
def test_every_layout_places_pegs(desk, keys, pegs):
    session = desk.deal(rules=Rules(4, 6, empty=True)).page.context.new_cdp_session(desk.page)
    for key, code in (press.split(":") for press in keys.split()):
        session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    desk.expect_saved(pegs)
