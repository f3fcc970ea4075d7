"""The card or the band at the end of a game."""

import pytest
from playwright.sync_api import expect

from games.rules.presets import Level, Preset, Type
from tests.support import games
from tests.support.table import PHONE

pytestmark = pytest.mark.forward_only

BOARDS = {
    "nano 3 hard": Preset(Type.NANO, Level.HARD).rules,
    "mini 4": games.MINI,
    "largest": games.MEGA,
}
SIZES = [(320, 568), (1280, 800), (568, 320)]
FAULTS = """() => {
    const box = (element) => element.getBoundingClientRect();
    const ending = document.querySelector(".board-ending");
    const card = box(ending);
    const overlap = (one, other, from, to) =>
        Math.min(one[to], other[to]) - Math.max(one[from], other[from]) > 1;
    const isCovered = (part) =>
        overlap(card, part, "left", "right") && overlap(card, part, "top", "bottom");
    const isOut = (part) => !part.height || Math.min(
        part.top, part.left, innerHeight - part.bottom, innerWidth - part.right
    ) < -1;
    const parts = [...document.querySelectorAll("#secret, .board-row.is-scored, #actions")];
    return [
        ...parts.filter((part) => isCovered(box(part))).map(({id}) => `covers ${id}`),
        ...[ending, ...parts].filter((part) => isOut(box(part))).map(({id}) => `hides ${id}`),
        ...(ending.scrollHeight > ending.clientHeight + 1 ? ["is cut short"] : []),
    ];
}"""


def ending(table):
    return table.page.locator(".board-ending")


@pytest.mark.parametrize("rules", BOARDS.values(), ids=BOARDS)
def test_no_ending_covers_a_guess_or_the_secret(sit_down, rules):
    table, found = sit_down(reduced_motion="reduce"), {}

    def measure(name):
        table.page.goto("/")
        expect(ending(table).locator("[hx-get]")).to_have_count(0)
        for width, height in SIZES:
            table.page.set_viewport_size({"width": width, "height": height})
            found[name, width] = table.page.evaluate(FAULTS)

    for rows in range(1, rules.rows + 1):
        games.win(table.token, rows, rules)
        measure(f"a win in {rows}")
    game = games.deal(table.token, "1" * rules.pegs, rules)
    games.play_rows(game, *["2" * rules.pegs] * rules.rows)
    measure("a loss")
    assert {where: faults for where, faults in found.items() if faults} == {}


def test_the_card_compares_the_game_and_then_says_which_row_did_most(phone):
    for rows in (2, 7, 8):
        games.win(phone.token, rows)
    phone.deal("3632", rows=["1122", "1344", "3526", "1462"]).type("3632\n")
    for said in ("Solved in 5 rows", "Better than 2 of your 3 other games.", "did the most"):
        expect(ending(phone).get_by_text(said)).to_be_in_viewport(ratio=0.99)
    expect(ending(phone).locator(".spread [aria-current]")).to_contain_text("5 rows")


def test_the_card_stands_if_the_solvers_line_never_comes(phone):
    phone.deal(rows=["1122"]).intercept("**/comment/", lambda route: route.abort())
    with phone.page.expect_event("requestfailed"):
        phone.type("1234\n")
    expect(ending(phone).get_by_role("heading", name="Solved in 2 rows")).to_be_visible()
    phone.press("Next game")
    expect(phone.status).to_have_text("Fill row 1 with colours, then confirm it.")


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
def test_after_a_long_game_a_band_opens_and_pushes_the_rows_down(sit_down, javascript):
    phone = sit_down(**PHONE, java_script_enabled=javascript)
    games.win(phone.token, 3), games.win(phone.token, 10)
    phone.page.goto("/")
    comparison = ending(phone).get_by_text("Your wins take 6.5 rows on average.")
    expect(comparison).to_be_hidden()
    phone.tap(ending(phone).locator("summary"))
    expect(comparison).to_be_visible()
    band, row = ending(phone).bounding_box(), phone.page.locator("#row-10").bounding_box()
    assert band["y"] + band["height"] <= row["y"]


def test_a_band_stays_open_when_its_tab_is_looked_at_again(phone):
    games.win(phone.token, 10)
    phone.page.goto("/")
    phone.tap(ending(phone).locator("summary"))
    before = ending(phone).element_handle()
    phone.wake()
    phone.page.wait_for_function("band => !band.isConnected", arg=before)
    expect(ending(phone)).to_have_attribute("open", "")


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
def test_a_loss_has_one_thing_to_learn_and_an_easier_board(sit_down, javascript):
    phone = sit_down(**PHONE, java_script_enabled=javascript)
    phone.deal("3434", rows=["1122", *(f"{a}{b}51" for a in "345" for b in "345")])
    expect(ending(phone).get_by_text("Row 1 had ruled out red")).to_be_visible()
    phone.press("Try an easier board: nano 3")
    phone.expect_row(1, "empty empty empty")
    assert phone.stored.rules == Preset(Type.NANO, Level.NORMAL).rules


def test_the_easier_board_of_a_stale_tab_asks_before_it_ends_a_newer_game(phone):
    phone.deal(rows=["5555"] * 10)
    newer = games.play_rows(games.deal(phone.token), "1122")
    phone.press("Try an easier board: nano 3")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Leave the game")
    assert phone.stored == newer
