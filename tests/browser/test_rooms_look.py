"""A room fits its screen in each language, with long names and with many seats."""

import pytest
from playwright.sync_api import expect

from games.modes.rooms.models import Seat
from tests.browser.axe import violations
from tests.browser.measures import TOO_SMALL, TOO_WIDE, misfits_of_a_room, out_of_view, scrolls
from tests.support import rooms
from tests.support.chromium import HOME_NAME
from tests.support.scenes import LONG_NAME, room_scenes, screen_scenes

pytestmark = pytest.mark.forward_only

CUT_OFF = """() => [...document.querySelectorAll("main bdi, .strip bdi")]
    .filter((name) => name.clientWidth && name.scrollWidth > name.clientWidth)
    .map((name) => `${name.textContent} is cut off`)"""
NAMES_THAT_DO_NOT_FIT = """() => [...document.querySelectorAll(".screen-name")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `${box.innerText} does not fit`)"""
ON_THE_SCREEN = (
    "h1, .qr-code, .screen-key, #sound, .screen-face, .room-secret, .screen td, .room-awards li"
)


@pytest.fixture
def at_home(sit_down, server):
    """Where there is a QR code to show."""
    url = f"http://{HOME_NAME}:{server.port}"
    return lambda **options: sit_down(url=url, reduced_motion="reduce", **options)


@pytest.mark.parametrize("language", ["it", "da"])
def test_a_room_fits_the_smallest_phone(at_home, language):
    table = at_home(viewport={"width": 320, "height": 568}, locale=language)
    found = {scene: misfits_of_a_room(table.page, scene) for scene in room_scenes(table)}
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
        names = page.locator(":has(> .screen-face) bdi, .lane:has(.screen-face) bdi")
        assert len(set(names.all_text_contents())) == seats
        found[scene] = out_of_view(page, ON_THE_SCREEN) + page.evaluate(TOO_SMALL)
        found[scene] += scrolls(page) + violations(page, scene)
        if scene.endswith("lobby"):
            found[scene] += page.evaluate(NAMES_THAT_DO_NOT_FIT)
    assert {scene: faults for scene, faults in found.items() if faults} == {}
    assert page.locator("tr").first.locator("td small").is_visible()  # The times settle ties.


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("rows", [(1, 2, 3, 4), (1, 1, 2, 3)], ids=["three places", "a tie"])
def test_no_short_name_is_broken_on_the_big_screen(at_home, rows, rounds):
    table = at_home(viewport={"width": 1280, "height": 720})
    seats = rooms.open_room(*[None] * len(rows), rounds_wanted=rounds)
    Seat.objects.update(name="Computer", has_no_clock=True)
    rooms.start(seats[0])
    for seat, count in zip(seats, rows, strict=True):
        rooms.play(seat, *["5555"] * (count - 1), "1234")
    table.page.goto(f"{rooms.room_of(seats[0]).get_absolute_url()}screen/")
    lines = "names => names.map((name) => name.getClientRects().length)"
    assert set(table.page.locator(".screen-name bdi").evaluate_all(lines)) == {1}
