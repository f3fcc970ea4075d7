"""A class whose computers forget their cookies comes back a week later."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_rooms import heading, join, link, open_room, place, to_the_boards
from tests.support import rooms
from tests.support.table import PHONE, SECOND_PRESS_MS

pytestmark = [pytest.mark.calm, pytest.mark.forward_only]


def rows_of(table, name):
    return table.page.get_by_role("table", name=name).locator("tbody tr")


def play_a_match(teacher, host, guesses):
    teacher.press("Start round 1")
    place(teacher, "1234")
    to_the_boards(host, *guesses)
    for pupil, rows in guesses.items():
        pupil.type("".join(f"{row}\n" for row in rows))
    expect(teacher.button("Play again")).to_be_visible()


@pytest.mark.both_databases
def test_the_same_seats_play_again_and_their_results_add_up(sit_down):
    ann, bo, cy, di = sit_down(), sit_down(**PHONE), sit_down(), sit_down()
    pupils = {"Bo": bo, "Cy": cy, "Di": di}
    host = open_room(ann, "The host sets the code", "1")
    ann.tap(link(ann, "Change"))
    ann.page.get_by_role("textbox", name="The room’s name").fill("Class 4B")
    ann.press("Save")
    address = host.room.get_absolute_url()
    for name, pupil in pupils.items():
        pupil.page.goto(address)
        join(pupil, name)
    play_a_match(ann, host, {bo: ["1234"], cy: ["5555", "5551", "1234"], di: ["5555", "1234"]})

    for table in (ann, bo, cy, di):
        table.page.goto("about:blank")
    for pupil in pupils.values():
        pupil.page.context.clear_cookies()
    rooms.pass_time(host, timedelta(days=7))

    del pupils["Di"]  # who is ill
    for pupil in pupils.values():
        pupil.page.goto(address)
        expect(pupil.page.get_by_text("admits only those who have a seat")).to_be_visible()
    ann.page.goto("/together/")
    ann.tap(link(ann, "Go to the room"))
    ann.press("Open the room again")
    for name, pupil in pupils.items():
        expect(heading(pupil, "Class 4B")).to_be_visible()
        seat = pupil.page.get_by_role("listitem").filter(has_text=name)
        pupil.tap(seat.get_by_role("button", name="That’s me"))
        expect(pupil.status).to_contain_text("Waiting for the host")
    ann.press("Let 2 people in")
    for name, pupil in pupils.items():
        expect(pupil.status).to_have_text("Waiting for Ann to start.")
        expect(pupil.page.locator("#now-playing bdi")).to_have_text(name)
    play_a_match(ann, host, {bo: ["5555", "6666", "1234"], cy: ["5555", "1234"]})

    ann.tap(link(ann, "Results"))
    totals = ["B Bo 2 1 18", "C Cy 2 1 17", "D Di 1 0 9"]
    expect(rows_of(ann, "All matches")).to_have_text(totals, use_inner_text=True)
    guesses = ["B Bo 0/3 0/1", "C Cy 0/2 1/3", "D Di – 0/2"]
    expect(rows_of(ann, "could not have been the code")).to_have_text(guesses, use_inner_text=True)


def test_with_no_connection_asking_for_a_seat_and_granting_it_can_be_tried_again(sit_down):
    ann, bo = sit_down(), sit_down(**PHONE)
    host, _fox = rooms.open_room(ann.token, None)
    rooms.pass_time(host, 60)
    for table, name in ((bo, "That’s me"), (ann, "Let in")):
        table.page.goto(rooms.room_of(host).get_absolute_url())
        table.page.context.set_offline(True)
        table.press(name)
        expect(table.page.locator("#notice")).to_contain_text("no connection")
        table.page.context.set_offline(False)
        table.page.wait_for_timeout(SECOND_PRESS_MS)
        table.press(name)
        expect(bo.status).to_contain_text("Waiting for")
    expect(bo.status).to_have_text("Waiting for Otter to start.")
