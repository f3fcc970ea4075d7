"""Each page and stage of a room passes axe-core, and fits its screen."""

from itertools import chain

import pytest
from playwright.sync_api import expect

from games.modes.rooms.models import Seat
from tests.browser.test_accessibility import LOOKS, violations
from tests.browser.test_languages import SPILLS, TOO_SMALL
from tests.browser.test_layout import SCROLLS
from tests.browser.test_small_screens import TOO_WIDE, out_of_view
from tests.support import rooms
from tests.support.chromium import HOME_NAME
from tests.support.scenes import LONG_NAME, room_scenes, screen_scenes
from tests.support.team_scenes import team_scenes

CUT_OFF = """() => [...document.querySelectorAll("main bdi, .strip bdi")]
    .filter((name) => name.clientWidth && name.scrollWidth > name.clientWidth)
    .map((name) => `${name.textContent} is cut off`)"""
NAMES_THAT_DO_NOT_FIT = """() => [...document.querySelectorAll(".screen-name")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `${box.innerText} does not fit`)"""
ON_A_BOARD = "#all-rivals, #secret .hole, .board-row .hole, .board-palette .hole, #actions button"
ON_THE_SCREEN = (
    "h1, .qr-code, .screen-key, #sound, .screen-face, .room-secret, .screen td, .room-awards li"
)


@pytest.fixture
def at_home(sit_down, server):
    """Where there is a QR code to show."""
    url = f"http://{HOME_NAME}:{server.port}"
    return lambda **options: sit_down(url=url, reduced_motion="reduce", **options)


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_axe_finds_nothing_in_a_room(at_home, look):
    table = at_home(**look)
    scenes = chain(room_scenes(table), team_scenes(table))
    assert [fault for scene in scenes for fault in violations(table.page, scene)] == []


@pytest.mark.parametrize(
    ("width", "height", "language"), [(320, 568, "it"), (320, 568, "da"), (568, 320, "en")]
)
def test_a_room_fits_the_smallest_phone(at_home, width, height, language):
    table = at_home(viewport={"width": width, "height": height}, locale=language)
    page, found = table.page, {}
    for scene in room_scenes(table):
        found[scene] = [fault for f in (TOO_WIDE, TOO_SMALL, SPILLS) for fault in page.evaluate(f)]
        if scene.startswith("a board"):
            found[scene] += out_of_view(table, ON_A_BOARD)
            found[scene] += [way for way, scrolls in page.evaluate(SCROLLS).items() if scrolls]
    assert {scene: faults for scene, faults in found.items() if faults} == {}


@pytest.mark.parametrize(("width", "seats"), [(320, 2), (1280, 5)])
def test_long_names_are_whole_where_there_is_space(at_home, width, seats):
    table = at_home(viewport={"width": width, "height": 568})
    own, *others = rooms.open_room(table.token, *[None] * (seats - 1), rounds_wanted=1)
    Seat.objects.update(name=LONG_NAME)
    page, address = table.page, rooms.room_of(own).get_absolute_url()
    rooms.start(own), page.goto(address)
    expect(page.locator(".strip .rival")).to_have_count(seats)
    assert page.evaluate(CUT_OFF) == []
    page.click("#all-rivals")
    assert page.evaluate(CUT_OFF) == []
    page.goto("about:blank")
    for seat in (own, *others):
        rooms.play(seat, "1234")
    page.goto(address)
    expect(page.locator(".room-podium li")).to_have_count(min(seats, 3))
    assert page.evaluate(CUT_OFF) + page.evaluate(TOO_WIDE) == []


@pytest.mark.parametrize(
    ("seats", "width", "language"),
    [(2, 1280, "en"), (8, 3840, "da"), (24, 1280, "it"), (40, 1280, "en")],
)
def test_the_big_screen_shows_every_face_and_axe_finds_nothing(at_home, seats, width, language):
    table = at_home(viewport={"width": width, "height": width * 9 // 16}, locale=language)
    page, found = table.page, {}
    for scene in screen_scenes(table, seats):
        assert page.locator(".screen-face").count() == seats
        found[scene] = out_of_view(table, ON_THE_SCREEN) + page.evaluate(TOO_SMALL)
        found[scene] += [way for way, scrolls in page.evaluate(SCROLLS).items() if scrolls]
        found[scene] += violations(page, scene)
        if scene.endswith("lobby"):
            found[scene] += page.evaluate(NAMES_THAT_DO_NOT_FIT)
    assert {scene: faults for scene, faults in found.items() if faults} == {}
    assert page.locator("tr").first.locator("td small").is_visible()  # The times settle ties.
