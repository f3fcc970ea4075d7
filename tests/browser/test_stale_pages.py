"""What a page shows stays true while things happen elsewhere."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from playwright.sync_api import expect

from games import moves
from games.models import Game, Player
from games.modes.daily.models import Daily
from mastermind_site.accounts.merging import merge
from tests.support import games
from tests.support.games import confirm_code
from tests.support.server import wait_until


def expect_covered(table):
    expect(table.page.locator(".board-shield")).to_be_visible()
    expect(table.page.locator("#secret .hole:visible")).to_have_count(0)


def test_a_second_window_hides_the_secret_even_before_the_server_knows(desk):
    desk.start_match().type("5654")
    desk.expect_saved("5654")
    other = desk.second_tab()
    desk.intercept("**/confirm-code/", lambda route: route.abort())
    desk.press("Confirm code")
    expect_covered(other)
    desk.page.unroute("**/confirm-code/")
    expect(other.button("Ready")).to_be_visible()
    # An id, a file's hash or the port may have those digits in it.
    assert not re.search(r"(?<![\w-])5654(?![\w-])", other.page.content())


def test_so_does_another_device(desk):
    desk.start_match().type("5654")
    desk.expect_saved("5654")
    confirm_code(game=desk.stored, pegs=(5, 6, 5, 4))
    expect_covered(desk)


def test_a_shield_that_the_codemaker_opened_is_covered_as_the_hint_is_sent(desk):
    moves.open_shield(game=games.play_rows(games.hide(games.start_match(desk.token)), "5555"))
    desk.page.goto("/")
    desk.page.context.set_offline(True)
    desk.press("Score it for me")
    expect_covered(desk)


@pytest.mark.parametrize(
    ("button", "said"), [("Check my row", "could all be right"), ("Suggest a guess", "suggests")]
)
def test_what_the_coach_said_of_a_row_goes_when_the_row_changes(desk, button, said):
    moves.ask_coach(game=games.play_rows(games.deal(desk.token), "5555"))
    desk.page.goto("/")
    desk.type("1")
    desk.press("Coach"), desk.press(button)
    expect(desk.status).to_contain_text(said)
    desk.keys("Backspace")
    expect(desk.status).to_contain_text("Row 1: 0 black, 0 white. 625 codes left.")


def test_the_daily_page_shows_todays_games_on_waking(desk):
    desk.page.goto("/daily/")
    desk.press("mini 4 Play")
    desk.page.wait_for_url("**/board/*/")
    moves.give_up(game=Game.objects.get(kind_name="daily"))
    desk.page.goto("/daily/")
    expect(desk.button("mini 4 Play")).to_have_count(0)
    Daily.objects.update(day=F("day") - timedelta(days=1))  # as if the night had passed
    desk.wake()
    expect(desk.button("mini 4 Play")).to_be_visible()


def test_waking_leaves_the_focus_on_its_hole(desk):
    desk.deal().hole(3).focus()
    desk.page.evaluate("document.getElementById('board').isOld = true")
    desk.wake()
    desk.page.wait_for_function("() => !document.getElementById('board').isOld")
    expect(desk.hole(3)).to_be_focused()


def test_settings_catch_up_on_waking_and_do_not_reload_for_nothing(desk):
    desk.deal().page.goto("/settings/")
    desk.page.evaluate("window.isSamePage = true")
    with desk.page.expect_request_finished(lambda request: "/settings/" in request.url):
        desk.wake()
    assert desk.page.evaluate("fetch('/healthz').then(() => isSamePage)")
    moves.set_preferences(player=desk.player, preferences={"marks": "letters"})
    desk.wake()
    expect(desk.page.get_by_role("radio", name="Letters")).to_be_checked()


def test_a_phone_that_was_signed_out_is_told_and_keeps_its_move(desk):
    desk.page.goto("/accounts/signup/")
    desk.page.get_by_label("Username").fill("Ann")
    for field in desk.page.get_by_label("Password").all():
        field.fill(games.PASSWORD)
    desk.press("Sign up")
    expect(desk.status).to_contain_text("Ann")
    desk.type("1")
    expect(desk.hole(1)).to_have_accessible_name("Row 1, hole 1: red")
    wait_until(Game.objects.filter(draft_pegs="1...").exists)
    Session.objects.all().delete()  # as a change of password ends it
    desk.type("2")
    expect(desk.status).to_contain_text("You were signed out.")
    expect(desk.status.get_by_role("link", name="Sign in")).to_be_visible()
    desk.page.reload()
    desk.page.click("#who summary")
    desk.page.get_by_role("link", name="Sign in").first.click()
    desk.page.get_by_label("Username").fill("Ann")
    desk.page.get_by_label("Password").fill(games.PASSWORD)
    desk.press("Sign in")
    desk.expect_row(1, "red blue empty empty")


def test_a_game_that_was_set_aside_comes_back_from_the_board(phone, ann):
    own = games.play_rows(games.deal(ann), "5555")
    games.play_rows(games.deal(phone.token), "1122")
    merge(guest=phone.player, into=games.player_for(ann))
    client = games.Guest()
    client.force_login(ann)
    phone.page.goto("/help/")
    session = {"name": "mastermind_session", "value": client.session.session_key}
    phone.page.context.add_cookies([{**session, "url": phone.page.url.removesuffix("help/")}])
    phone.page.goto("/")
    expect(phone.button("Confirm row")).to_be_in_viewport(ratio=0.99)
    phone.press("Continue it")
    expect(phone.group("Row 1: purple, purple, purple, purple. 0 black, 0 white")).to_be_visible()
    assert games.fresh(own).is_current


def test_a_page_from_before_an_upgrade_loads_itself_again_and_loses_no_move(desk):
    desk.deal().page.evaluate("window.isSamePage = true")
    desk.type("1")
    desk.expect_saved("1...")
    desk.catch_up()
    assert desk.page.evaluate("window.isSamePage")
    desk.page.evaluate("document.body.removeAttribute('hx-headers')")  # as in 0.1.0
    with desk.page.expect_navigation():
        desk.type("2")
    desk.expect_row(1, "red blue empty empty")


def test_forms_in_an_older_tab_work_after_a_sign_in(desk):
    desk.page.goto("/settings/")
    form, other = desk.second_tab(), desk.second_tab()
    form.page.goto("/new/")
    other.page.goto("/accounts/signup/")
    other.page.get_by_label("Username").fill("ann")
    for field in other.page.get_by_label("Password").all():
        field.fill(games.PASSWORD)
    other.press("Sign up")
    expect(other.status).to_contain_text("ann")
    desk.page.get_by_role("radio", name="Letters").check()
    wait_until(Player.objects.filter(user__username="ann", marks="letters").exists)
    form.page.get_by_role("radio", name="nano 3").check()
    form.press("Start game")
    wait_until(Game.objects.filter(player__user__username="ann", rules_key__startswith="3x").exists)
