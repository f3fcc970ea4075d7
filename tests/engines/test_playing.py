"""A game's main paths, in each engine."""

import re

from games.moves import devices
from mastermind_site.players import links
from tests.support import games
from tests.support.links import named
from tests.support.phone import colour, hole

SECRET_ON_THE_PAGE = """() => document.querySelectorAll(
    "#board :is(.board-row, .board-top) [data-peg]:not([data-peg='.']), .board-palette :checked"
).length"""
SLOW_TO_START_SOUND = """() => {
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            for (const end = performance.now() + 600; performance.now() < end;);
        }
    };
}"""


def test_a_solo_game_by_tap_drag_long_press_and_keys(phone):
    phone.deal("1234")
    for number, digit in enumerate("1122", start=1):
        phone.tap(colour(digit), hole(number))
    phone.expect_saved("1122")
    phone.press("#confirm")
    phone.expect_text("Row 1: 1 black, 1 white")

    for number, digit in enumerate("3156", start=1):
        phone.drag(colour(digit), hole(number))
    phone.drag(hole(1), hole(2))
    phone.drag(hole(4), "#row-8")
    phone.expect_saved("135.")
    phone.long_press(hole(1))
    phone.expect_saved("135.", pinned="1...")
    phone.drag("#row-1 .hole:nth-child(3)", hole(4))
    phone.press("#confirm")
    phone.expect_text("Row 2: 1 black, 2 white")

    phone.expect_saved("1...", pinned="1...")
    phone.type("236\bd\n")
    phone.expect_text("Solved in 3 rows!")
    assert games.guesses(phone.stored) == ["1122", "1352", "1234"]
    phone.press("#next-game")
    phone.centre("#row-3 #marker")


def test_a_double_tap_on_a_player_link_brings_the_player(phone):
    otter = named("Otter").player
    games.play_rows(games.deal(otter), "1122")
    phone.open(links.make(otter).path)
    phone.double_tap(phone.centre("main .main"))
    phone.expect_text("Otter", "#who")
    phone.expect_text("Row 1: 1 black, 1 white")
    phone.open("/you/").press("[action='/players/link/'] button")
    phone.expect_text("-", ".link-key")


def test_quick_fill_a_note_the_ending_and_switching_players(phone):
    first = games.win(phone.token, 5).player
    devices.add_player(device_hash=first.token_hash, present=first, details={"name": "Fox"})
    phone.deal("1234").tap(colour(2), hole(4), colour(1), colour(1), colour(2))
    phone.expect_saved("1122")
    phone.press("#confirm")
    phone.expect_text("Row 1: 1 black, 1 white")

    phone.press("#notes")
    phone.tap(colour(5), "#row-1 .hole")
    marks = {"5": "out", "1:1": "right"}
    phone.wait_until(lambda: {s: note[0] for s, note in phone.stored.notes.items()} == marks)
    assert phone.box("#row-1 .board-note.is-right")["width"] >= 12
    phone.press("#notes")

    phone.type("1234\n")
    phone.expect_text("did the most", ".board-ending")
    phone.wait_for("() => !document.querySelector('.board-ending').getAnimations().length")
    card, text = phone.box(".board-ending"), phone.box(".board-ending p")
    assert phone.box("#secret")["bottom"] <= card["top"] < text["bottom"] <= card["bottom"]
    assert card["bottom"] <= phone.box("#row-2")["top"]
    assert card["width"] > phone.box(".board-rows")["width"] * 0.9

    phone.press("#who summary", "#who .player")
    phone.expect_text("Fox", "#who summary")
    phone.expect_text("Fill row 1")


def test_a_tap_counts_once_however_long_the_page_takes_over_it(phone):
    games.deal(phone.token, quick_fill=False)  # so that the first sound is that of a hole
    phone.open("/").tap(colour(1))
    phone.window.run(SLOW_TO_START_SOUND)
    phone.tap(hole(1), hole(2))
    phone.expect_saved("11..")


def test_after_a_hand_over_back_shows_no_secret(phone):
    games.start_match(phone.token)
    phone.open("/")
    for number, digit in enumerate("5654", start=1):
        phone.tap(colour(digit), hole(number))
    phone.expect_saved("5654")
    assert phone.window.run(SECRET_ON_THE_PAGE) >= 4
    phone.open("/help/").open("/")
    phone.press("#actions .main")
    phone.expect_text("Pass the device to Bob")
    phone.press(".board-handover .main")
    phone.expect_text("Bob, find the code")

    phone.window.run("() => history.back()")
    phone.wait_for("() => location.pathname === '/help/' && document.readyState === 'complete'")
    phone.window.run("() => history.back()")
    phone.wait_for("""() => location.pathname === "/" && document.readyState === "complete"
        && document.getElementById("board") !== null""")
    assert phone.window.run(SECRET_ON_THE_PAGE) == 0
    phone.expect_text("Bob, find the code")

    phone.type("5612\n")
    phone.tap("#add-black", "#add-black")
    phone.press("#confirm-hints")
    phone.expect_text("Row 1: 2 black, 0 white")


def test_over_plain_http_the_first_tap_on_share_copies(phone):
    phone.deal(rows=["1122", "1234"])
    assert phone.window.run("() => isSecureContext") is False
    phone.press("#share")
    phone.expect_text("Copied.", "#share-note")
    phone.open("/accounts/login/").press("[name=login]")
    phone.window.paste()
    pasted = phone.wait_for("() => document.querySelector('[name=login]').value")
    assert re.match(r"Mastermind.*mini 4", pasted)


def test_a_double_tap_on_the_coachs_offer_leaves_the_question_waiting(phone):
    def spot_shared_with_its_answer(name):
        phone.press("#coach")
        over = phone.box(f"#ask-coach [value={name}]")
        phone.press(f"#ask-coach [value={name}]")
        under = phone.box(f"#ask-{name} .main")
        phone.type("\x1b")
        top, bottom = max(over["top"], under["top"]), min(over["bottom"], under["bottom"])
        spot = round(under["x"] + under["width"] / 2), round((top + bottom) / 2)
        return spot if top + 2 < bottom else None

    phone.deal()
    offers = phone.window.run(
        "() => [...document.querySelectorAll('#ask-coach [name=ask]')].map((one) => one.value)"
    )
    name, spot = next((one, at) for one in offers[::-1] if (at := spot_shared_with_its_answer(one)))
    for _try in range(5):
        phone.tap(colour("1"))  # The coach checks no empty row.
        phone.press("#coach")
        if phone.timed_double_tap(spot) < 500:
            break
        phone.deal()  # The machine was too busy to make them a double tap.
    assert phone.window.run("() => document.querySelector('dialog[open]')?.id") == f"ask-{name}"
    assert not phone.stored.helped
    phone.press(f"#ask-{name} .main")
    phone.wait_until(lambda: phone.stored.helped, bool)


def test_a_row_confirmed_while_the_server_is_away_arrives_later(phone, relay):
    phone.deal()
    relay.is_cut = True
    phone.type("1356\n")
    phone.wait_for("() => document.getElementById('unsaved').textContent")
    assert games.guesses(phone.stored) == []
    relay.is_cut = False
    phone.expect_text("Row 1: 1 black, 1 white")
    assert games.guesses(phone.stored) == ["1356"]
