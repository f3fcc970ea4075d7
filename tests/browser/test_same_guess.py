"""A guess that has been played already asks before it costs a row."""

import pytest
from playwright.sync_api import expect

from games.rules import Rules
from tests.support import games, rooms

pytestmark = pytest.mark.forward_only


def question(table):
    return table.page.get_by_role("dialog", name="Play the same guess again?")


def test_cancel_keeps_the_row_in_hand_and_yes_plays_it(phone):
    phone.deal(rows=["1122"]).press("Copy row 1")
    phone.press("Confirm row")
    phone.press("Cancel")
    phone.expect_saved("1122")
    assert games.guesses(phone.stored) == ["1122"]
    phone.press("Confirm row")
    phone.agree()
    phone.expect_guesses("1122", "1122")


def test_enter_pressed_twice_does_not_agree(desk):
    desk.deal(rules=Rules(4, 6, empty=True)).type("12\n12\n\n")
    desk.expect_saved("12..")
    expect(question(desk)).to_be_visible()
    desk.expect_guesses("12--")
    desk.keys("Tab", "Enter")
    desk.type("1234\n")
    desk.expect_guesses("12--", "12--", "1234")


def test_offline_a_row_looks_unanswered_and_its_repeat_asks(phone):
    phone.deal(rows=["5566"]).page.context.set_offline(True)
    phone.type("1122\n1122\n")
    phone.agree()
    waiting = phone.group("Row 2: red, red, blue, blue. Waiting for its hint")
    sign = "pins => getComputedStyle(pins, '::before').content"
    assert waiting.locator(".pins").evaluate(sign) == '"?"'
    expect(waiting.locator("[data-pin]:visible")).to_have_count(0)
    expect(phone.page.locator("#row-1 [data-pin]:visible")).to_have_count(4)
    phone.page.context.set_offline(False)
    phone.expect_guesses("5566", "1122", "1122")
    expect(phone.group("Row 3: red, red, blue, blue. 1 black, 1 white")).to_be_visible()


def test_it_asks_in_a_match(desk):
    desk.start_match("1234").type("1356\n")
    desk.press("Score it for me")
    desk.expect_row(2, "empty empty empty empty")
    desk.type("1356\n")
    desk.agree()
    desk.expect_guesses("1356", "1356")


def test_it_asks_in_a_room(desk):
    host, _rival = rooms.open_room(desk.token, None)
    rooms.start(host, "1234")
    desk.page.goto(rooms.room_of(host).get_absolute_url())
    desk.expect_row(1, "empty empty empty empty")
    desk.type("1356\n1356\n")
    desk.agree()
    expect(desk.group("Row 2: red, green, purple, orange. 1 black, 1 white")).to_be_visible()


def test_it_asks_without_javascript(sit_down):
    plain = sit_down(java_script_enabled=False).deal(rows=["1122"])
    plain.press("Copy row 1")
    plain.press("Confirm row")
    expect(question(plain)).to_be_visible()
    assert games.guesses(plain.stored) == ["1122"]
    plain.agree()
    assert games.guesses(plain.stored) == ["1122", "1122"]
