"""The sender of a challenge watches a ranked list of friends."""

import pytest
from playwright.sync_api import expect

from games.modes.challenges import moves as challenges
from tests.support import games
from tests.support.chromium import HOME_NAME
from tests.support.table import PHONE

pytestmark = pytest.mark.forward_only


def join(challenge, name, *rows):
    game = challenges.accept(player=games.player_for(None), challenge=challenge, name=name)
    return games.play_rows(game, *rows)


def watch(table, *friends):
    """The secret is 1111. The page's clock is the test's, so that no poll is waited for."""
    challenge = challenges.send(game=games.win(table.token, 3))
    tries = [join(challenge, *friend) for friend in friends]
    table.page.clock.install()
    table.page.goto(challenge.get_absolute_url())
    return challenge, *tries


def poll(table):
    table.page.clock.run_for(2000)


def names(table):
    return table.page.locator("#ranking summary bdi")


def row(table, name):
    return table.page.get_by_role("img", name=name, exact=True)


def test_ranks_change_while_a_board_stays_open_and_in_focus(desk):
    _challenge, _ann, bo = watch(desk, ("Ann", "2222"), ("Bo",))
    desk.tap(names(desk).last)
    games.play_rows(bo, "1122", "1111")
    poll(desk)
    expect(names(desk)).to_have_text(["Bo", "Ann"])
    expect(row(desk, "Row 1: red, red, blue, blue. 2 black, 0 white")).to_be_visible()
    expect(desk.page.locator("#ranking summary").first).to_be_focused()


def test_it_goes_on_watching_after_all_have_finished_and_after_a_lost_connection(desk):
    challenge, _ann = watch(desk, ("Ann", "2222", "1111"))
    desk.page.context.set_offline(True)
    with desk.page.expect_event("requestfailed"):
        poll(desk)
    join(challenge, "Bo", "1111")
    desk.page.context.set_offline(False)
    poll(desk)
    expect(names(desk)).to_have_text(["Bo", "Ann"])


def test_the_secret_is_covered_until_it_is_asked_for(desk):
    watch(desk, ("Ann", "2222"))
    desk.tap(names(desk))
    expect(row(desk, "Row 1: blue, blue, blue, blue. 0 black, 0 white")).to_be_visible()
    expect(row(desk, "red, red, red, red")).to_be_hidden()
    expect(desk.page.locator("main [data-peg='1']:visible")).to_have_count(0)
    desk.tap(desk.page.get_by_text("Show the code"))
    expect(desk.page.get_by_role("img", name="red, red, red, red")).to_be_visible()


@pytest.mark.parametrize("qr_codes", [1, 0], ids=["with a QR code", "without"])
def test_three_friends_are_in_view_on_the_smallest_phone(sit_down, server, qr_codes):
    at_home = {"url": f"http://{HOME_NAME}:{server.port}"} if qr_codes else {}
    phone = sit_down(**PHONE, **at_home)
    watch(phone, ("Ann", "1111"), ("Bo", "2222"), ("Cy",))
    expect(phone.page.get_by_role("img", name="QR code")).to_have_count(qr_codes)
    expect(phone.page.get_by_text("only on this home network")).to_have_count(qr_codes)
    last, tabs = names(phone).last.bounding_box(), phone.page.locator(".places").bounding_box()
    assert last["y"] + last["height"] <= tabs["y"]


def test_removing_a_friend_asks_first(phone):
    watch(phone, ("Ann", "1111"), ("Bo",))
    phone.tap(names(phone).first, phone.page.get_by_role("link", name="Remove from the list"))
    expect(phone.page.get_by_role("dialog", name="Remove Ann?")).to_be_visible()
    phone.page.clock.run_for(600)  # past the guard against a double tap
    phone.agree()
    expect(names(phone)).to_have_text(["Bo"])


def test_a_withdrawn_link_starts_no_game_from_an_invitation_that_was_open(phone, desk):
    challenge, *_nobody = watch(desk)
    phone.page.goto(challenge.get_absolute_url())
    desk.press("Withdraw the link")
    expect(desk.button("Let the link work again")).to_be_visible()
    phone.press("Start game")
    expect(phone.page.get_by_role("main")).to_contain_text("withdrawn")
    assert not challenge.tries().exists()
