"""Challenges, the daily game and sharing, in real browsers."""

import re
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.modes.challenges import moves as challenges
from games.rules import Rules
from tests.support import games
from tests.support.chromium import HOME_NAME
from tests.support.table import PHONE

WATCH_THE_SHEET = "navigator.share = async (data) => { window.sent = data.text }"


def test_two_browsers_play_a_challenge(sit_down):
    sender, friend = sit_down(), sit_down(**PHONE)
    received = []
    sender.page.goto("/challenges/")
    sender.press("Place a secret")
    expect(sender.status).to_have_text("Place a code in the top row, for your friends to find.")
    sender.type("6543\n")
    expect(sender.status).to_have_text("Nobody has started yet.")

    friend.page.goto(sender.page.locator("#address").inner_text())
    received.append(friend.page.content())
    friend.page.get_by_label("Your name").fill("Zoë")
    with friend.page.expect_response("**/board/*/") as board:
        friend.press("Start game")
    received.append(board.value.text())
    expect(sender.status).to_have_text("Zoë has started.")
    expect(friend.button("Open shield")).to_be_disabled()
    friend.page.wait_for_load_state()
    with friend.page.expect_response("**/confirm/") as answer:
        friend.type("1123\n")
    sender.page.locator("#ranking summary").click()
    row = sender.page.get_by_role("img", name="Row 1: red, red, blue, green. 1 black, 0 white")
    expect(row).to_be_visible()
    received += [answer.value.text(), friend.page.content()]
    for text in received:
        outside_the_palette = re.sub(r'(?s)<fieldset class="board-palette".*?</fieldset>', "", text)
        assert not re.search(r'data-peg="[456]"|orange|purple|"6543"', outside_the_palette)

    friend.type("6543\n")
    expect(sender.status).to_contain_text("Zoë solved it in 2 rows.")
    friend.press("Send one back")
    expect(friend.status).to_contain_text("Place a code")
    friend.type("1111\n")
    expect(sender.status).to_have_text("Zoë has sent one back.")
    sender.tap(sender.page.get_by_role("link", name="Play their code"))
    expect(sender.page.get_by_role("heading", name="Zoë challenges you")).to_be_visible()


def test_the_senders_page_follows_friends_who_come_move_and_go(desk):
    challenge = challenges.send(game=games.win(desk.token, 1))

    def join(name):
        return challenges.accept(player=games.player_for(None), challenge=challenge, name=name)

    ann = join("Ann")
    desk.page.goto(challenge.get_absolute_url())
    names = desk.page.locator("#ranking summary bdi")
    bo = join("Bo")
    games.play_rows(ann, "1356")
    expect(names).to_have_text(["Ann", "Bo"])
    expect(desk.page.locator("#friend-1 .live-rows [role=img]")).to_have_count(1)
    ann.player.delete()
    expect(names).to_have_text(["Bo"])
    games.play_rows(bo, "1111")
    expect(desk.status).to_contain_text("Bo solved it in 1 row.")
    join("Cy")
    expect(names).to_have_text(["Bo", "Cy"])


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
def test_folded_rules_say_what_is_chosen(sit_down, javascript):
    page = sit_down(java_script_enabled=javascript).page
    page.goto("/challenges/")
    summary, fold = page.locator(".until-opened"), page.get_by_text("Other rules")
    expect(summary).to_have_text("mini 4", use_inner_text=True)
    fold.click()
    for name in ("super 5", "Hard", "Repeated colours", "Empty hole"):
        page.get_by_label(name, exact=True).click()
    fold.click()
    expect(summary).to_have_text("super 5 · hard · no repeats · empty hole", use_inner_text=True)


def test_the_daily_game_is_that_of_the_browsers_date(sit_down):
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # always on different dates
        table = sit_down(timezone_id=zone)
        table.page.goto("/daily/")
        expect(table.page.get_by_text(f"midnight in {zone}")).to_be_visible()
        table.press("mini 4 Play")
        table.page.wait_for_url("**/board/*/")
        game = table.player.games.get(kind_name="daily")
        assert game.daily.day == timezone.localdate(game.started_at, ZoneInfo(zone))
    table.type(game.secret + "\n")
    table.page.get_by_role("link", name="Results").click()
    expect(table.page.get_by_text("You are the first to finish.")).to_be_visible()


def test_a_link_to_a_day_of_the_calendar_opens_on_it_in_a_new_time_zone(sit_down):
    page = sit_down(timezone_id="Europe/Rome").page
    page.goto("/calendar/?day=2024-03-26")
    expect(page.locator("main")).to_have_attribute("data-zone", "Europe/Rome")
    expect(page.locator("#day time")).to_have_attribute("datetime", "2024-03-26")


def test_the_daily_board_leaves_the_ordinary_boards_unsent_move_alone(desk):
    desk.deal()
    desk.intercept("**/place/", lambda route: route.abort())
    desk.type("12")
    desk.page.goto("/daily/")
    desk.press("mini 4 Play")
    desk.page.wait_for_url("**/board/*/")
    desk.page.unroute("**/place/")
    desk.page.goto("/")
    desk.expect_saved("12..")


def test_a_refused_strict_guess_keeps_its_pegs(desk):
    desk.deal(rules=Rules(4, 6, strict=True), rows=["5566"])
    desk.type("1235\n")
    expect(desk.status).to_contain_text("does not fit the pins of row 1")
    desk.expect_saved("1235")
    desk.keys("Backspace")
    desk.type("3\n1234\n")
    desk.expect_guesses("5566", "1233", "1234")


def test_a_result_goes_to_the_share_sheet_where_there_is_one(desk):
    desk.page.add_init_script(WATCH_THE_SHEET)
    desk.deal(rows=["1234"]).press("Share")
    assert "1/10\n⚫⚫⚫⚫" in desk.page.wait_for_function("() => window.sent").json_value()


def test_else_to_the_clipboard(sit_down):
    table = sit_down(permissions=["clipboard-read", "clipboard-write"])
    table.page.add_init_script("delete Navigator.prototype.share")
    table.deal(rows=["1234"]).press("Share")
    expect(table.page.get_by_text("Copied.")).to_be_visible()
    assert "1/10\n⚫⚫⚫⚫" in table.page.evaluate("navigator.clipboard.readText()")


def test_over_plain_http_the_result_can_still_be_copied(sit_down, server):
    table = sit_down(url=f"http://{HOME_NAME}:{server.port}").deal(rows=["1234"])
    assert table.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    table.press("Share")
    expect(table.page.locator("#share-note")).not_to_be_empty()
    assert "1/10\n⚫⚫⚫⚫" in table.page.evaluate("getSelection().toString()")
    table.page.goto("/accounts/login/")
    table.page.get_by_label("Username").press("ControlOrMeta+V")
    expect(table.page.get_by_label("Username")).to_have_value(re.compile("^Mastermind · mini 4"))
