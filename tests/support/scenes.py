"""The board in each of its phases, with each of its dialogs and its longest messages.

It finds controls by id, so that it can be played in any language.
"""

from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games import moves
from games.modes.lessons import moves as lessons
from games.modes.rooms import claims, seating
from games.modes.rooms import moves as room_moves
from games.modes.rooms.models import AWAY_AFTER, Round, Seat
from games.rules import Rules
from tests.support import games, pages, rooms
from tests.support.games import COMPUTER, Lineup, confirm_code

NARROWEST = Rules(3, 5, 12, repeats=False, strict=True)
LONG_NAME = "Maximiliane Wolfgang"
LONG_NAMES = Lineup(LONG_NAME, "Bartholomew Mortimer", length=2)
LENGTHENS_THE_PAGE = "a band that is open"
OPEN_THE_FOLDS = "document.querySelectorAll('main details').forEach((fold) => fold.open = true)"


def scenes(table):
    """Yields the name of each scene once it is on the screen."""
    yield from _first_game(table)
    yield from _solo(table)
    yield from _endings(table)
    yield from _match(table)
    yield from _computer(table)
    yield from _learning(table)


def _answered(table, act, *arguments):
    table.page.evaluate("() => document.getElementById('message').replaceChildren()")
    act(*arguments)
    table.wait_for_answers()
    expect(table.page.locator("#message")).not_to_be_empty()


def _ask(table, *selectors):
    for selector in selectors:
        table.page.locator(selector).click()
    yield f"the dialog behind {selectors[-1]}"
    table.keys("Escape")


def _first_game(table):
    table.deal()
    yield "the first tip"
    _answered(table, table.type, "1325\n")
    yield "a hint in words"
    table.type("13")
    table.expect_saved("13..")
    yield "a tip about a gesture"
    table.type("n122")
    for hole in (1, 2, 2):
        table.peg(1, hole).click()
    yield "notes"
    table.expect_stored(lambda game: game.notes.get("1:2", [""])[0], "wrong")
    moves.give_up(game=table.stored)


def _endings(table):
    page = table.page

    def finish(rows, last):
        table.deal(rows=[f"{1 + row % 6}{1 + row // 6}55" for row in range(rows - 1)])
        _answered(table, table.type, f"{last}\n")
        expect(page.locator(".board-ending")).to_be_visible()
        expect(page.locator(".board-ending [hx-get]")).to_have_count(0)

    games.win(table.token, 3)
    finish(6, "1234")
    yield "a card with a chart"
    finish(10, "1234")
    yield "a band"
    page.click(".board-ending summary")
    yield LENGTHENS_THE_PAGE
    finish(10, "6666")
    yield "a loss"


def _solo(table):
    page = table.page
    table.add_player("Bartholomew Mortimer")
    games.win(table.token, 2, games.MEGA)
    table.deal("123456", games.MEGA)
    yield "a new game"
    for selectors in (["#give-up"], ["#open-shield"], ["#marker"], ["#coach"], ["#who summary"]):
        yield from _ask(table, *selectors)
    yield from _ask(table, "#marker", "#ask-record [value=delete-record]")
    yield from _ask(table, "#coach", "#ask-coach [value=suggest]")
    table.keys("?")
    yield "the keys"
    table.keys("Escape")
    page.click("#coach"), page.click("#ask-coach [value=suggest]")
    _answered(table, page.click, "#ask-suggest .main")
    yield "a suggestion"
    _answered(table, table.type, "\n")
    yield "a hint"
    _answered(table, table.type, "123456\n")
    yield "a win with help"
    yield from _ask(table, "#share")

    table.deal("123", NARROWEST, rows=["145"])
    _answered(table, table.type, "222\n")
    yield "a strict refusal"
    table.keys("Backspace", "Backspace", "Backspace")
    _answered(table, table.type, "123\n")
    yield "a new record"


