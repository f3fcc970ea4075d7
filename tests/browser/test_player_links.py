"""Players move between real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import manage
from tests.support.site import Site
from tests.support.table import PHONE, SECOND_PRESS_MS


def add_player(table, name):
    table.page.goto("/you/")
    table.press("Add a player")
    table.page.get_by_role("textbox", name="Name").fill(name)
    table.press("Save")
    table.page.wait_for_url("**/you/")


def play_as(table, name):
    table.page.wait_for_timeout(SECOND_PRESS_MS)
    table.tap(table.page.get_by_role("main").get_by_role("button", name=f"Play as {name}"))
    table.page.wait_for_url(re.compile(r":\d+/$"))
    expect(table.page.locator("#who summary")).to_contain_text(name)


def first_row(table):
    return table.page.get_by_role("group", name=re.compile(r"^Row 1: \w+, .* black"))


@pytest.mark.both_databases
def test_a_family_gets_everyone_back_at_a_new_address(sit_down, cluster):
    rows = {"Otter": "1122", "Fox": "3344", "Wren": "5566"}
    with Site(database_url=cluster.new_database() if cluster else "") as site:
        before = site.url.replace("127.0.0.1", "localhost")  # It has other cookies.
        tablet, phone = sit_down(url=before), sit_down(url=before, **PHONE)
        homes, played = {"Otter": tablet, "Fox": tablet, "Wren": phone}, {}
        for name, table in homes.items():
            add_player(table, name)
            play_as(table, name)
            table.type(rows[name] + "\n")
            played[name] = first_row(table).get_attribute("aria-label")

        site.stop()
        site.start()
        printed = manage(site.folder, "player_link", DATABASE_URL=site.database_url).stdout
        (link,) = re.findall(rf"(?m)^{re.escape(site.url)}/link/\w+/$", printed)
        parent = sit_down(url=site.url)
        parent.page.goto(link)
        parent.press("Show the sheet")

        for name, table in homes.items():
            table.page.goto(parent.page.get_by_role("link", name=name).get_attribute("href"))
            play_as(table, name)
            expect(table.group(played[name])).to_be_visible()
        tablet.page.goto(f"{site.url}/you/")
        expect(tablet.page.get_by_role("main").locator(".faces button")).to_have_count(2)


def test_a_key_is_typed_on_a_second_device_whose_double_tap_does_no_harm(desk, phone):
    desk.add_player("Otter")
    desk.deal(rows=["1122"]).page.goto("/you/")
    desk.press("Play on another device")
    key = desk.page.get_by_role("textbox", name="Link").input_value().split("/")[-2]
    phone.page.goto("/you/")
    phone.tap(phone.page.get_by_role("link", name="I have a key"))
    phone.page.get_by_role("textbox").fill(key.lower())
    phone.press("Find the player")
    phone.page.wait_for_url(f"**/link/{key}/")
    phone.page.context.set_offline(True)
    phone.page.wait_for_timeout(SECOND_PRESS_MS)
    phone.button("Play as Otter").click()
    expect(phone.page.get_by_role("alert")).to_contain_text("no connection")
    phone.page.context.set_offline(False)
    phone.button("Play as Otter").dblclick()
    expect(first_row(phone)).to_be_visible()

    desk.page.goto("/you/")
    desk.page.get_by_role("link", name="Take off").last.click()
    desk.agree()
    expect(desk.page.get_by_role("heading", name="Your devices")).to_have_count(0)
    phone.wake()
    expect(first_row(phone)).to_have_count(0)
