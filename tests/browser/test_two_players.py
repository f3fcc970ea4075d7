import re

import pytest
from playwright.sync_api import expect

from games import moves
from games.rules import Rules
from tests.support.games import MEGA, Lineup, placement
from tests.support.server import Server
from tests.support.table import PHONE

SECRET = ["Purple", "Orange", "Purple", "Yellow"]


def fill(table, *colours):
    for hole, colour in enumerate(colours, start=1):
        table.tap(table.colour(colour), table.hole(hole))


def fill_quickly(table, pegs):
    """Without scripts, a peg that is tapped in takes two pages."""
    if table.javascript:
        table.type(pegs)
    else:
        game = table.stored
        moves.place_pegs(game=game, placement=placement(pegs, row=game.state.row))
        table.page.reload()


def pins(table, *colours):
    for colour in colours:
        table.press(f"Add {colour} pin")


def expect_score(table, text):
    expect(table.group("Match score")).to_have_text(re.compile(r"\s*".join(text.split())))


def expect_no_secret(table):
    expect(table.group("Secret code: hidden")).to_be_visible()
    expect(
        table.page.locator("#board :is(.board-row, .board-top) [data-peg]:not([data-peg='.'])")
    ).to_have_count(0)
    expect(table.page.locator(".board-palette :is(:checked, :focus)")).to_have_count(0)
    assert not re.search(r'"5654"|: purple', table.page.content())


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
@pytest.mark.calm
@pytest.mark.forward_only
def test_a_match_of_two_games_on_a_phone(sit_down, javascript):
    phone = sit_down(**PHONE, java_script_enabled=javascript)
    phone.page.goto("/new/")
    phone.page.get_by_role("radio", name="2 players").check()
    phone.page.get_by_label("Who hides the first code?").fill("Ann")
    phone.page.get_by_label("Who guesses first?").fill("Bob")
    phone.press("Start game")

    fill(phone, "Red", "Blue", "Green", "Yellow")
    expect(phone.button("Secret, hole 2: blue")).to_be_visible()
    phone.press("Confirm code")
    expect(phone.status).to_contain_text("Pass the device to Bob")
    expect_no_secret(phone)
    phone.press("Ready")

    fill(phone, "Red", "Green", "Purple", "Orange")
    phone.press("Confirm row")
    pins(phone, "white", "white")
    phone.press("Confirm hints")
    expect(phone.status).to_contain_text("Those pins are not right")
    expect(phone.button("Take out white pin")).to_have_count(2)
    phone.tap(phone.button("Take out white pin").first)
    pins(phone, "black")
    phone.press("Confirm hints")
    expect(phone.group("Row 1: red, green, purple, orange. 1 black, 1 white")).to_be_visible()

    fill_quickly(phone, "2133")
    phone.press("Confirm row")
    phone.press("Confirm hints")
    expect(phone.status).to_contain_text("Row 2: 1 black, 2 white")

    fill_quickly(phone, "1234")
    phone.press("Confirm row")
    pins(phone, "white")
    phone.press("Confirm hints")
    expect(phone.status).to_contain_text("Those pins are not right")
    phone.press("Score it for me")
    expect(phone.status).to_contain_text("Solved in 3 rows! Ann gets 3 points.")
    expect_score(phone, "Ann 3 Game 1/2 Bob 0")

    phone.press("Next game")
    expect(phone.status).to_contain_text("Bob places a code")
    fill_quickly(phone, "5654")
    phone.press("Confirm code")
    phone.press("Ready")
    phone.press("Give up")
    phone.agree()
    expect(phone.status).to_contain_text("Bob wins the match, 11 to 3.")
    phone.press("Rematch")
    expect_score(phone, "Ann 0 Game 1/2 Bob 0")


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
@pytest.mark.calm
def test_after_the_hand_over_neither_back_nor_a_reload_shows_the_secret(sit_down, javascript):
    phone = sit_down(**PHONE, java_script_enabled=javascript).start_match()
    fill(phone, *SECRET)
    phone.expect_saved("5654")
    phone.page.goto("/help/")
    phone.page.goto("/")
    phone.press("Confirm code")
    phone.press("Ready")
    expect(phone.status).to_contain_text("Bob, find the code")
    phone.page.reload()
    expect_no_secret(phone)

    session = phone.page.context.new_cdp_session(phone.page)
    entries = session.send("Page.getNavigationHistory")["entries"]
    visited = [entry for entry in entries if entry["url"].startswith("http")]
    assert {entry["url"].split("/", 3)[3] for entry in visited} == {"", "help/"}
    for entry in reversed(visited[:-1]):
        with phone.page.expect_event("framenavigated"):
            session.send("Page.navigateToHistoryEntry", {"entryId": entry["id"]})
        if not entry["url"].endswith("/help/"):
            expect_no_secret(phone)
    stored = phone.page.context.storage_state()
    assert stored["origins"] == []
    assert {cookie["name"] for cookie in stored["cookies"]} <= {
        "csrftoken",
        "mastermind_guest",
        "mastermind_zone",
    }


