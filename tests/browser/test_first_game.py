"""Few taps to a row, hints in words, and one tip at a time."""

import pytest
from playwright.sync_api import expect

from games import moves
from games.models import Game
from tests.support import games

pytestmark = pytest.mark.forward_only


def tip(table):
    return table.page.locator("#tip")


def confirm(table, pegs):
    row = table.stored.rows_used + 1
    table.type(f"{pegs}\n")
    expect(table.status).to_contain_text(f"Row {row}:")


def test_a_newcomers_row_takes_a_tap_a_peg_and_one_more(phone):
    phone.page.goto("/")
    expect(phone.page.get_by_text("Tap colours to make your first guess.")).to_be_visible()
    phone.tap(*map(phone.colour, ["Red", "Red", "Blue", "Green"]), phone.button("Confirm row"))
    phone.expect_guesses("1123")


@pytest.mark.parametrize(
    ("taps", "pegs"),
    [
        (["Red", 3], "..1."),
        (["Red", 1], "1..."),
        (["Red", "Blue", 2, 2], "1..."),
        (["Red", 3, 4, 1], "1.11"),
        (["Red", "Blue", 1], "2..."),
        (["Red", "Red", "Red", "Red", "Blue", 2], "1211"),
    ],
    ids=["moves", "stays", "a second tap removes", "copies", "replaces", "a full row only chooses"],
)
def test_the_peg_that_has_just_landed_goes_to_the_hole_that_is_tapped_next(phone, taps, pegs):
    phone.deal().tap(*(phone.hole(t) if isinstance(t, int) else phone.colour(t) for t in taps))
    for hole, sign in enumerate(pegs, start=1):
        expect(phone.peg(1, hole)).to_have_attribute("data-peg", sign)
    phone.expect_saved(pegs)


def test_a_tap_on_a_hole_moves_the_peg_also_after_it_is_saved_or_with_no_connection(phone):
    phone.deal().tap(phone.colour("Red"))
    expect(phone.page.locator("#draft [name=pegs]")).to_have_value("1...")
    phone.page.context.set_offline(True)
    phone.tap(phone.hole(3), phone.colour("Blue"), phone.hole(4))
    phone.page.context.set_offline(False)
    phone.expect_saved("..12")


def test_quick_fill_that_was_turned_off_stays_off(phone):
    phone.deal(quick_fill=False)
    expect(tip(phone)).to_contain_text("Tap a colour first, then a hole.")
    phone.tap(phone.colour("Red"))
    expect(phone.colour("Red")).to_be_checked()
    phone.expect_row(1, "empty empty empty empty")
    phone.tap(phone.hole(2))
    phone.expect_saved(".1..")


def test_hints_are_put_into_words_with_their_pins_above_the_row_in_hand(phone):
    confirm(phone.deal(), "1325")
    for said in ("1 black: 1 peg", "2 white: 2 pegs", "The pins don’t say which."):
        expect(tip(phone).get_by_text(said)).to_be_visible()
    expect(tip(phone).locator("[data-pin]")).to_have_count(3)
    words, row = tip(phone).bounding_box(), phone.page.locator(".is-current").bounding_box()
    assert words["y"] + words["height"] <= row["y"]


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 800)], ids=str)
def test_the_words_stay_in_view_up_to_the_last_row(sit_down, size):
    table = sit_down(viewport={"width": size[0], "height": size[1]}).deal()
    words = table.page.get_by_text("1 black: 1 peg is in the right hole.").filter(visible=True)
    for guess in ("1355", "1356", "1365", "1366", "1455", "1456", "1465", "1466", "1525"):
        confirm(table, guess)
        for part in (words, table.button("Confirm row"), table.page.locator("#board")):
            expect(part).to_be_in_viewport(ratio=0.99)
    table.page.reload()
    expect(words).to_be_in_viewport()


def test_the_words_are_gone_after_three_games(desk):
    for _game in range(2):
        games.win(desk.token, 2)
    confirm(desk.deal(), "5566")
    expect(tip(desk).get_by_text("No pins")).to_be_visible()
    desk.type("1234\n")
    desk.press("Next game")
    expect(desk.status).to_contain_text("Fill row 1")
    Game.objects.filter(pk=desk.stored.pk).update(secret="1234")
    confirm(desk, "5566")
    expect(tip(desk)).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "rows", "keys", "said"),
    [
        ("copy", ["1155"], "11", "tap the number of a row"),
        ("drag", ["1256"], "6521", "drag a peg"),
        ("lock", ["1155", "1666"], "1", "Hold it down"),
    ],
)
def test_each_tip_is_given_once(phone, name, rows, keys, said):
    phone.deal(rows=rows).type(keys)
    expect(tip(phone).get_by_text(said)).to_be_visible()
    phone.expect_stored(lambda game: game.player.tips_seen, name)
    moves.give_up(game=phone.stored)
    phone.deal(rows=rows).type(keys)
    phone.expect_saved(keys.ljust(4, "."))
    expect(tip(phone)).not_to_contain_text("Tip")


def test_a_row_gets_one_tip_and_the_next_tip_waits_for_another_row(desk):
    desk.deal(rows=["1155", "1666"]).type("1663")
    expect(tip(desk)).to_contain_text("Hold it down")
    confirm(desk, "")
    expect(tip(desk)).not_to_contain_text("Tip")
    desk.type("16")
    expect(tip(desk)).to_contain_text("tap the number of a row")
    desk.expect_stored(lambda game: game.player.tips_seen, "copy lock")


def test_no_tip_is_spent_while_the_last_rows_hint_is_on_its_way(desk):
    desk.deal().page.context.set_offline(True)
    desk.type("1155\n11")
    desk.page.context.set_offline(False)
    desk.expect_saved("11..")
    expect(tip(desk)).to_contain_text("1 black")
    desk.type("5")
    expect(tip(desk).get_by_text("tap the number of a row")).to_be_visible()


def test_a_row_that_was_already_played_says_so_before_it_is_confirmed(desk):
    desk.deal(rows=["1122", "5566"]).type("1122")
    expect(desk.page.locator("#draft [name=pegs]")).to_have_value("1122")
    expect(desk.status).to_contain_text("This is the same as row 1.")
    desk.page.reload()
    expect(desk.status).to_contain_text("This is the same as row 1.")
    desk.keys("Backspace")
    expect(desk.status).not_to_contain_text("This is the same")
