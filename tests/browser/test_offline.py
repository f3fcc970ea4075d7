"""Every button, pressed with no connection or behind a proxy that is in the way."""

from itertools import count

import pytest
from playwright.sync_api import expect

from games import moves
from games.board.script_words import words_for_scripts
from games.rules import Rules
from games.rules.codemaker import Answer
from tests.support import games, pages
from tests.support.games import COMPUTER, confirm_code, confirm_hints
from tests.support.routes import ROUTES
from tests.support.server import wait_until

pytestmark = pytest.mark.calm


def solo(table, **rules):
    table.deal(rules=Rules(4, 6, **rules), rows=["5555"]).type("1234")
    table.expect_saved("1234")


def with_a_record(table):
    games.win(table.token, 2)
    table.deal()


def computer(table):
    game = moves.start_game(player=games.player_for(table.token), rules=games.MINI, kind=COMPUTER)
    confirm_hints(game=game, answer=Answer(1, ()))
    table.page.goto("/")


def handing_over(table):
    confirm_code(game=games.start_match(table.token), pegs=(1, 2, 3, 4))
    table.page.goto("/")


def puzzle(table):
    table.page.goto(pages.TALLEST_PUZZLE)
    table.type("81175")


# The board, the buttons, what it says while it waits, and what it says once it is back.
BUTTONS = [
    (solo, ["Give up", "Yes, give up"], "Waiting to give up", "You gave up"),
    (solo, ["Open shield", "Yes, open it"], "Waiting to open the shield", "The shield is open"),
    (solo, ["Coach", "Suggest a guess", "Yes, ask"], "Waiting for the coach", "coach suggests"),
    (solo, ["Coach", "Check my row", "Yes, ask"], "Waiting for the coach", "fits every hint"),
    (lambda table: solo(table, strict=True), ["Confirm row"], "Waiting to confirm", "Solved"),
    (lambda table: table.deal(rows=["1234"]), ["Next game"], "Waiting for the board", "Fill row 1"),
    (
        with_a_record,
        ["Record: row 2", "Delete record", "Yes, delete it"],
        "Waiting to delete",
        "is deleted",
    ),
    (computer, ["Confirm hints"], "Waiting to confirm the hint", "No code fits"),
    (computer, ["Take back"], "Waiting for the board", "Think of a code"),
    (handing_over, ["Ready"], "Waiting for the board", "Bob, find the code"),
    (puzzle, ["Explain a step"], "Waiting for the coach", "Step 1."),
    (puzzle, ["Check code"], "Waiting to check", "Solved clean!"),
]


@pytest.mark.parametrize(
    ("board", "buttons", "waits", "then"), BUTTONS, ids=[b[1][-1] for b in BUTTONS]
)
@pytest.mark.forward_only
def test_the_board_says_what_it_waits_for_and_then_goes_on(desk, board, buttons, waits, then):
    board(desk)
    desk.page.context.set_offline(True)
    for button in buttons:
        desk.press(button)
    expect(desk.status).to_contain_text(waits)
    desk.page.context.set_offline(False)
    expect(desk.status).to_contain_text(then)
    expect(desk.status).not_to_contain_text("Not saved")


def test_no_move_lacks_words_to_wait_with():
    names = {route.split("/")[3] for route in ROUTES if route.startswith("/games/")}
    painted_at_once = {"place", "place-pins", "note", "tip", "propose"}
    leaves_the_page = {"send", "send-back", "review", "start-over"}
    by_phase = {"confirm", "confirm-code", "confirm-hints"}
    worded = words_for_scripts()["waitingFor"].keys()
    assert names - worded == painted_at_once | leaves_the_page | by_phase


def test_the_shield_shuts_at_once(desk):
    moves.open_shield(game=games.deal(desk.token))
    desk.page.goto("/")
    desk.page.context.set_offline(True)
    desk.press("Close shield")
    expect(desk.group("Secret code: hidden")).to_be_visible()
    expect(desk.page.locator(".board-shield")).to_be_visible()
    assert "red, blue, green" not in desk.page.content()


