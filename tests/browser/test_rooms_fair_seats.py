"""A child's seat and a computer's pace, as pages that only wait for news show them."""

import re

import pytest
from playwright.sync_api import expect

from games.modes.rooms import pace, seating
from tests.support import games, rooms
from tests.support.table import PHONE

pytestmark = [pytest.mark.calm, pytest.mark.forward_only]


def test_the_childs_board_goes_on_when_the_parents_time_is_up(sit_down):
    parent, child = sit_down(), sit_down(**PHONE)
    host, seat = rooms.open_room(parent.token, child.token, clock="2")
    address = rooms.room_of(host).get_absolute_url()
    parent.page.goto(f"{address}seats/{seat.pk}/")
    parent.page.get_by_role("radio", name="2 rows").check()
    parent.page.get_by_role("checkbox", name="No clock").check()
    parent.press("Save")
    expect(parent.button("Start round 1")).to_be_visible()
    rooms.start(host)
    parent.page.wait_for_url("**/board/*/")
    child.page.goto(address)
    expect(child.page.get_by_role("group", name="Head start")).to_have_count(2)
    expect(parent.page.get_by_role("timer")).to_contain_text(":")
    expect(child.page.locator("[data-clock]")).to_have_text("")

    rooms.pass_time(host, 125)
    expect(parent.status).to_contain_text("The time is up. You will see the code")
    child.type("1234\n")
    expect(child.status).to_contain_text("Solved in 1 row!")


def test_a_latecomer_who_restarts_the_clock_is_no_second_last_call(phone):
    host, fox, wren, child = rooms.open_room(None, None, None, None)
    rooms.make_fair(child, has_no_clock=True), rooms.start(host), rooms.play(host, "1234")
    with phone.page.expect_response("**/rooms/news/**"):
        phone.page.goto(f"{rooms.room_of(host).get_absolute_url()}screen/")
    clock = phone.page.locator("[data-clock]")
    label = phone.page.get_by_text("Last call", exact=True)
    expect(label).to_be_hidden()
    rooms.play(fox, "1234")
    expect(phone.status).to_contain_text("Last call!")
    expect(label).to_be_visible()
    rooms.play(wren, "1234")
    expect(clock).to_have_text("")
    seating.join(room=rooms.room_of(host), player=games.player_for(None), name="Late")
    expect(clock).to_contain_text(":")
    expect(phone.status).to_contain_text("Wren")


def test_a_computers_row_comes_by_the_clock_while_nobody_does_anything(phone, monkeypatch):
    (host,) = rooms.open_room(phone.token)
    rooms.add_computer(host)
    monkeypatch.setattr(pace, "draw_times", lambda *_: "2500 600000")
    rooms.start(host)
    phone.page.goto(rooms.room_of(host).get_absolute_url())
    rival = phone.page.get_by_role("group", name=re.compile("Computer: (row 1,|solved in 1)"))
    expect(rival).to_be_visible()
