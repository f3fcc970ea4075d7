"""A room's buttons act once, however often they are tapped and whatever news comes meanwhile."""

import pytest
from playwright.sync_api import expect

from games.modes.rooms import moves
from games.modes.rooms.models import Room, Round, Seat
from tests.browser.in_rooms import NEWS, enter
from tests.browser.test_accounts import fill_in, follow
from tests.support import rooms
from tests.support.server import wait_until
from tests.support.table import PHONE, centre


def tap_twice(table, name):
    """The second tap comes when the server has had the first, and its answer is still to come."""
    page, answers = table.page, []

    def hold_the_first(route):
        if route.request.method == "POST" and not answers:
            answers.append(route.fetch(max_redirects=0))
        else:
            route.continue_()

    page.route("**/rooms/**", hold_the_first)
    page.route(NEWS, lambda route: route.abort())
    table.button(name).evaluate("button => button.scrollIntoView({block: 'center'})")
    point = centre(table.button(name))
    with table.meant(point, point):
        page.touchscreen.tap(**point)
        wait_until(lambda: page.wait_for_timeout(1) or answers, seconds=15)
        with page.expect_event("load"):
            page.touchscreen.tap(**point)
    page.unroute_all(behavior="ignoreErrors")


def test_a_double_tap_joins_once(phone):
    (otter,) = rooms.open_room(None)
    enter(phone, otter)
    tap_twice(phone, "Join")
    expect(phone.status).to_have_text("Waiting for Otter to start.")
    assert Seat.objects.count() == 2


@pytest.mark.calm
def test_a_double_tap_adds_one_computer_player_and_starts_one_round(phone):
    (otter,) = rooms.open_room(phone.token, rounds_wanted=1)
    enter(phone, otter)
    tap_twice(phone, "Add a computer player")
    assert Seat.objects.count() == 2
    for number, name in enumerate(("Start round 1", "Play again"), start=1):
        tap_twice(phone, name)
        assert Round.objects.count() == number
        phone.page.goto("about:blank")
        rooms.pass_time(otter, 3)
        rooms.lead(moves.end_round, otter)
        enter(phone, otter)


def test_the_host_hands_over_after_a_question_and_a_double_tap_does_it_once(sit_down):
    ann, bo = sit_down(**PHONE), sit_down()
    otter, fox = rooms.open_room(ann.token, bo.token)
    enter(ann, otter, f"seats/{fox.pk}/"), enter(bo, otter)
    ann.press("Make host"), ann.tap(ann.page.get_by_role("button", name="Cancel"))
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    ann.press("Make host")
    assert rooms.room_of(otter).host == otter
    tap_twice(ann, "Yes, make host")
    expect(ann.status).to_have_text("Waiting for Fox to start.")
    expect(ann.page.get_by_role("alert")).to_have_count(0)
    expect(bo.button("Add a computer player")).to_be_visible()


def press_with_the_news_first(table, name, is_the_news, times=2):
    """The button's own answer is held back until the page has dealt with the news of it."""
    page, held = table.page, []

    def hold_a_form(route):
        if route.request.method == "POST":
            held.append((route, route.fetch(max_redirects=0)))
        else:
            route.continue_()

    page.route("**/rooms/**", hold_a_form)
    table.button(name).focus()
    table.keys("Enter")
    for _news in range(times):  # By the second, the page has dealt with the first.
        page.wait_for_event("response", is_the_news)
    route, response = held[0]
    route.fulfill(response=response)


def says_it_is_gone(response):
    return response.status == 404 and "/rooms/news/" in response.url


def test_leaving_leads_to_together_even_if_the_news_of_it_comes_first(desk):
    _otter, fox = rooms.open_room(None, desk.token)
    enter(desk, fox)
    desk.press("Leave the room")
    press_with_the_news_first(desk, "Yes, leave", lambda news: "mastermind-go" in news.headers)
    expect(desk.page.get_by_role("heading", name="Together")).to_be_visible()


def test_the_next_rival_is_raced_even_if_the_news_that_the_last_race_is_gone_comes_first(desk):
    (own,) = rooms.open_room(desk.token, rounds_wanted=1)
    Room.objects.update(is_solo=True)
    rooms.add_computer(own, "careful"), rooms.start(own), rooms.play(own, "1234")
    enter(desk, own)
    press_with_the_news_first(desk, "Next rival: Expert", says_it_is_gone, times=7)  # for 6 s
    desk.page.wait_for_url("**/board/**")
    assert Seat.objects.exclude(strength="").get().strength == "expert"


def test_those_in_a_room_that_is_deleted_are_told_so(sit_down):
    guest, screen = sit_down(), sit_down()
    host, own = rooms.open_room(None, guest.token)
    enter(guest, own), enter(screen, own, "screen/")
    moves.delete_room(seat=host)
    for table in (guest, screen):
        expect(table.page.get_by_role("alert")).to_have_text("The room is deleted.")


@pytest.mark.parametrize("in_a_round", [False, True])
def test_the_menu_leads_back_to_the_room_from_the_settings_and_signing_in(phone, in_a_round):
    host, own = rooms.open_room(None, phone.token)
    if in_a_round:
        rooms.start(host)
    enter(phone, own)
    page, address = phone.page, phone.page.url
    phone.tap(page.locator("#who summary")), phone.tap(page.locator("#who").get_by_text("Settings"))
    phone.press("Save and play")
    expect(page).to_have_url(address)
    phone.tap(page.locator("#who summary")), follow(phone, "Sign in"), follow(phone, "Sign up")
    page.wait_for_url("**/signup/*")
    fill_in(phone, "Zoë", "Sign up")
    expect(page).to_have_url(address)