def _match(table):
    table.start_match(rules=Rules(6, 10, 12, repeats=False, empty=True), lineup=LONG_NAMES)
    yield "placing the secret"
    _answered(table, table.type, "123455\n")
    yield "a secret that is refused"
    table.keys("Backspace")
    table.type("6\n")
    expect(table.page.locator(".board-handover")).to_be_visible()
    yield "the hand-over"
    _answered(table, table.keys, "Enter")
    _answered(table, table.type, "123465\n")
    yield "the hint panel"
    table.type("bw\n")
    expect(table.page.locator("#message .is-refusal")).to_be_visible()
    yield "wrong pins"
    table.page.click("#give-up")
    _answered(table, table.page.click, "#ask-give-up .main")
    yield "the end of a game for two"


def _computer(table):
    rules = Rules(6, 9, aligned=True)
    moves.start_game(player=table.player, rules=rules, kind=COMPUTER, abandon=table.stored.pk)
    table.page.goto("/")
    _answered(table, table.type, "bbbbbw")
    yield "aligned pins for the computer"
    table.keys("Enter")
    expect(table.page.locator(".board-secret.is-current")).to_be_visible()
    yield "answers that fit no code"
    _answered(table, table.type, "123456\n")
    yield "a correction"


def _learning(table):
    page = table.page

    def answered_and_read(*action):
        """On a low screen, the page scrolls down to what a puzzle says."""
        _answered(table, *action)
        expect(page.locator("#message")).to_be_in_viewport()
        page.evaluate("scrollTo(0, 0)")

    page.goto(lessons.start(player=table.player, number=3).get_absolute_url())
    yield "a lesson"
    _answered(table, table.type, "543\n")
    yield "the end of a lesson"
    page.goto(pages.TALLEST_PUZZLE)
    answered_and_read(table.type, "81174\n")
    yield "a wrong code in a puzzle"
    answered_and_read(page.click, "#explain")
    yield "a step in a puzzle"
    yield from _ask(table, "#send")
    table.keys("Backspace")
    table.type("5\n")
    expect(page.locator(".board-ending")).to_be_in_viewport()
    yield "a solved puzzle"


def page_scenes(table):
    """Yields the address or the name of each kind of page, as a guest and then as a user."""
    page = table.page

    def visit(*addresses):
        for address in addresses:
            page.goto(address)
            page.evaluate(OPEN_THE_FOLDS)
            yield address

    yield from visit("/records/", *pages.FOR_GUESTS, *pages.fill(table.token), *pages.FOR_EVERYONE)
    yield from visit("/puzzles/1/122.00-133.20-445.10/", "/privacy/")
    game = games.play_rows(games.deal(table.token), "5555")
    yield from visit(f"/new/?type=custom&pegs=3&colours=3&rows=4&players=2&abandon={game.pk}")
    page.goto("/accounts/signup/")
    for field, text in (("username", "ann"), ("password1", "short"), ("password2", "short")):
        page.fill(f"[name={field}]", text)
    with page.expect_navigation():
        page.click("main .main")
    yield "a form with errors"
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", games.PASSWORD)
    table.keys("Enter")  # A second click so soon could be taken for a double one.
    page.wait_for_url("/")
    yield from visit(*pages.FOR_USERS, "/")
    for menu in page.locator(".menu summary").all():
        menu.click()
        yield f"the menu behind {menu.text_content().strip()}"


def stay_present(seats):
    """Else they would be away after a minute, which a walk on a slow machine may outlast."""
    later = timezone.now() + timedelta(hours=1)
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(seen_at=later)


