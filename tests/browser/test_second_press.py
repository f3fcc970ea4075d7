"""A double press does one thing, and a press that is meant is never lost."""

import time

import pytest
from playwright.sync_api import expect

from games import moves
from tests.support import games
from tests.support.games import COMPUTER, Lineup
from tests.support.table import PHONE, SECOND_PRESS_MS, centre

# Wherever the layout has a button, this puts it under the finger.
PUT_AT = """(button, {x, y}) => Object.assign(button.style, {
    position: "fixed", zIndex: 9, left: `${x - 20}px`, top: `${y - 20}px`,
})"""


@pytest.fixture
def phone(sit_down):
    """Its clock stands still, so that the second press is in time however slow the machine is."""
    table = sit_down(**PHONE)
    table.page.clock.set_fixed_time("2030-01-01T12:00:00")
    return table


def half_a_second_later(table):
    table.page.clock.set_fixed_time("2030-01-01T12:00:00.600")


def tap_twice(table, control, *, until):
    point = centre(control)
    table.page.touchscreen.tap(**point)
    expect(until).to_be_visible()
    table.page.touchscreen.tap(**point)
    table.catch_up()


def computer_guesses(table):
    moves.start_game(player=games.player_for(table.token), rules=games.MINI, kind=COMPUTER)
    table.page.goto("/")


def test_the_coachs_question_waits(phone):
    phone.deal().press("Coach")
    suggest, agree = phone.button("Suggest a guess"), phone.button("Yes, ask")
    phone.page.locator("#ask-suggest .main").evaluate(PUT_AT, centre(suggest))
    tap_twice(phone, suggest, until=agree)
    expect(agree).to_be_visible()
    assert not phone.stored.helped
    half_a_second_later(phone)
    phone.tap(agree)
    expect(phone.status).to_contain_text("The coach suggests")


def test_a_row_that_is_confirmed_twice_gets_its_hint_and_no_warning(phone):
    sent = []
    phone.deal().page.on("request", lambda request: sent.append(request.url.split("/")[-2]))
    phone.type("1122")
    tap_twice(phone, phone.button("Confirm row"), until=phone.status.get_by_text("Row 1:"))
    phone.type("3")
    phone.expect_saved("3...")
    assert sent.count("confirm") == 1
    half_a_second_later(phone)
    phone.press("Confirm row")
    expect(phone.status).to_have_text("Hole 2 still needs a peg.", use_inner_text=True)


@pytest.mark.parametrize("by", ["tap", "key"])
def test_the_computer_gets_one_answer(phone, by):
    computer_guesses(phone)
    second_row = phone.page.get_by_role("heading", name="row 2")
    if by == "tap":
        tap_twice(phone, phone.button("Confirm hints"), until=second_row)
    else:
        phone.keys("Enter")
        expect(second_row).to_be_visible()
        phone.keys("Enter")
    phone.press("Add white pin"), phone.press("Add white pin")
    phone.expect_stored(lambda game: (game.rows_used, game.draft_pins), (1, "ww"))


def test_with_two_players_enter_twice_is_one_step(phone):
    phone.start_match().type("1234\n")
    expect(phone.button("Ready")).to_be_focused()
    phone.keys("Enter")
    phone.catch_up()
    assert phone.stored.phase == "handover"
    half_a_second_later(phone)
    phone.type("\n1356\n")
    expect(phone.button("Confirm hints")).to_be_visible()
    phone.type("\nb")
    phone.expect_stored(lambda game: (game.phase, game.draft_pins), ("scoring", "b"))


def test_the_winning_confirm_leaves_the_ending_in_view(phone):
    phone.deal().type("1234")
    tap_twice(phone, phone.button("Confirm row"), until=phone.button("Play again"))
    assert phone.stored.outcome == "won"
    phone.press("Next game")  # at once, but elsewhere
    expect(phone.group("Secret code: hidden")).to_be_visible()


def test_a_double_tap_is_timed_by_the_finger_however_late_the_page_hears_of_it(sit_down):
    phone = sit_down(**PHONE).deal()
    phone.type("1234")
    point, began = centre(phone.button("Confirm row")), time.time()

    def tap(at):
        phone.pointer.send("touchStart", [point], timestamp=at)
        phone.pointer.send("touchEnd", [], timestamp=at + 0.03)

    tap(began)
    expect(phone.button("Play again")).to_be_visible()
    phone.button("Play again").evaluate(PUT_AT, point)
    phone.page.wait_for_timeout(SECOND_PRESS_MS)
    tap(began + 0.2)
    phone.catch_up()
    assert phone.stored.outcome == "won"
    tap(time.time())
    expect(phone.group("Secret code: hidden")).to_be_visible()


def test_the_guard_reaches_the_next_page(phone):
    phone.page.goto("/help/")
    link = phone.page.get_by_role("link", name="Back to my board")
    link.scroll_into_view_if_needed()
    point = centre(link)
    phone.page.touchscreen.tap(**point)
    phone.page.wait_for_url("/")
    phone.page.locator("#give-up").evaluate(PUT_AT, point)
    phone.page.touchscreen.tap(**point)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    half_a_second_later(phone)
    phone.page.touchscreen.tap(**point)
    expect(phone.page.get_by_role("dialog")).to_have_count(1)


def test_a_hole_that_has_just_appeared_counts_every_tap(phone):
    phone.deal().tap(phone.colour("Red"), phone.hole(1), phone.hole(1), phone.hole(1))
    phone.expect_saved("1...")


def test_a_press_sent_twice_on_a_slow_link_concedes_one_game(desk):
    game = games.hide(games.start_match(desk.token, lineup=Lineup("Ann", "Bob", 4)))
    games.play_rows(game, "5555")
    desk.page.goto("/new/")
    desk.press("Start game")
    agree = desk.button("Concede this game")
    expect(agree).to_be_visible()
    # The first answer never reaches the browser.
    desk.intercept(
        "**/start-over/", lambda route: (route.fetch(max_redirects=0), route.continue_()), times=1
    )
    agree.press("Enter")
    expect(desk.group("Match score")).to_contain_text("Game 2/4")
    assert desk.player.games.filter(kind_name="match").count() == 2


def test_a_tap_elsewhere_makes_the_next_press_a_new_one_however_soon(phone):
    computer_guesses(phone)
    for row in (1, 2, 3):
        expect(phone.page.get_by_role("heading", name=f"row {row}")).to_be_visible()
        phone.press("Add white pin")  # The board takes this tap, so no click follows it.
        phone.press("Confirm hints")
        phone.expect_stored(lambda game: game.rows_used, row)
