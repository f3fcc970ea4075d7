"""The README's pictures. Not collected with the tests: `scripts/screenshots` runs this file."""

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Player
from games.modes.rooms.models import Room, Seat
from games.rules import Rules
from tests.support import chromium, games, rooms
from tests.support.server import ROOT, Server, shared_database
from tests.support.table import PHONE

RACE = (
    "1122 3344 5566 2345 3425 3622",
    "1122 1344 3526 1462",
    "1234 2356 3662 3632",
    "1111 2233 4523 6323 3263 2633 3623",
    "4455 1236 6132",
    "1122 4455",
)


@pytest.fixture(scope="session")
def browser(playwright):
    """The whole browser, as players have it."""
    return chromium.launch(playwright)


def save(table, name):
    table.page.screenshot(path=ROOT / "docs" / "pictures" / f"{name}.png", animations="disabled")


def test_a_race_on_the_big_screen_and_on_a_phone(sit_down):
    token = games.new_token()
    Player.objects.filter(pk=games.win(token, 5).player_id).update(name="Fox", beginner_games=0)
    seats = rooms.open_room(None, token, None, None, None, None, clock="5")
    for seat, name in zip(seats[2:], ("Owl", "Panda", "Badger", "Koala"), strict=True):
        Seat.objects.filter(pk=seat.pk).update(name=name)
    Room.objects.update(key="KXRMT")
    host = seats[0]
    rooms.start(host, "1234")
    for seat, rows in zip(seats, (6, 4, 5, 7, 5, 8), strict=True):
        rooms.play(seat, *["5555"] * (rows - 1), "1234")
    rooms.start(host, "3632")
    for seat, rows in zip(seats, RACE, strict=True):
        rooms.play(seat, *rows.split())
    rooms.pass_time(host, 137)
    Seat.objects.update(seen_at=timezone.now())

    variables = {"MASTERMIND_URL": "http://kitchen.local:8000", "MASTERMIND_ALLOWED_HOSTS": "*"}
    with Server(settings.DATA_DIR, **variables, **shared_database()) as site:
        screen = sit_down(
            url=site.url, viewport={"width": 1280, "height": 720}, color_scheme="dark"
        )
        screen.page.goto("/rooms/KXRMT/screen/")
        size = {"viewport": {"width": 390, "height": 760}}
        phone = sit_down(url=site.url, token=token, **{**PHONE, **size}, device_scale_factor=1.5)
        phone.page.goto("/rooms/KXRMT/")
        phone.tap(phone.colour("Green"), phone.hole(1), phone.colour("Orange"), phone.hole(2))
        phone.expect_row(5, "green orange empty empty")
        expect(phone.group("Owl: solved in 4 rows")).to_be_visible()
        expect(screen.page.get_by_role("img", name="QR code")).to_be_visible()
        expect(screen.page.locator("#call")).to_contain_text("Owl cracks the code")
        phone.page.evaluate("document.activeElement.blur()")
        save(screen, "desktop")
        save(phone, "phone")


def test_link_preview(sit_down):
    """What a chat shows of any link. The board in it is no real game."""
    desk = sit_down(viewport={"width": 1200, "height": 630}, color_scheme="dark")
    desk.deal(secret="3632", rules=Rules(4, 6, 5), rows=["1122", "1344", "3526"], beginner_games=0)
    desk.page.evaluate("""() => {
        const title = Object.assign(document.createElement("h1"), {textContent: "Mastermind"});
        const board = document.getElementById("board");
        document.body.replaceChildren(title, board);
        title.style.fontSize = "76px";
        board.style.setProperty("--room-x", "540px");
        board.style.setProperty("--room-y", "540px");
        Object.assign(document.body.style, {
            display: "flex", alignItems: "center", justifyContent: "space-evenly", height: "630px",
        });
    }""")
    desk.page.screenshot(path=ROOT / "static" / "site" / "preview.png", animations="disabled")