def room_scenes(table):
    """Yields the name of each page and stage of a room, on the largest board."""
    page = table.page
    stranger, *_others = rooms.open_room(None, None)
    seats = rooms.open_room(table.token, *[None] * 5, rules=games.MEGA, way="turns", clock="5")
    host, fox, wren = seats[:3]
    Seat.objects.filter(pk=fox.pk).update(name=LONG_NAME, has_aligned_hints=True)
    computer = rooms.add_computer(host)
    seating.remove(seat=host, other=seats.pop().pk)
    stay_present(seats[1:])
    address = rooms.room_of(host).get_absolute_url()
    for name, path in {
        "the list of rooms": "/together/",
        "a wrong key": "/rooms/?key=a",
        "joining": rooms.room_of(stranger).get_absolute_url(),
        "the settings": f"{address}settings/",
        "a person's seat": f"{address}seats/{fox.pk}/",
        "a computer player's seat": f"{address}seats/{computer.pk}/",
        "the players": f"{address}players/",
        "the lobby": address,
    }.items():
        page.goto(path)
        yield name
    yield from _ask(table, "#leave")

    @contextmanager
    def moving_on_to(ready):
        page.goto("about:blank")  # or the page would set off by itself, and cut the next one short
        yield
        page.goto(address)
        expect(page.locator(ready).first).to_be_attached()

    with moving_on_to("#room-controls button"):
        rooms.lead(room_moves.start_round, host)
    yield "a board for placing the code"
    with moving_on_to("#pass"):
        Seat.objects.filter(pk=host.pk).update(seen_at=timezone.now() - AWAY_AFTER)
        rooms.lead(room_moves.pass_the_turn, fox)
        Seat.objects.filter(pk=fox.pk).update(seen_at=timezone.now() - AWAY_AFTER)
    yield "waiting for the code"
    with moving_on_to("[data-countdown] span"):
        confirm_code(game=rooms.room_of(host).round.codemakers_game, pegs=(1, 2, 3, 4, 5, 6))
        Round.objects.update(starts_at=timezone.now() + timedelta(minutes=1))
    yield "the countdown"
    with moving_on_to(".strip .rival"):
        Round.objects.update(starts_at=timezone.now())
        rooms.play(host, "112233"), rooms.play(wren, "445566", "123456")
    yield "a board under its strip"
    yield from _ask(table, "#end-round")
    page.click("#all-rivals")
    yield "the strip opened"
    with moving_on_to(".room-boards .rival"):
        rooms.play(host, "123456")
    yield "watching"
    with moving_on_to("table"):
        Seat.objects.update(seen_at=timezone.now() - AWAY_AFTER)
        rooms.lead(room_moves.end_round, host)
    page.click("#about-room-summary")
    yield "the reveal"
    with moving_on_to(".room-podium"):
        Seat.objects.update(turns_left=0)
        seating.leave(seat=seats[-1])
    yield "the podium"
    page.goto(f"{address}seats/{fox.pk}/")
    yield from _ask(table, "[data-opens=ask-make-host]")
    page.goto(f"{address}settings/")
    yield from _ask(table, "#delete")
    page.goto(f"{address}results/")
    yield "the results"
    with moving_on_to(".room-claims"):
        for seat in (fox, fox, wren, seats[3]):
            claims.ask(room=host.room, player=games.player_for(None), seat_id=seat.pk)
    yield "people who ask for their seats"
    with moving_on_to("#open-again"):
        room_moves.close_room(host.room_id)
    yield "a room that is closed to newcomers"

    rooms.pass_time(stranger, AWAY_AFTER)
    page.goto(rooms.room_of(stranger).get_absolute_url())
    yield "a door with absent seats"
    table.tap(page.locator(".room-free button"))
    expect(page.locator(".room-waiting")).to_be_visible()
    yield "waiting for a seat"
    page.goto("about:blank")
    room_moves.close_room(stranger.room_id)
    page.goto(rooms.room_of(stranger).get_absolute_url())
    yield "a closed door"


def screen_scenes(table, count):
    """Yields the name of each stage of the big screen, with so many seats."""
    seats = rooms.open_room(*[None] * count, rules=games.MEGA, clock="5")
    host = seats[0]
    Seat.objects.filter(pk=seats[-1].pk).update(name=LONG_NAME)

    def show(stage):
        table.page.goto(f"{rooms.room_of(host).get_absolute_url()}screen/")
        expect(table.page.locator("#room-top")).to_have_attribute("data-stage", stage)
        return f"the big screen: {stage}"

    yield show("lobby")
    rooms.start(host, "123456")
    rooms.play(seats[-1], *["112233"] * (games.MEGA.rows - 1), "123456")
    rooms.play(host, "445566")
    yield show("open")
    rooms.lead(room_moves.end_round, host)
    yield show("reveal")
    for solvers in (seats[:-1][:2], ()):
        rooms.start(host, "123456")
        for seat in solvers:
            rooms.play(seat, *["112233"] * (games.MEGA.rows - 1), "123456")
        rooms.lead(room_moves.end_round, host)
    show("podium")
    expect(table.page.locator(".room-awards")).to_be_visible(timeout=30_000)
    yield "the big screen: podium"
