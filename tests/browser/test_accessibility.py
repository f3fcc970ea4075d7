import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect

from mastermind_site.players import links
from tests.support import games, pages
from tests.support.links import named
from tests.support.scenes import scenes
from tests.support.site import Site
from tests.support.table import DESKTOP, PHONE, SECOND_PRESS_MS
from tests.support.wire import Wire

AXE = Axe()
WCAG = ("wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa")
LOOKS = {
    "light phone": {**PHONE, "color_scheme": "light"},
    "dark desktop": {**DESKTOP, "color_scheme": "dark"},
}
FOCUS_SHOWS = """() => {
    const focused = document.activeElement;
    const ringed = focused.id === "game" ? focused.querySelector(".board") : focused;
    return focused !== document.body && getComputedStyle(ringed).outlineStyle !== "none";
}"""


def violations(page, where, tags=(*WCAG, "best-practice")):
    # Preloading would copy style sheets into the page, against its Content-Security-Policy.
    options = {"runOnly": list(tags), "resultTypes": ["violations"], "preload": False}
    # The page is checked with its menus shut. WCAG lets one that is opened lie over other targets.
    part = "header" if page.locator(".menu[open]").count() else None
    found = AXE.run(page, context=part, options=options).response
    return [
        f"{where}: {rule['id']} at {node['target']}"
        for rule in found["violations"]
        for node in rule["nodes"]
    ]


@pytest.fixture(params=LOOKS)
def table(request, sit_down):
    return sit_down(**LOOKS[request.param], reduced_motion="reduce")


def test_axe_notices_a_fault(desk):
    desk.page.goto("/help/")
    desk.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in violations(desk.page, "help")[0]


def test_axe_finds_nothing_in_any_phase_or_dialog_of_a_game(table):
    assert [fault for scene in scenes(table) for fault in violations(table.page, scene)] == []


def test_axe_finds_nothing_in_a_step_of_the_coach(table):
    table.deal(rows=["5566"]).press("Coach")
    table.press("Explain a step")
    table.agree()
    expect(table.button("Next step")).to_be_visible()
    assert violations(table.page, "a step") == []


def test_axe_finds_nothing_on_the_pages_of_player_links(table, ann):
    games.win(table.token, 1)
    page, found = table.page, []
    page.goto("/you/")
    with page.expect_navigation():
        table.press("Play on another device")
    found += violations(page, "a new link")
    for player in (named("Otter").player, games.win(ann, 1).player, None):
        page.goto(links.make(player).path)
        found += violations(page, f"the link of {player}")
    page.wait_for_timeout(SECOND_PRESS_MS)
    with page.expect_navigation():
        table.press("Show the sheet")
    assert found + violations(page, "the sheet") == []


def test_a_leaderboard_fills_in_by_itself_and_axe_finds_nothing_on_it(table):
    otter = table.add_player("Otter")
    for _game in range(10):
        games.win(otter, 1)
    table.page.goto("/leaderboards/")
    expect(table.page.get_by_role("row", name="Otter")).to_contain_text("4.88", timeout=20_000)
    expect(table.page.get_by_role("link", name="Work out more")).to_have_count(0)
    assert violations(table.page, "a leaderboard") == []


def test_axe_finds_nothing_on_any_page(table):
    page, found = table.page, []

    def check(*addresses):
        for address in addresses:
            page.goto(address)
            page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
            found.extend(violations(page, address))

    check("/records/", *pages.FOR_GUESTS, *pages.fill(table.token), *pages.FOR_EVERYONE)
    game = games.play_rows(games.deal(table.token), "5555")
    check(f"/new/?type=custom&pegs=3&colours=3&rows=4&players=2&abandon={game.pk}")
    page.goto("/accounts/signup/")
    for field, text in (("username", "ann"), ("password1", "short"), ("password2", "short")):
        page.fill(f"[name={field}]", text)
    page.click("main .main")
    found.extend(violations(page, "a form with errors"))
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", games.PASSWORD)
    table.keys("Enter")  # A second click so soon could be taken for a double one.
    page.wait_for_url("/")
    check(*pages.FOR_USERS)
    page.goto("/")
    for menu in page.locator(".menu:visible summary").all():
        menu.click()
        found.extend(violations(page, f"the menu behind {menu.text_content().strip()}"))
    assert found == []


