"""No move is lost, on a slow link, a broken one, or across tabs and reloads."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

from games import moves
from games.models import Game
from tests.support.server import Server


class Link:
    """Holds the page's moves until the test lets them through."""

    def __init__(self, table):
        self.page, self.held, self.sent, self.is_open = table.page, [], [], False
        table.intercept("**/games/*/*/", self._arrive)

    def _arrive(self, route):
        pegs = parse_qs(route.request.post_data or "").get("pegs", [""])[0]
        self.sent.append(f"{route.request.url.split('/')[-2]} {pegs}".strip())
        route.continue_() if self.is_open else self.held.append(route)

    def wait_for_a_move(self):
        for _ in range(500):
            if self.held:
                break
            self.page.wait_for_timeout(20)

    def next(self):
        self.wait_for_a_move()
        return self.held.pop(0)

    def next_confirm(self):
        """Lets pegs through. Whether any are sent first depends on when a frame was drawn."""
        while not (route := self.next()).request.url.endswith("/confirm/"):
            route.continue_()
        return route

    def open(self):
        waiting = self.next()
        self.is_open = True
        waiting.continue_()


def test_a_peg_shows_before_the_server_answers(desk):
    link = Link(desk.deal())
    desk.type("12")
    desk.expect_row(1, "red blue empty empty")
    assert desk.stored.draft_pegs == "...."
    link.open()
    desk.expect_saved("12..")


def test_rows_typed_ahead_of_the_server_all_arrive_in_order(desk):
    link = Link(desk.deal(secret="6666"))
    desk.type("1")
    link.wait_for_a_move()
    desk.type("122\n334\n4\n5511\n23")
    desk.expect_row(4, "blue green empty empty")
    link.open()
    desk.expect_saved("23..")
    desk.expect_guesses("1122", "3344", "5511")
    assert link.sent == [
        "place 1...",
        "confirm 1122",
        "place 334.",
        "confirm 334.",
        "confirm 3344",
        "confirm 5511",
        "place 23..",
    ]


def test_fast_typing_with_300_ms_of_latency_loses_nothing(desk):
    session = desk.deal().page.context.new_cdp_session(desk.page)
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", {**conditions, "latency": 300})
    desk.page.keyboard.type("1122\n3344\n5566\n1234\n", delay=40)
    expect(desk.status).to_contain_text("Solved in 4 rows")
    desk.expect_guesses("1122", "3344", "5566", "1234")


def test_a_slow_reply_does_not_paint_over_newer_input(desk):
    link = Link(desk.deal())
    desk.type("1122\n")
    confirm = link.next_confirm()
    desk.type("56")
    confirm.continue_()
    expect(desk.status).to_contain_text("Row 1: 1 black, 1 white")
    desk.expect_row(2, "purple orange empty empty")


def test_rows_typed_past_the_winning_one_are_dropped(desk):
    link = Link(desk.deal())
    desk.type("1234\n5555\n")
    link.open()
    expect(desk.status).to_contain_text("Solved in 1 row")
    assert "confirm 5555" not in link.sent


def test_keys_typed_while_the_next_game_is_on_its_way_are_kept(desk):
    link = Link(desk.deal(rows=["1234"]))
    desk.press("Next game")
    desk.type("56")
    link.open()
    desk.expect_saved("56..")


def test_a_failed_request_is_retried_with_a_note_until_it_is_answered(desk):
    link = Link(desk.deal())
    desk.type("1122\n")
    link.next().abort()
    expect(desk.page.get_by_text("Not saved yet")).to_be_visible()
    link.next().fulfill(status=503)
    link.next().fulfill(status=200, body="<h1>Sign in to this Wi-Fi</h1>")
    link.open()
    desk.expect_guesses("1122")
    expect(desk.page.get_by_text("Not saved yet")).to_be_hidden()


def test_a_confirm_whose_answer_was_lost_uses_one_row(desk):
    link = Link(desk.deal())
    desk.type("1122\n")
    lost = link.next_confirm()
    lost.fetch()
    lost.abort()
    link.open()
    expect(desk.status).to_have_text("Row 1: 1 black, 1 white", use_inner_text=True)
    desk.expect_guesses("1122")


def test_play_goes_on_across_a_restart_of_the_server(sit_down, settings):
    with Server(settings.DATA_DIR) as server:
        desk = sit_down(url=server.url).deal(rows=["1122"])
        server.kill()
        desk.type("3344\n5")
        expect(desk.page.get_by_text("Not saved yet")).to_be_visible()
        server.start()
        desk.expect_saved("5...")
        desk.expect_guesses("1122", "3344")


def test_moves_that_were_never_sent_survive_closing_the_tab(desk):
    Link(desk.deal())
    desk.type("1122\n34")
    desk.page.close()
    again = desk.second_tab()
    again.expect_row(2, "green yellow empty empty")
    again.expect_saved("34..")
    again.expect_guesses("1122")


def test_a_reload_and_a_second_tab_show_the_same_board(desk):
    desk.deal().type("1122\n3 4")
    desk.expect_saved("34..", pinned="3...")
    drawn = "[...document.querySelectorAll('[data-peg], [data-pin]')].map((e) => ({...e.dataset}))"
    before = desk.page.evaluate(drawn)
    desk.page.reload()
    assert desk.page.evaluate(drawn) == before == desk.second_tab().page.evaluate(drawn)


