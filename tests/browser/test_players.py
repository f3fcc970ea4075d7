"""Several players on one device."""

import pytest
from playwright.sync_api import expect

from games.models import Player
from tests.support import games
from tests.support.table import PHONE


def who(table):
    return table.page.locator("#who summary")


def switch_to(table, name):
    table.tap(who(table), table.button(f"Play as {name}"))
    expect(who(table)).to_contain_text(name)
    table.page.wait_for_load_state()


@pytest.fixture
def fox(phone):
    """Otter is playing, and has played one row."""
    phone.add_player("Otter")
    fox = phone.add_player("Fox", face="6")
    phone.deal(rows=["1122"])
    return fox


@pytest.mark.parametrize("javascript", [True, False], ids=["with JavaScript", "without"])
def test_a_player_is_added_and_switching_takes_two_taps(sit_down, javascript):
    phone = sit_down(**PHONE, java_script_enabled=javascript).deal(rows=["1122"])
    phone.tap(who(phone), phone.page.get_by_role("link", name="Add a player"))
    phone.page.get_by_label("Name").fill("<b>Fox</b>")
    phone.colour("Orange").check()
    phone.press("Save")
    phone.press("No, someone else")
    phone.page.wait_for_url("**/you/")
    phone.page.goto("/")
    switch_to(phone, "<b>Fox</b>")
    expect(who(phone).locator(".face")).to_have_attribute("data-peg", "6")
    phone.expect_row(1, "empty empty empty empty")
    switch_to(phone, "Guest")
    phone.expect_row(2, "empty empty empty empty")


def test_a_name_in_use_is_refused_and_stays_in_its_field(phone, fox):
    phone.page.goto("/players/add/")
    phone.page.get_by_label("Name").fill("fox")
    phone.press("Save")
    expect(phone.page.get_by_text("Someone on this device has that name.")).to_be_visible()
    expect(phone.page.get_by_label("Name")).to_have_value("fox")


def test_save_sent_twice_adds_one_player(phone):
    phone.page.goto("/players/add/")
    phone.page.get_by_label("Name").fill("Fox")
    # The first answer never reaches the browser.
    phone.intercept(
        "**/add/", lambda route: (route.fetch(max_redirects=0), route.continue_()), times=1
    )
    phone.press("Save")
    phone.page.wait_for_url("**/you/")
    assert [player.name for player in Player.objects.all()] == ["Fox"]


def test_an_old_tabs_move_goes_to_its_own_player(phone, fox):
    switch_to(phone.second_tab(), "Fox")
    phone.type("3344\n")
    phone.expect_guesses("1122", "3344")
    expect(phone.status).to_contain_text("Row 2:")
    assert games.guesses(fox.current_game()) == []


def test_an_old_tab_shows_who_is_playing_when_it_is_looked_at_again(phone, fox):
    switch_to(phone.second_tab(), "Fox")
    phone.wake()
    expect(who(phone)).to_contain_text("Fox")
    phone.expect_row(1, "empty empty empty empty")


def test_a_move_that_waits_survives_a_switch(phone, fox):
    phone.intercept("**/games/*/*/", lambda route: route.abort())
    phone.type("3344\n")
    expect(phone.status).to_contain_text("Not saved yet")
    switch_to(phone, "Fox")
    phone.expect_row(1, "empty empty empty empty")
    phone.page.unroute("**/games/*/*/")
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.expect_guesses("1122", "3344")
    assert games.guesses(fox.current_game()) == []


def test_with_no_connection_a_switch_says_so_and_the_board_stays(phone, fox):
    phone.page.context.set_offline(True)
    phone.tap(who(phone), phone.button("Play as Fox"))
    expect(phone.page.get_by_role("alert")).to_contain_text("There is no connection")
    expect(who(phone)).to_contain_text("Otter")


def test_the_menu_of_players_stays_open_while_the_board_catches_up(phone, fox):
    before = phone.page.locator("#board").element_handle()
    phone.tap(who(phone))
    phone.wake()
    phone.page.wait_for_function("board => !board.isConnected", arg=before)
    expect(phone.button("Play as Fox")).to_be_visible()


def test_removing_a_player_asks_first(phone, fox):
    phone.page.goto(f"/players/{fox.pk}/")
    phone.tap(phone.page.get_by_role("link", name="Delete this player"))
    expect(phone.page.get_by_role("heading", name="Delete Fox?")).to_be_visible()
    phone.page.get_by_role("textbox").fill("fox")
    phone.agree()
    expect(phone.page.get_by_role("alert")).to_have_text("Fox is deleted.")
    assert [player.name for player in Player.objects.all()] == ["Otter"]


def test_a_match_is_set_up_from_the_names(phone):
    phone.add_player("Otter"), phone.add_player("Fox")
    phone.page.goto("/new/?players=2")
    phone.tap(phone.button("Fox").first, phone.button("Otter").last)
    phone.press("Start game")
    expect(phone.status).to_contain_text("Fox places")
    expect(phone.group("Match score")).to_contain_text("Otter")
