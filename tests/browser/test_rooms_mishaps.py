"""Nothing strands a room: no lost connection, wrong clock, killed server or absent host."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from games.modes.rooms import moves
from games.modes.rooms.models import AWAY_AFTER, Round
from tests.browser.in_rooms import NEWS, enter, expect_news, race
from tests.support import rooms
from tests.support.server import Server, shared_database


def cut_off_the_news(table):
    """The event drops the request that is waiting already. Waking would also fetch the board."""
    table.intercept(NEWS, lambda route: route.abort())
    with table.page.expect_event(
        "requestfailed", lambda sent: "mastermind-wait" not in sent.headers
    ):
        table.page.evaluate("dispatchEvent(new Event('offline'))")


def test_a_reload_and_a_lost_connection_change_nothing(phone):
    otter, fox, _wren = race(phone)
    phone.type("1122\n34")
    rooms.play(fox, "5566")
    phone.expect_stored(lambda _game: rooms.game_of(otter).draft_pegs, "34..")
    phone.page.reload()
    phone.expect_row(2, "green yellow empty empty")
    expect(phone.group("Fox: row 1, 0 black, 0 white")).to_be_visible()

    phone.page.context.set_offline(True)
    expect(phone.page.get_by_role("alert").filter(has_text="No connection")).to_be_visible()
    phone.type("56\n")
    rooms.play(fox, "1234")
    expect(phone.status).to_contain_text("Not saved yet.")
    phone.page.context.set_offline(False)
    expect(phone.group("Fox: solved in 2 rows")).to_be_visible()
    expect(phone.page.get_by_role("group", name="Row 2: green, yellow, purple")).to_be_visible()
    expect(phone.page.locator("#lost")).to_have_count(0)


def test_a_phone_that_wakes_shows_the_present_at_once(phone):
    phone.page.clock.install()
    _otter, fox, _wren = race(phone)
    phone.page.clock.pause_at(timezone.now() + timedelta(minutes=1))
    cut_off_the_news(phone)
    phone.page.unroute(NEWS)
    rooms.play(fox, "1122", "1234")
    phone.wake()
    expect_news(phone, "Fox: solved in 2 rows")


@pytest.mark.parametrize("hours", [-5, 5])
def test_a_wrong_clock_changes_neither_countdown_nor_timer(phone, hours):
    phone.page.clock.set_system_time(timezone.now() + timedelta(hours=hours))
    otter, _fox = rooms.open_room(phone.token, None, clock="2")
    enter(phone, otter)
    phone.press("Start round 1")
    expect(phone.page.locator("[data-countdown]")).to_have_text(re.compile("^[123]$"))
    rooms.pass_time(otter, 33)
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"^1:(30|[12]\d)$"))


@pytest.mark.calm
def test_every_device_carries_on_when_a_killed_server_is_back(sit_down):
    with Server(settings.DATA_DIR, "--workers", "1", **shared_database()) as site:
        ann, bo, screen = (sit_down(url=site.url) for _ in range(3))
        otter, _fox = rooms.open_room(ann.token, bo.token, rounds_wanted=1)
        rooms.start(otter)
        enter(ann, otter), enter(bo, otter), enter(screen, otter, "screen/")
        bo.type("1122\n")
        expect(ann.group("Fox: row 1, 1 black, 1 white")).to_be_visible()
        site.kill(workers_too=True)
        ann.type("1234\n")
        expect(screen.page.get_by_role("alert")).to_be_visible()
        site.start()
        for table in (bo, screen):
            expect(table.group("Otter: solved in 1 row")).to_be_visible(timeout=30_000)
        expect(screen.page.get_by_role("alert")).to_have_count(0)
        bo.type("1234\n")
        for table in (ann, bo, screen):
            expect(table.page.get_by_role("heading", name="Otter wins!")).to_be_visible()


def test_a_late_row_does_not_count_and_the_board_says_why(phone):
    otter, *_others = race(phone, clock="2")
    phone.type("1234")
    phone.expect_stored(lambda _game: rooms.game_of(otter).draft_pegs, "1234")
    cut_off_the_news(phone)
    rooms.pass_time(otter, 121)
    phone.press("Confirm row")
    expect(phone.status).to_contain_text("The time was up, so that row does not count.")
    phone.page.unroute(NEWS)
    expect(phone.page.get_by_role("row", name="Otter")).to_contain_text("0 points")
    expect(phone.page.get_by_text("The time is up. This was the code.")).to_be_visible()


@pytest.mark.parametrize("then", ["stays", "reloads", "opens the room"])
def test_a_row_confirmed_offline_is_said_to_have_come_too_late(phone, then):
    otter, fox = rooms.open_room(None, phone.token)
    rooms.start(otter), enter(phone, fox)
    expect_news(phone, "Otter: no row yet")
    phone.page.context.set_offline(True)
    phone.type("12")
    expect(phone.status).to_contain_text("Not saved yet.")
    phone.type("34\n56")
    rooms.lead(moves.end_round, otter)
    board = phone.page.url
    if then != "stays":
        phone.page.goto("about:blank")
    phone.page.context.set_offline(False)
    if then != "stays":
        phone.page.goto(board) if then == "reloads" else enter(phone, fox)
    expect(phone.status).to_contain_text("Your last row came too late")
    assert (phone.page.url == board) == (then != "opens the room")
    if then == "stays":
        expect(phone.page.get_by_role("table", name="Standings")).to_be_visible()
        expect(phone.status).to_contain_text("Your last row came too late")


def test_a_board_waits_unseen_through_the_countdown_and_opens_with_no_request(phone):
    otter, fox = rooms.open_room(None, phone.token, clock="2")
    rooms.lead(moves.start_round, otter)
    Round.objects.update(starts_at=timezone.now() + timedelta(minutes=1))
    phone.page.clock.install()
    enter(phone, fox)
    expect(phone.status).to_have_text("Get ready!")
    expect(phone.page.locator("#room-boards li")).to_have_count(2)
    expect(phone.button("Confirm row")).to_be_hidden()
    phone.type("1234\n")
    phone.page.context.set_offline(True)
    phone.page.clock.fast_forward(61_000)
    expect(phone.button("Confirm row")).to_be_visible()
    expect(phone.status).to_have_text("Fill row 1 with colours, then confirm it.")
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"^[01]:\d\d$"))
    phone.expect_row(1, "empty empty empty empty")
    phone.type("12")
    phone.expect_row(1, "red blue empty empty")


def test_while_the_host_is_away_anyone_starts_and_ends_a_round(phone):
    otter, _fox = rooms.open_room(None, phone.token)
    enter(phone, otter)
    expect(phone.status).to_have_text("Waiting for Otter to start.")
    expect(phone.button("Start round 1")).to_have_count(0)
    rooms.pass_time(otter, AWAY_AFTER + timedelta(seconds=1))
    expect(phone.status).to_have_text("Otter is away, so anyone can start.")
    phone.press("Start round 1")
    expect(phone.status).to_have_text("Get ready!")
    rooms.pass_time(otter, 3)
    expect(phone.button("Confirm row")).to_be_visible()
    phone.press("End round")
    phone.agree()
    expect(phone.button("Start round 2")).to_be_visible()


def test_without_javascript_a_room_says_that_it_needs_it(sit_down):
    table = sit_down(java_script_enabled=False)
    (otter,) = rooms.open_room(None)
    notice = table.page.locator("noscript .notice")

    def expect_notice():
        expect(notice).to_be_in_viewport()
        assert "A room needs JavaScript" in notice.inner_text()

    enter(table, otter)
    expect_notice()
    table.press("Join")
    expect_notice()
    rooms.start(otter)
    for page in ("", "screen/"):
        enter(table, otter, page)
        expect_notice()
