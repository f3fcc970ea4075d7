"""The README's pictures. Not collected with the tests: `scripts/screenshots` runs this file."""

from playwright.sync_api import expect

from games.rules import Rules
from tests.support import games
from tests.support.server import ROOT
from tests.support.table import PHONE


def save(table, name):
    table.page.screenshot(path=ROOT / "docs" / "pictures" / f"{name}.png", animations="disabled")


def test_desktop(sit_down):
    desk = sit_down(viewport={"width": 1240, "height": 760})
    desk.add_player("Otter")
    for rows in (8, 7, 9, 7, 6, 7, 8, 6):
        games.win(desk.token, rows)
    desk.deal(secret="3632", rows=["1122", "1344", "3526", "1462"]).type("3632\n")
    expect(desk.page.locator(".board-ending")).to_contain_text("did the most")
    desk.page.evaluate("document.activeElement.blur()")
    save(desk, "desktop")


def test_phone(sit_down):
    size = {"viewport": {"width": 390, "height": 760}}
    phone = sit_down(**{**PHONE, **size}, color_scheme="dark", device_scale_factor=1.5)
    phone.add_player("Fox", face="6")
    rows = ["11223", "45566", "77881", "42751"]
    phone.deal(secret="74152", rules=Rules(5, 8), rows=rows, beginner_games=0)
    phone.press("Notes")
    phone.tap(*map(phone.colour, ["Green", "Orange", "Pink"]))
    phone.tap(phone.peg(3, 1), phone.peg(4, 4), phone.peg(4, 1), phone.peg(4, 1))
    phone.press("Notes")
    phone.tap(phone.colour("Cyan"), phone.colour("Yellow"))
    phone.expect_saved("74...")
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