def test_axe_finds_nothing_on_the_pages_that_reset_a_password(sit_down):
    with Site(EMAIL_URL="consolemail://") as site:
        Wire(site).sign_up(email="ann@example.com")
        page = sit_down(url=site.url).page
        page.goto("/accounts/password/reset/")
        found = violations(page, "asking")
        page.fill("[name=email]", "ann@example.com")
        page.click("main .main")
        page.wait_for_url("**/done/")
        found += violations(page, "asked")
        link = re.search(r"/accounts/password/reset/key/\S+", site.output)[0]
        for address in (link, *(f"/accounts/password/reset/key/{end}/" for end in ("1-x", "done"))):
            page.goto(address)
            found += violations(page, address)
    assert found == []


def test_two_people_play_by_keyboard_alone_and_the_focus_always_shows(desk):
    page = desk.page

    def tab_to(control):
        for _ in range(60):
            desk.keys("Tab")
            if control.evaluate("control => control === document.activeElement"):
                assert page.evaluate(FOCUS_SHOWS)
                return
        pytest.fail(f"Tab never reached {control}")

    def then(said):
        expect(desk.status).to_contain_text(said)
        page.wait_for_function(FOCUS_SHOWS)

    page.goto("/new/")
    tab_to(page.get_by_role("radio", name="1 player"))
    desk.keys("ArrowRight", "Tab", "A", "Tab", "B", "Enter")
    expect(desk.status).to_contain_text("A places a code")
    desk.type("1234")
    tab_to(desk.button("Confirm code"))
    desk.keys("Enter")
    then("Pass the device to B")
    desk.keys("Enter")
    then("B, find the code")
    desk.type("1356\n")
    then("Pass the device to A to score row 1")
    for name in ("Add black pin", "Add white pin", "Confirm hints"):
        tab_to(desk.button(name))
        desk.keys("Enter")
    then("Row 1: 1 black, 1 white")
    desk.type("1234\n")
    then("score row 2")
    desk.type("bbbb\n")
    then("Solved in 2 rows! A gets 2 points.")
    tab_to(desk.button("Next game"))
    desk.keys("Enter")
    then("B places a code")


def test_a_typed_peg_is_announced_and_a_secrets_is_not_left_behind(desk):
    desk.start_match()
    desk.type("1234")
    expect(desk.page.locator("#spoken")).to_have_text("Secret, hole 4: yellow")
    desk.type("\n")
    expect(desk.page.locator("#spoken")).to_be_empty()


def test_keys_can_be_confined_to_the_board(desk):
    desk.deal(keys_anywhere=False)
    desk.type("1")
    desk.hole(1).focus()
    desk.type("2")
    desk.expect_saved("2...")
    desk.expect_row(1, "blue empty empty empty")


def test_a_game_is_played_at_200_per_cent_zoom(sit_down):
    table = sit_down(viewport={"width": 640, "height": 400}, device_scale_factor=2).deal()
    table.tap(table.colour("Red"), *map(table.hole, range(1, 5)))
    table.press("Confirm row")
    expect(table.status).to_contain_text("Row 1: 1 black, 0 white")
    expect(table.page.locator("#board")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_keep_the_board_and_show_each_choice(sit_down, scheme):
    pictures = []
    for forced in ("none", "active"):
        table = sit_down(forced_colors=forced, color_scheme=scheme, reduced_motion="reduce")
        table.deal(rules=games.Rules(4, 6, aligned=True), rows=["1356"])
        pictures.append(table.page.locator("#row-1 .board-holes").screenshot())
    assert pictures[0] == pictures[1]

    table.page.goto("/new/")
    for name in ("Hard", "mega 6", "Empty hole"):
        control = table.page.get_by_label(name, exact=True)
        before = control.screenshot()
        control.evaluate("control => control.checked = true")
        assert control.screenshot() != before, name


def test_the_site_can_be_put_on_a_home_screen(phone):
    phone.page.goto("/")
    found = phone.page.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["display"]) == ([], "kStandalone")
    icons = phone.page.request.get(found["url"]).json()["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    assert all(phone.page.request.get(icon["src"]).ok for icon in icons)


def test_axe_finds_nothing_in_the_admin(table, server, admin_client):
    record = games.win(table.token, 2).record
    page, found = table.page, []
    session = admin_client.cookies[settings.SESSION_COOKIE_NAME].value
    page.context.add_cookies(
        [{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}]
    )
    lists = [
        "records/record/",
        "records/leaderboardentry/",
        "games/game/",
        "games/guess/",
        "accounts/user/",
    ]
    for address in (
        "",
        *lists,
        f"records/record/{record.pk}/",
        f"games/player/{record.player_id}/change/",
    ):
        page.goto(f"/admin/{address}")
        found += violations(page, address, WCAG)
    assert found == []