def test_a_page_that_goes_into_the_back_forward_cache_holds_no_secret(desk):
    desk.start_match().type("5654")
    desk.expect_saved("5654")
    desk.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    assert not re.search(r'"5654"|data-peg="5"|: purple', desk.page.content())


def test_the_secret_takes_the_boards_gestures_but_no_locking(table):
    table.start_match()
    table.drag(table.colour("Red"), table.hole(1))
    table.drag(table.colour("Blue"), table.hole(2))
    table.drag(table.hole(1), table.hole(4))
    table.drag(table.hole(2), table.peg(3, 1))
    table.long_press(table.hole(4))
    table.expect_saved("...1", pinned="....")
    expect(table.page.locator(".board-row [data-peg='1']")).to_have_count(0)


def test_a_forbidden_secret_is_refused_and_can_be_mended(desk):
    desk.start_match(rules=Rules(4, 6, repeats=False)).type("1231\n")
    expect(desk.status).to_contain_text("Holes 1 and 4 are alike")
    desk.keys("Backspace")
    desk.type("4\n")
    expect(desk.button("Ready")).to_be_focused()


def test_pins_are_dragged_into_the_tray_and_out_of_it(table):
    table.start_match("1234").type("1356\n")
    tray = table.page.locator(".board-pin-tray")
    expect(tray).to_be_visible()
    for colour in ("black", "white", "white"):
        table.drag(table.button(f"Add {colour} pin"), tray)
    table.drag(table.button("Add black pin"), table.status)
    table.drag(table.button("Take out white pin").first, table.status)
    table.expect_stored(lambda game: game.draft_pins, "bw")


def test_a_game_by_keyboard_typed_without_waiting(desk):
    desk.start_match().type("1234\n")
    expect(desk.button("Ready")).to_be_focused()
    desk.type("\n1356\nbww")
    desk.keys("Backspace")
    desk.type("\n1234\nBBBB\n")
    expect(desk.status).to_contain_text("Solved in 2 rows! Ann gets 2 points.")


def test_always_score_for_me_skips_the_panel(desk):
    desk.start_match("1234", auto_score=True).type("1356\n1122\n")
    expect(desk.status).to_contain_text("Row 2: 1 black, 1 white")


def test_the_codemaker_can_open_the_shield_while_scoring(phone):
    phone.start_match("1234").type("1356\n")
    pins(phone, "black")
    phone.press("Open shield")
    phone.agree()
    expect(phone.group("Secret code: red, blue, green, yellow")).to_be_visible()
    phone.press("Close shield")
    expect(phone.group("Secret code: hidden")).to_be_visible()
    expect(phone.button("Take out black pin")).to_have_count(1)


def test_each_phase_survives_a_restart_and_a_reload(sit_down, settings):
    with Server(settings.DATA_DIR) as server:
        desk = sit_down(url=server.url).start_match()
        for keys, column, stored, shown in [
            ("12", "draft_pegs", "12..", "Secret, hole 2: blue"),
            ("34\n", "phase", "handover", "Ready"),
            ("\n13", "draft_pegs", "13..", "Row 1, hole 2: green"),
            ("56\nb", "draft_pins", "b", "Take out black pin"),
        ]:
            desk.type(keys)
            desk.expect_stored(lambda game, column=column: getattr(game, column), stored)
            server.kill()
            server.start()
            desk.page.reload()
            expect(desk.button(shown)).to_be_visible()


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 800)])
def test_the_largest_board_with_long_names_and_the_panel_needs_no_scrolling(sit_down, size):
    table = sit_down(viewport={"width": size[0], "height": size[1]})
    names = Lineup("Maximiliane Augustin", "Bartholomew Ferguson", 6)
    table.start_match("123456", rules=MEGA, lineup=names).type("111111\n")
    expect(table.button("Confirm hints")).to_be_visible()
    for part in (table.page.locator(".board-panel"), table.status, table.button("Give up")):
        expect(part).to_be_in_viewport(ratio=0.99)
    table.button("Open shield").click(trial=True)
    if size[0] > 1000:
        board, panel = (
            table.page.locator(part).bounding_box() for part in ("#board", ".board-panel")
        )
        assert panel["x"] > board["x"] + board["width"]


def test_the_shield_covers_the_secret_before_the_server_has_answered(phone):
    fill(phone.start_match(), *SECRET)
    phone.page.context.set_offline(True)
    phone.press("Confirm code")
    expect(phone.page.locator(".board-shield")).to_be_visible()
    expect(phone.page.locator(".board-palette :checked")).to_have_count(0)


def test_a_look_is_shown_to_both_and_the_codemaker_counts_the_game_as_conceded(table):
    table.start_match("1234").type("1234\n")
    expect(table.button("Score it for me")).to_be_visible()
    table.press("Open shield")
    table.agree()
    expect(table.button("Shield opened: game 1, row 1")).to_be_in_viewport(ratio=1)
    table.press("Score it for me")
    table.press("Who opened the shield?")
    table.button("Game 1 is conceded: 11 points for Ann").dblclick()
    expect(table.group("Match score")).to_contain_text("Ann 11")
    table.page.reload()
    table.press("Shield opened: game 1, row 1")
    expect(table.page.get_by_role("dialog")).to_contain_text("It counts as conceded.")
