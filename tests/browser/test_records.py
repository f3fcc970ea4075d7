import re

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from playwright.sync_api import expect

from records.models import Record
from tests.support.games import win
from tests.support.table import centre

pytestmark = [pytest.mark.calm, pytest.mark.forward_only]


def with_a_record(table, rows=5):
    win(table.token, rows)
    return table.deal().button(f"Record: row {rows}")


def expect_deleted(table):
    expect(table.status).to_contain_text("The record is deleted.")
    expect(table.page.get_by_role("button", name=re.compile("^Record"))).to_have_count(0)
    assert not Record.objects.exists()


def test_a_new_record_is_celebrated_and_moves_the_marker(desk):
    with_a_record(desk)
    desk.type("1122\n1234\n")
    expect(desk.status).to_contain_text("New record!")
    for said in ("New record", "Solved in 2 rows", "The record was 5."):
        expect(desk.page.locator(".board-ending").get_by_text(said)).to_be_visible()
    desk.press("Next game")
    expect(desk.page.locator("#row-2").get_by_role("button", name="Record: row 2")).to_be_visible()


def test_dragging_the_marker_out_deletes_the_record(table):
    table.drag(with_a_record(table), table.peg(8, 3))
    expect_deleted(table)


def test_the_delete_key_deletes_the_record(desk):
    with_a_record(desk).press("Delete")
    expect_deleted(desk)


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
def test_a_tap_on_the_marker_says_what_it_is_and_deleting_asks_first(sit_down, javascript):
    table = sit_down(java_script_enabled=javascript, has_touch=True)
    marker = with_a_record(table)
    table.tap(marker)
    expect(table.page.get_by_role("dialog")).to_contain_text("The record is 5 rows")
    table.press("Got it")
    table.tap(marker)
    table.press("Delete record")
    table.press("Cancel")
    assert Record.objects.exists()
    table.tap(marker)
    table.press("Delete record")
    table.agree()
    expect_deleted(table)


@pytest.mark.parametrize("rows", [1, 5])
def test_after_the_first_row_the_marker_stays(table, rows):
    marker = with_a_record(table, rows)
    table.type("1122\n")
    expect(table.status).to_contain_text("1 black, 1 white")
    table.tap(marker)
    expect(table.page.get_by_role("dialog").get_by_role("button")).to_have_text(["Got it"])
    table.press("Got it")
    table.drag(marker, table.peg(8, 3))
    expect(table.status).to_contain_text("only until the first row is confirmed")
    expect(marker).to_be_visible()
    assert Record.objects.exists()


def test_from_the_records_page_to_the_game(phone):
    win(phone.token, 3)
    phone.page.goto("/records/")
    phone.tap(phone.page.get_by_role("link", name="3 rows"))
    expect(phone.page.get_by_role("group", name=re.compile(r"^Row \d"))).to_have_count(3)


def test_the_admin_works_under_the_content_security_policy(desk, admin_user):
    admin_user.password = PBKDF2PasswordHasher().encode("password", "salt", iterations=1)
    admin_user.save()
    win(desk.token, 3)
    page = desk.page
    page.goto("/admin/records/record/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    desk.press("Sign in")
    page.get_by_label("Select all objects").check()
    page.get_by_label("Action:").select_option("export_csv")
    with page.expect_download() as download:
        desk.press("Go")
    assert download.value.suggested_filename == "records.csv"
    desk.tap(page.locator("#result_list").get_by_role("link", name="mini 4"))
    expect(desk.group("Row 3: red, red, red, red. 4 black, 0 white")).to_be_visible()


def test_a_finger_that_slips_off_the_marker_deletes_nothing(table):
    point = centre(with_a_record(table))
    table.pointer.down(point)
    table.pointer.move({**point, "x": point["x"] + 20})
    table.pointer.up()
    table.type("1")
    table.expect_saved("1...")
    assert Record.objects.exists()
