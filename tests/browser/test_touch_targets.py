"""On a touch screen, every control is as large as a fingertip wherever there is room."""

import pytest

from tests.support import games, pages
from tests.support.scenes import room_scenes, scenes
from tests.support.table import PHONE
from tests.support.team_scenes import team_scenes

# A phone is too narrow for more than four pegs of that size, with what stands beside them.
NO_ROOM = """
    .board:is([data-pegs="5"], [data-pegs="6"])
    :is(.board-top, .board-corner, .board-rows, .board-palette, .puzzle-cells) *
"""
# By where a tap lands, so that a neighbour that overlaps a control makes it smaller.
UNDER_44 = """(excused) => {
    const within = document.querySelector("dialog[open], .menu[open] .sheet") ?? document;
    const controls = within.querySelectorAll("a[href], button, summary, input, select, textarea");
    return [...controls].flatMap((control) => {
        if (control.matches(excused)) return [];
        if (!control.checkVisibility({visibilityProperty: true})) return [];
        control.scrollIntoView({block: "center", behavior: "instant"});
        const {left, top, width, height} = control.getClientRects()[0];
        const parts = [control, ...(control.labels ?? [])];
        const hits = (x, y) => {
            const found = document.elementFromPoint(left + width / 2 + x, top + height / 2 + y);
            return parts.some((part) => part.contains(found));
        };
        if (!hits(0, 0)) return []; // Something lies over it, such as a game's ending.
        const reach = (x, y) => {
            let steps = 0;
            while (steps < 44 && hits(x * (steps + 1), y * (steps + 1))) steps++;
            return steps;
        };
        const size = [reach(-1, 0) + 1 + reach(1, 0), reach(0, -1) + 1 + reach(0, 1)];
        // A box that lies between pixels can lose one.
        const least = Math.min(width, height) >= 44 ? 43 : 44;
        return Math.min(...size) < least ? [`${size} ${control.outerHTML.slice(0, 90)}`] : [];
    });
}"""


def every_page(table):
    page = table.page

    def visit(*addresses):
        for address in addresses:
            page.goto(address)
            page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
            yield address

    yield from visit(*pages.FOR_GUESTS, *pages.fill(table.token), *pages.FOR_EVERYONE)
    yield from visit("/puzzles/1/122.00-133.20-445.10/", "/privacy/")
    page.goto("/accounts/signup/")
    page.fill("[name=username]", "ann")
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", games.PASSWORD)
    table.keys("Enter")
    page.wait_for_url("/")
    yield from visit(*pages.FOR_USERS, "/")
    page.click(".board-menu summary")
    yield "the menu"


@pytest.mark.parametrize("walk", [every_page, scenes, room_scenes, team_scenes])
def test_every_control_is_44_pixels(sit_down, walk):
    size = {"width": 390, "height": 844}
    table = sit_down(**{**PHONE, "viewport": size}, reduced_motion="reduce")
    found = {scene: table.page.evaluate(UNDER_44, NO_ROOM) for scene in walk(table)}
    assert {scene: small for scene, small in found.items() if small} == {}
