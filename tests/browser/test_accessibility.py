import re
from functools import partial

import pytest
from django.conf import settings
from playwright.sync_api import expect

from mastermind_site.players import links
from tests.browser.axe import WCAG, violations
from tests.browser.looks import DARK_DESKTOP, LIGHT_PHONE, Looks
from tests.support import games
from tests.support.links import named
from tests.support.site import Site
from tests.support.table import SECOND_PRESS_MS
from tests.support.wire import Wire

pytestmark = pytest.mark.forward_only

FOCUS_SHOWS = """() => {
    const focused = document.activeElement;
    const ringed = focused.id === "game" ? focused.querySelector(".board") : focused;
    return focused !== document.body && getComputedStyle(ringed).outlineStyle !== "none";
}"""


@pytest.fixture
def table(sit_down):
    return sit_down(no_viewport=True, reduced_motion="reduce")


@pytest.fixture
def looks(table):
    return Looks(table.page, {LIGHT_PHONE: [violations], DARK_DESKTOP: [violations]})


def test_axe_finds_nothing_in_a_step_of_the_coach(table, looks):
    table.deal(rows=["5566"]).press("Coach")
    table.press("Explain a step")
    table.agree()
    expect(table.button("Next step")).to_be_visible()
    assert looks.faults("a step") == []


def test_axe_finds_nothing_on_the_pages_of_player_links(table, looks, ann):
    games.win(table.token, 1)
    page, found = table.page, []
    page.goto("/you/")
    with page.expect_navigation():
        table.press("Play on another device")
    found += looks.faults("a new link")
    for player in (named("Otter").player, games.win(ann, 1).player, None):
        page.goto(links.make(player).path)
        found += looks.faults(f"the link of {player}")
    page.wait_for_timeout(SECOND_PRESS_MS)
    with page.expect_navigation():
        table.press("Show the sheet")
    assert found + looks.faults("the sheet") == []


def test_a_leaderboard_fills_in_by_itself_and_axe_finds_nothing_on_it(table, looks):
    otter = table.add_player("Otter")
    for _game in range(10):
        games.win(otter, 1)
    table.page.goto("/leaderboards/")
    expect(table.page.get_by_role("row", name="Otter")).to_contain_text("4.88", timeout=20_000)
    expect(table.page.get_by_role("link", name="Work out more")).to_have_count(0)
    assert looks.faults("a leaderboard") == []


def test_axe_finds_nothing_on_the_pages_that_reset_a_password(sit_down):
    with Site(EMAIL_URL="consolemail://") as site:
        Wire(site).sign_up(email="ann@example.com")
        page = sit_down(url=site.url).page
        page.goto("/accounts/password/reset/")
        found = {"asking": violations(page)}
        page.fill("[name=email]", "ann@example.com")
        page.click("main .main")
        page.wait_for_url("**/done/")
        found["asked"] = violations(page)
        link = re.search(r"/accounts/password/reset/key/\S+", site.output)[0]
        for address in (link, *(f"/accounts/password/reset/key/{end}/" for end in ("1-x", "done"))):
            page.goto(address)
            found[address] = violations(page)
    assert {where: faults for where, faults in found.items() if faults} == {}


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
    check = partial(violations, tags=WCAG)
    looks = Looks(page, {LIGHT_PHONE: [check], DARK_DESKTOP: [check]})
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
        found += looks.faults(address)
    assert found == []
