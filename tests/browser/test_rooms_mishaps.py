"""Nothing strands a room, and its news disturbs nobody."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from games.modes.rooms import moves, seating
from games.modes.rooms.models import AWAY_AFTER, Round, Seat
from tests.browser.test_preferences import LISTEN
from tests.support import games, rooms
from tests.support.server import Server, shared_database, wait_until
from tests.support.table import PHONE, centre

NEWS = "**/rooms/news/**"


def enter(table, seat, page=""):
    table.page.goto(rooms.room_of(seat).get_absolute_url() + page)


def race(table, **choices):
    """Otter is at this table, in mid-round with Fox and Wren. The secret is 1234."""
    seats = rooms.open_room(table.token, None, None, **{"rounds_wanted": 1, **choices})
    rooms.start(seats[0])
    enter(table, seats[0])
    expect(table.group("Fox: no row yet")).to_be_visible()
    return seats


def expect_news(table, rival):
    expect(table.group(rival)).to_be_visible()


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


def test_news_leaves_a_drag_the_focus_and_the_row_in_hand_alone(table):
    otter, fox, wren = race(table)
    table.type("12")
    table.drag(table.colour("Green"), table.hole(3), release=False)
    rooms.play(fox, "1234")
    expect_news(table, "Fox: solved in 1 row")
    table.pointer.up()
    table.expect_row(1, "red blue green empty")
    table.expect_stored(lambda _game: rooms.game_of(otter).draft_pegs, "123.")
    table.hole(4).focus()
    expect(table.hole(4)).to_be_focused()
    seating.join(room=rooms.room_of(otter), player=games.player_for(None), name="Heron")
    rooms.play(wren, "1122")
    expect_news(table, "Wren: row 1, 1 black, 1 white")
    expect(table.hole(4)).to_be_focused()
    table.expect_row(1, "red blue green empty")


def test_in_the_lobby_the_focus_stays_when_someone_joins(desk):
    (otter,) = rooms.open_room(desk.token)
    enter(desk, otter)
    desk.button("Add a computer player").focus()
    seating.join(room=rooms.room_of(otter), player=games.player_for(None), name="Fox")
    expect(desk.page.get_by_role("heading", name="2 players")).to_be_visible()
    expect(desk.button("Add a computer player")).to_be_focused()


@pytest.mark.parametrize("sound", [True, False], ids=["with sound", "without"])
def test_a_rivals_finish_is_announced_and_a_row_is_not(desk, sound):
    games.moves.set_preferences(player=games.player_for(desk.token), preferences={"sound": sound})
    desk.page.add_init_script(LISTEN)
    _otter, fox, _wren = race(desk)
    desk.type("5566\n")
    expect(desk.status).to_contain_text("Row 1")

    def count_tones():
        desk.wait_for_a_frame()
        return desk.page.evaluate("tones.length")

    said, tones = desk.status.text_content(), count_tones()
    rooms.play(fox, "1122")
    expect_news(desk, "Fox: row 1, 1 black, 1 white")
    assert (desk.status.text_content(), count_tones()) == (said, tones)
    assert desk.group("Fox: row 1, 1 black, 1 white").evaluate(
        "rival => !rival.closest('[aria-live], [role=status], [role=alert]')"
    )
    rooms.play(fox, "1234")
    expect(desk.status).to_have_text("Fox solved it in 2 rows.", use_inner_text=True)
    assert (count_tones() > tones) == sound


def test_a_removed_player_is_told_and_can_be_let_back(sit_down):
    ann, bo = sit_down(), sit_down(**PHONE)
    otter, _fox = rooms.open_room(ann.token, bo.token)
    enter(ann, otter), enter(bo, otter)
    ann.tap(ann.page.get_by_role("link", name="Fox"))
    ann.press("Remove from the room")
    expect(bo.page.get_by_role("alert")).to_contain_text("The host has removed you")
    expect(bo.button("Join")).to_have_count(0)
    ann.press("Let back in")
    expect(ann.button("Let back in")).to_have_count(0)
    expect(bo.status).to_have_text("Waiting for Otter to start.")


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


def test_leaving_leads_to_together_even_if_the_news_of_it_comes_first(desk):
    _otter, fox = rooms.open_room(None, desk.token)
    enter(desk, fox)
    held = []
    desk.page.route("**/leave/", lambda route: held.append((route, route.fetch(max_redirects=0))))
    desk.press("Leave the room")
    desk.button("Yes, leave").focus()
    desk.keys("Enter")
    for _news in range(2):  # By the second, the page has dealt with the first.
        desk.page.wait_for_event("response", lambda response: "mastermind-go" in response.headers)
    route, response = held[0]
    route.fulfill(response=response)
    expect(desk.page.get_by_role("heading", name="Together")).to_be_visible()


def test_names_stay_text_on_the_big_screen(desk):
    name = '"><img src=x>&lt;'
    (otter,) = rooms.open_room(None, rounds_wanted=1)
    enter(desk, otter, "screen/")
    seat = seating.join(room=rooms.room_of(otter), player=games.player_for(None), name=name)
    expect(desk.page.get_by_role("listitem").last).to_contain_text(name)
    rooms.start(otter)
    expect_news(desk, f"{name}: no row yet")
    rooms.play(seat, "1234")
    expect(desk.status).to_contain_text(f"{name} solved it")
    expect(desk.page.locator("main img")).to_have_count(0)
    rooms.lead(moves.end_round, otter)
    expect(desk.page.get_by_role("heading", name=f"{name} wins!")).to_be_visible()
    expect(desk.page.locator("main img")).to_have_count(0)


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
