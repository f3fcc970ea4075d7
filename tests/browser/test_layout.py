import pytest
from playwright.sync_api import expect

from games.rules import Rules
from tests.browser.measures import SCROLLS
from tests.support.chromium import Traffic
from tests.support.games import MEGA

SMALLEST_TARGET = """() => Math.min(
    ...[...document.querySelectorAll("#game :is(a, button, input)")]
        .map((control) => control.getBoundingClientRect())
        .filter((box) => box.width)
        .flatMap((box) => [box.width, box.height])
)"""
SIZES = {"touch": [(320, 568), (568, 320), (390, 844), (768, 1024)], "mouse": [(1280, 800)]}
BOARDS = {
    "largest": MEGA,
    "more colours than rows": Rules(6, 10, 9, empty=True),
    "narrowest": Rules(3, 5, 12),
    "shortest": Rules(3, 6, 6, empty=True),
    "smallest custom": Rules(3, 2, 4, aligned=True),
}


@pytest.mark.parametrize("pointer", SIZES)
@pytest.mark.parametrize("rules", BOARDS.values(), ids=BOARDS)
@pytest.mark.forward_only
def test_the_whole_board_is_in_view_with_targets_of_24_pixels(sit_down, pointer, rules):
    windows = [{"width": width, "height": height} for width, height in SIZES[pointer]]
    table = sit_down(viewport=windows[0], has_touch=pointer == "touch")
    table.deal(secret="1" * rules.pegs, rules=rules, rows=["2" * rules.pegs])
    table.press("Open shield")
    table.agree()
    expect(table.status).to_contain_text("The shield is open")
    expect(table.button("Confirm row")).to_have_text("Confirm row")
    for window in windows:
        table.page.set_viewport_size(window)
        assert table.page.evaluate(SCROLLS) == {"across": False, "down": False}, window
        assert table.page.evaluate(SMALLEST_TARGET) >= 24, window
        for part in (table.button("Confirm row"), table.page.locator("#board")):
            expect(part, f"in {window}").to_be_in_viewport(ratio=0.99)


def test_every_other_row_has_a_stripe(desk):
    rows = desk.deal().page.locator(".board-row.is-ahead")
    shades = rows.evaluate_all("rows => rows.map((row) => getComputedStyle(row).backgroundColor)")
    assert shades[0] == shades[2] != shades[1] == shades[3]


def test_a_first_visit_is_small_and_all_our_own_and_a_second_asks_for_the_page_alone(phone, server):
    phone.page.context.clear_cookies()
    first = Traffic(phone.page)
    phone.page.goto("/", wait_until="networkidle")
    assert all(address.startswith(server.url) for address, _size in first.fetched)
    assert len(first.fetched) <= 8
    assert 20_000 < first.size <= 60_000

    phone.page.goto("about:blank")
    second = Traffic(phone.page)
    phone.page.goto("/", wait_until="networkidle")
    assert [address for address, _size in second.fetched] == [f"{server.url}/"]