def test_a_tab_that_is_behind_changes_nothing_and_catches_up(desk):
    other = desk.deal().second_tab()
    other.type("1122\n3344\n")
    other.expect_guesses("1122", "3344")
    link = Link(desk)
    desk.type("5555\n5556\n5566\n")
    link.open()
    expect(desk.status).to_contain_text("Row 1 is already confirmed.")
    desk.expect_row(3, "empty empty empty empty")
    desk.expect_guesses("1122", "3344")
    desk.type("1")
    expect(desk.page.locator("#message")).to_be_empty()  # The line from before was about row 1.


def test_a_tab_catches_up_when_it_is_shown_again(desk):
    moves.give_up(game=desk.deal().stored)
    desk.wake()
    expect(desk.button("Next game")).to_be_visible()


def test_a_browser_that_lost_its_cookies_is_told_and_can_play_on(desk):
    desk.deal().page.context.clear_cookies()
    desk.type("1")
    expect(desk.status).to_contain_text("There is no such page or game")
    desk.type("1122\n")
    expect(desk.status).to_contain_text("Row 1:")


def test_back_after_several_swaps_gives_a_whole_and_current_page(desk):
    desk.page.goto("/help/")
    desk.deal().type("1122\n3344\n5")
    desk.expect_saved("5...")
    desk.tap(desk.page.get_by_role("link", name="Learn"))
    desk.page.wait_for_url("**/learn/")
    desk.page.evaluate("history.back()")
    desk.expect_row(3, "purple empty empty empty")
    expect(desk.page.get_by_role("link", name="Mastermind")).to_be_visible()


def test_a_lost_csrf_cookie_loses_no_move(desk):
    desk.deal().page.context.clear_cookies(name="csrftoken")
    desk.type("1122\n")
    desk.expect_guesses("1122")


def test_a_peg_that_is_tried_again_leaves_another_games_board_alone(desk):
    desk.deal().type("1122\n")
    desk.expect_guesses("1122")
    desk.wait_for_answers()
    first = Game.objects.current().get()
    Game.objects.update(is_current=False)
    moves.create_game(player=first.player, kind=first.kind, state=first.kind.start(first.rules))
    desk.page.context.clear_cookies(name="csrftoken")
    with desk.page.expect_response(lambda answer: answer.status == 204):
        desk.type("5")
    desk.wait_for_answers()
    assert Game.objects.get(pk=first.pk).draft_pegs == "5..."
    desk.type("3")
    desk.expect_row(1, "green empty empty empty")


def test_a_second_tab_leaves_the_unsent_moves_of_the_first_alone(desk):
    other = desk.deal().second_tab()
    Link(desk)
    desk.type("1122\n")
    with other.page.expect_response("**/"):
        other.wake()
    desk.page.close()
    other.page.reload()
    other.expect_guesses("1122")


def test_back_after_leaving_a_game_gives_a_page(desk):
    desk.deal(rows=["1122"]).page.goto("/new/")
    desk.press("Start game")
    desk.agree()
    desk.expect_row(1, "empty empty empty empty")
    desk.page.evaluate("history.back()")
    expect(desk.button("Start game")).to_be_visible()
    expect(desk.page.get_by_role("dialog")).to_have_count(0)


def test_a_move_that_is_cut_off_by_leaving_the_page_is_sent_by_the_next(desk):
    link = Link(desk.deal())
    desk.press("Give up")
    desk.agree()
    cut_off = link.next()
    desk.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    with desk.page.expect_event("requestfailed"):
        cut_off.abort()
    desk.catch_up()
    expect(desk.second_tab().status).to_contain_text("You gave up")


def test_the_servers_reason_for_not_saving_is_shown_until_it_saves(desk):
    outage = {"status": 503, "content_type": "text/plain", "body": "The disk is full."}
    desk.intercept("**/place/", lambda route: route.fulfill(**outage))
    desk.deal(rows=["5555"]).type("1")
    expect(desk.status).to_contain_text("The disk is full.")
    desk.page.unroute("**/place/")
    desk.expect_saved("1...")
    expect(desk.status).to_have_text("Row 1: 0 black, 0 white", use_inner_text=True)


def test_what_the_release_left_waiting_in_a_browser_is_sent(desk):
    game = desk.deal(rows=["5555"]).stored
    hand = {"game": str(game.pk), "phase": "guessing", "row": 2, "pins": "", "stamp": 5}
    hand |= {"pegs": "1122", "pinned": "...."}
    after = {**hand, "row": 3, "pegs": "....", "stamp": 0}
    move = {"game": hand["game"], "url": f"/games/{game.pk}/confirm/", "madeAt": 1700000000000}
    left = [
        {**move, "id": 0.1, "kind": "confirm", "hand": hand, "after": after},
        {**move, "id": 0.2, "kind": "suggest", "url": f"/games/{game.pk}/suggest/"},
    ]
    store = "moves => localStorage['mastermind-unsent:/:1700000000000-0.5'] = JSON.stringify(moves)"
    desk.page.evaluate(store, left)
    desk.page.reload()
    expect(desk.status).to_contain_text("The coach suggests")
    desk.expect_guesses("5555", "1122")