def test_giving_up_while_a_row_is_on_its_way_does_not_promise_a_loss(desk):
    desk.deal().page.context.set_offline(True)
    desk.type("1234\n")
    desk.press("Give up")
    expect(desk.page.get_by_role("dialog")).to_contain_text("Unless it wins")


SUBMIT_IF_THERE = """(number) => {
    const form = document.querySelectorAll("form[method=post]:not(#draft, dialog *)")[number];
    if (!form) return false;
    form.noValidate = true;
    form.requestSubmit();
    return true;
}"""


@pytest.mark.forward_only
def test_every_form_of_every_page_stays_and_says_that_there_is_no_connection(sit_down):
    table, pressed = sit_down(), 0
    for address in [*pages.fill(table.token), *pages.FOR_EVERYONE, *pages.FOR_GUESTS]:
        table.page.goto(address)
        table.page.context.set_offline(True)
        for number in count():  # An answer that was on its way may still change the forms.
            if not table.page.evaluate(SUBMIT_IF_THERE, number):
                break
            expect(table.page.get_by_text("There is no connection")).to_be_visible()
            table.keys("Shift")
            expect(table.page.get_by_text("There is no connection")).to_be_hidden()
            pressed += 1
        table.page.goto("about:blank")  # A page that hears of the connection may load itself again.
        table.page.context.set_offline(False)
        wait_until(lambda: table.page.evaluate("navigator.onLine"))
    assert pressed >= 12


def win_that_is_not_sent(table):
    table.deal(rows=["5555"]).intercept("**/games/*/*/", lambda route: route.abort())
    table.type("1234\n")
    expect(table.status).to_contain_text("Not saved yet")
    return table.stored


def test_a_win_played_offline_is_sent_from_any_page(desk):
    game = win_that_is_not_sent(desk)
    desk.page.goto("/help/")
    desk.page.unroute("**/games/*/*/")
    desk.page.goto("/records/")
    expect(desk.page.get_by_role("link", name="2 rows")).to_be_visible()
    assert games.fresh(game).outcome == "won"


def test_a_new_game_waits_for_it(desk):
    game = win_that_is_not_sent(desk)
    desk.page.goto("/new/")
    desk.press("Start game")
    expect(desk.page.get_by_role("alert")).to_contain_text("not saved yet")
    desk.page.unroute("**/games/*/*/")
    desk.press("Start game")
    desk.expect_row(1, "empty empty empty empty")
    assert (games.fresh(game).outcome, desk.stored == game) == ("won", False)


def test_a_move_that_the_server_always_fails_on_is_dropped_with_a_word(desk):
    desk.deal().intercept("**/confirm/", lambda route: route.fulfill(status=500))
    desk.type("1122")
    desk.expect_saved("1122")
    desk.type("\n3")
    expect(desk.status).to_contain_text("Your last move could not be saved")
    desk.expect_row(1, "red red blue blue")
    desk.keys("Backspace")
    desk.expect_saved("112.")


@pytest.mark.parametrize("content_type", ["text/html", "text/plain"])
def test_a_proxys_own_404_is_not_shown_and_the_move_is_kept(desk, content_type):
    page = {"status": 404, "content_type": content_type, "body": "<h1>nginx</h1>"}
    desk.deal().intercept("**/games/*/*/", lambda route: route.fulfill(**page))
    desk.type("1122\n")
    expect(desk.status).to_contain_text("Your move is kept")
    expect(desk.status).not_to_contain_text("nginx")
    desk.page.unroute("**/games/*/*/")
    expect(desk.status).to_have_text("Row 1: 1 black, 1 white", use_inner_text=True)


def test_a_move_that_another_tab_failed_to_send_does_not_come_back(desk):
    computer(desk)
    desk.page.context.route("**/games/*/*/", lambda route: route.abort())
    desk.press("Take back")
    expect(desk.status).to_contain_text("Waiting")
    other = desk.page.context.new_page()
    with other.expect_request("**/take-back/"):
        other.goto("/help/")
    other.close()
    desk.page.context.unroute("**/games/*/*/")
    expect(desk.status).to_contain_text("Think of a code")
    assert desk.page.evaluate("Object.keys(localStorage)") == []
