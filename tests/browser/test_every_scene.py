"""Each page, phase and dialog passes axe-core, fits the smallest phone, and suits a fingertip."""

import pytest

from tests.browser.axe import violations
from tests.browser.looks import (
    DARK_DESKTOP,
    LARGE_PHONE,
    LIGHT_PHONE,
    LOW_WINDOW,
    SMALL_WINDOW,
    Looks,
)
from tests.browser.measures import (
    misfits_of_a_game,
    misfits_of_a_page,
    misfits_of_a_room,
    under_44_pixels,
)
from tests.support.chromium import HOME_NAME
from tests.support.scenes import page_scenes, room_scenes, scenes
from tests.support.team_scenes import team_scenes

pytestmark = pytest.mark.forward_only

AXE = {LIGHT_PHONE: [violations], DARK_DESKTOP: [violations]}
FINGERTIP = {LARGE_PHONE: [under_44_pixels]}


@pytest.mark.parametrize(
    ("walk", "host", "checks"),
    [
        (scenes, "127.0.0.1", {SMALL_WINDOW: [misfits_of_a_game]} | FINGERTIP | AXE),
        (page_scenes, "127.0.0.1", {SMALL_WINDOW: [misfits_of_a_page]} | FINGERTIP | AXE),
        # At home, a room has a QR code to show.
        (room_scenes, HOME_NAME, {LOW_WINDOW: [misfits_of_a_room]} | FINGERTIP | AXE),
        (team_scenes, HOME_NAME, FINGERTIP | AXE),
    ],
    ids=["a game", "the pages", "a room", "a team"],
)
def test_nothing_is_found_in_any_look(sit_down, server, walk, host, checks):
    table = sit_down(url=f"http://{host}:{server.port}", no_viewport=True, reduced_motion="reduce")
    looks = Looks(table.page, checks)
    assert [fault for scene in walk(table) for fault in looks.faults(scene)] == []


def test_a_fault_is_found_in_each_look_that_has_it(sit_down):
    page = sit_down(no_viewport=True).page
    looks = Looks(page, {SMALL_WINDOW: [misfits_of_a_page]} | FINGERTIP | AXE)
    page.goto("/help/")
    page.evaluate("""() => {
        const button = Object.assign(document.createElement("button"), {textContent: "Go"});
        button.style.cssText = "width: 330px; max-width: none; height: 30px; min-height: 0";
        document.querySelector("main").append(button);
        document.querySelector("h1").style.color = "#111";
    }""")
    too_wide, too_low, too_faint = looks.faults("help")
    assert too_wide == "help, on a small window: scrolls across"
    assert too_low.startswith("help, on a large phone: 44,")
    assert too_faint.startswith("help, on a dark desktop: color-contrast at <h1")
