"""A solo game from its start to its ending."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.games import MEGA

pytestmark = pytest.mark.forward_only

SECRET = "Secret code: red, blue, green, yellow"


def test_a_newcomer_plays_a_row_with_no_form_and_no_sign_up(phone):
    phone.page.context.clear_cookies()
    phone.page.goto("/")
    phone.tap(phone.colour("Red"), *map(phone.hole, [1, 2, 3, 4]))
    phone.press("Confirm row")
    row = re.compile(r"Row 1: red, red, red, red\. \d black, 0 white")
    expect(phone.page.get_by_role("group", name=row)).to_be_visible()


def test_the_palette_has_its_names_in_order(desk):
    radios = desk.deal(secret="123456", rules=MEGA).page.get_by_role("radio").all()
    names = " ".join(radio.get_attribute("aria-label") for radio in radios)
    assert names == "Red Blue Green Yellow Purple Orange Cyan Pink Brown Grey Empty"


def test_the_live_region_announces_everything_and_is_never_replaced(desk):
    region = desk.deal().status.element_handle()
    for keys, said in [("1122\n", "1 black, 1 white"), ("1\n", "Hole 2"), ("234\n", "Solved")]:
        desk.type(keys)
        expect(desk.status).to_contain_text(said)
    desk.press("Next game")
    expect(desk.status).to_contain_text("Fill row 1")
    assert region.evaluate("region => region.isConnected")


def test_after_a_loss_the_secret_and_all_guesses_are_in_view(phone):
    phone.deal(secret="123456", rules=MEGA, rows=["111111"] * 11).type("222222\n")
    expect(phone.status).to_contain_text("Out of rows")
    shown = phone.page.get_by_role("group", name=re.compile(r"^(Row \d+:|Secret code: red)"))
    expect(shown).to_have_count(13)
    for group in shown.all():
        expect(group).to_be_in_viewport(ratio=1)


def test_giving_up_asks_first(phone):
    phone.deal().press("Give up")
    phone.press("Cancel")
    expect(phone.group("Secret code: hidden")).to_be_visible()
    phone.press("Give up")
    phone.agree()
    expect(phone.group(SECRET)).to_be_visible()
    assert phone.stored.outcome == "gave_up"


def test_the_shield_opens_after_a_question_and_closes_again(phone):
    phone.deal().type("56")
    phone.press("Open shield")
    phone.agree()
    expect(phone.group(SECRET)).to_be_visible()
    phone.press("Close shield")
    expect(phone.group("Secret code: hidden")).to_be_visible()
    expect(phone.page.locator("#secret [data-peg]")).to_have_count(0)
    expect(phone.page.get_by_text("No record", exact=True)).to_be_visible()
    phone.expect_row(1, "purple orange empty empty")


def test_a_win_after_looking_is_not_celebrated(desk):
    desk.deal().press("Open shield")
    desk.agree()
    expect(desk.group(SECRET)).to_be_visible()
    desk.type("1234\n")
    expect(desk.status).to_contain_text("Solved in 1 row, with help: no record.")
    expect(desk.page.locator("[data-event=won]")).to_have_count(0)


def test_new_rules_over_a_started_game_ask_first(phone):
    phone.deal(rows=["1122"]).page.goto("/new/")
    for name in ("super 5", "Hard"):
        phone.page.get_by_role("radio", name=name, exact=True).check()
    phone.page.get_by_role("checkbox", name="Empty hole", exact=True).check()
    phone.page.get_by_role("checkbox", name="Repeated colours", exact=True).uncheck()
    phone.press("Start game")
    phone.agree()
    phone.expect_row(1, "empty empty empty empty empty")
    assert phone.stored.rules_key == "5x8x8-distinct-empty"


def test_a_whole_game_without_javascript(sit_down):
    plain = sit_down(java_script_enabled=False).deal(secret="1121")
    plain.tap(plain.colour("Red"), plain.hole(1), plain.hole(2), plain.hole(3))
    plain.press("Confirm row")
    expect(plain.status).to_contain_text("Hole 4 still needs a peg.")
    plain.tap(plain.hole(4))
    plain.press("Confirm row")
    expect(plain.group("Row 1: red, red, red, red. 3 black, 0 white")).to_be_visible()
    plain.press("Copy row 1")
    plain.tap(plain.colour("Blue"), plain.hole(3))
    plain.press("Confirm row")
    expect(plain.status).to_contain_text("Solved in 2 rows")

    plain.press("Next game")
    plain.press("Open shield")
    plain.agree()
    plain.press("Close shield")
    plain.press("Give up")
    plain.press("Cancel")
    plain.press("Give up")
    plain.agree()
    expect(plain.status).to_contain_text("You gave up")
