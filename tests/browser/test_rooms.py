"""Whole matches in a room, with a browser for each player."""

import re

import pytest
from playwright.sync_api import expect

from games.modes.rooms.models import COUNTDOWN, Room, Seat
from tests.support import rooms
from tests.support.table import PHONE


def link(table, name):
    return table.page.get_by_role("link", name=name)


def heading(table, name):
    return table.page.get_by_role("heading", name=name)


def standings(table):
    return table.page.get_by_role("table", name="Standings").get_by_role("row")


def expect_standings(table, *rows):
    wanted = [re.compile(rf"{name}.*\b{points} point", re.S) for name, points in rows]
    expect(standings(table)).to_have_text(wanted)


def open_room(table, *choices):
    """Returns the host's seat."""
    table.page.goto("/together/")
    table.page.get_by_role("textbox", name="Your name").fill("Ann")
    table.press("Open a room")
    table.tap(link(table, "Change"))
    for choice in choices:
        table.page.get_by_role("radio", name=choice, exact=True).check()
    table.press("Save")
    expect(table.button("Start round 1")).to_be_visible()
    return Seat.objects.get()


def join(table, name):
    table.page.get_by_role("textbox", name="Your name").fill(name)
    table.press("Join")
    expect(table.status).to_have_text("Waiting for Ann to start.")


def to_the_boards(host, *tables):
    """Skips the rest of the countdown, and returns the secret."""
    tables[0].page.wait_for_url("**/board/*/")
    rooms.pass_time(host, COUNTDOWN)
    for table in tables:
        expect(table.button("Confirm row")).to_be_visible()
        table.page.wait_for_load_state()
    return rooms.room_of(host).round.secret


def place(table, code):
    expect(table.status).to_have_text("Place a code for the others to find.")
    table.type(code)
    table.press("Confirm code")


def test_a_race_with_a_computer_player_and_the_big_screen(sit_down):
    ann, bo, screen = sit_down(), sit_down(**PHONE), sit_down()
    host = open_room(ann, "1")
    screen.page.goto(link(ann, "Big screen").get_attribute("href"))
    bo.page.goto("/together/")
    bo.tap(link(bo, "Join a room"))
    bo.page.get_by_role("textbox", name="Room key").fill(" ".join(host.room.key.lower()))
    bo.press("Find the room")
    join(bo, "Bo")
    ann.press("Add a computer player")
    for table in (ann, bo, screen):
        expect(heading(table, "3 players")).to_be_visible()
    computer = Seat.objects.exclude(strength="").get().own_name

    ann.press("Start round 1")
    secret = to_the_boards(host, ann, bo)
    expect(screen.group("Bo: no row yet")).to_be_visible()
    expect(bo.page.get_by_text("Can you find it?")).to_be_visible()
    expect(bo.page.get_by_text("New here?")).to_be_hidden()
    bo.type(f"{secret[:3]}{int(secret[3]) % 6 + 1}\n")
    for table in (ann, screen):
        expect(table.group("Bo: row 1, 3 black, 0 white")).to_be_visible()
    expect(screen.page.get_by_role("group", name=f"{computer}: no row yet")).to_have_count(0)
    ann.type(f"{secret}\n")
    for table in (bo, screen):
        expect(table.group("Ann: solved in 1 row")).to_be_visible()
        expect(table.status).to_contain_text("Last call!")
    expect(screen.page.locator(".hole, .room-secret")).to_have_count(0)
    ann.tap(link(ann, "Watch the others"))
    expect(ann.page.get_by_role("group", name=re.compile("^Secret code: (?!hid)"))).to_be_visible()

    bo.type(f"{secret}\n")
    expect(bo.page.locator("#room[data-over] #room-round")).to_be_visible()  # the last look
    for table in (ann, bo, screen):
        expect(heading(table, "Ann wins!")).to_be_visible()
        expect(standings(table).first).to_contain_text("10 points")
    for table in (ann, bo):
        expect(standings(table)).to_have_count(3)
        expect(standings(table).filter(has_text="Bo")).to_contain_text("9 points")
    expect(bo.button("Play again")).to_have_count(0)
    ann.press("Play again")
    to_the_boards(host, ann, bo)
    expect(screen.group("Ann: no row yet")).to_be_visible()


@pytest.mark.calm
@pytest.mark.forward_only
def test_two_take_turns_after_one_press_in_the_list(sit_down):
    ann, bo = sit_down(**PHONE), sit_down()
    host = open_room(ann, "Take turns")
    bo.page.goto("/together/")
    bo.press("Join")
    expect(heading(ann, "2 players")).to_be_visible()
    name = Seat.objects.latest("pk").name

    ann.press("Start round 1")
    expect(bo.page.get_by_text("Ann is hiding a code.")).to_be_visible()
    place(ann, "1234")
    to_the_boards(host, bo)
    bo.type("1122\n")
    row = ann.page.get_by_role("img", name="Row 1: red, red, blue, blue. 1 black, 1 white")
    expect(row).to_be_visible()
    bo.type("1234\n")
    ann.press("Start round 2")
    place(bo, "6655")
    to_the_boards(host, ann)
    ann.type("6655\n")
    for table in (ann, bo):
        expect(heading(table, "Ann wins!")).to_be_visible()
        expect_standings(table, ("Ann", 2), (name, 1))


@pytest.mark.calm
@pytest.mark.forward_only
def test_the_host_sets_the_code_and_ends_the_round(sit_down):
    ann, bo, cy = sit_down(), sit_down(**PHONE), sit_down(**PHONE)
    host = open_room(ann, "The host sets the code", "1")
    for table, name in ((bo, "Bo"), (cy, "Cy")):
        table.page.goto(ann.page.locator("#address").inner_text())
        join(table, name)
    ann.press("Start round 1")
    place(ann, "1234")
    to_the_boards(host, bo, cy)
    bo.type("1234\n"), cy.type("5566\n")
    expect(ann.group("Secret code: red, blue, green, yellow")).to_be_visible()
    expect(ann.group("Bo: solved in 1 row")).to_be_visible()
    expect(ann.group("Cy: row 1, 0 black, 0 white")).to_be_visible()
    expect(cy.button("End round")).to_have_count(0)
    ann.press("End round")
    ann.agree()
    expect(cy.status).to_contain_text("The round was ended.")
    for table in (ann, bo, cy):
        expect_standings(table, ("Bo", 10), ("Cy", 0))


def test_racing_the_computer_takes_one_press(phone):
    phone.page.goto("/together/")
    phone.press("Race the computer")
    phone.page.wait_for_url("**/board/**")
    to_the_boards(Room.objects.get().host, phone)
    expect(phone.group("Computer: no row yet")).to_be_visible()
