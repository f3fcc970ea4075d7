"""The main paths in Chromium, Firefox and WebKit. One file, so that each starts only once."""

import os
import re
import warnings

import pytest

from games.modes.rooms import claims
from games.moves import devices
from mastermind_site.players import links
from tests.support import engines, games, pages, rooms
from tests.support.links import named
from tests.support.phone import HAS_LOADED, TAP, colour, hole
from tests.support.team_scenes import propose

# How much taller than its contents the open dialog is, and whether it is all on the screen.
DIALOG = """() => {
    const dialog = document.querySelector("dialog[open]");
    if (!dialog) return null;
    const box = dialog.getBoundingClientRect();
    dialog.style.cssText = "inset: 0 auto auto 0; height: auto";
    const needed = dialog.getBoundingClientRect().height;
    dialog.style.cssText = "";
    return {
        spare: Math.round(box.height - needed),
        in_view: Math.min(box.top, box.left, innerHeight - box.bottom, innerWidth - box.right) >= 0,
        height: box.height,
    };
}"""
SECRET_ON_THE_PAGE = """() => document.querySelectorAll(
    "#board :is(.board-row, .board-top) [data-peg]:not([data-peg='.']), .board-palette :checked"
).length"""
LONGEST_BAR = """(chart, side) => Math.max(
    ...[...document.querySelectorAll(`${chart} rect`)].map((b) => b.getBoundingClientRect()[side])
)"""
SLOW_TO_START_SOUND = """() => {
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            for (const end = performance.now() + 600; performance.now() < end;);
        }
    };
}"""


def test_all_three_engines_are_here():
    """Outside CI the others are left out, with a warning: that reaches any run's summary."""
    if os.environ.get("CI"):
        assert engines.left_out() == ""
    elif engines.left_out():
        warnings.warn_explicit(engines.left_out(), UserWarning, "tests/engines", 0)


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


def test_a_missed_day_and_a_puzzle_started_again_by_double_taps_and_offline(phone, relay):
    phone.open("/calendar/?day=2023-03-31").press("[href='?day=2023-03-20#day']")
    phone.expect_text("March 20", "#day-title")
    phone.wait_for(HAS_LOADED)
    phone.pause_after_last_press()
    phone.gesture(phone.centre("#play-nano"), *TAP, ("pause", 130), *TAP)
    phone.expect_text("Late", "#rules-name")
    player = phone.stored.player
    assert player.games.filter(daily__isnull=False).count() == 1

    phone.open("/puzzles/1/122.00-133.20-445.10/").type("433\n")
    phone.expect_text("Solved clean!")
    relay.is_cut = True
    phone.double_tap(phone.centre("#again"))
    phone.wait_for("() => document.querySelector('.is-held-up')")
    relay.is_cut = False
    phone.expect_text("Not counted", "#rules-name")
    phone.type("433\n")
    phone.expect_text("Only your first try", ".board-ending")
    assert player.attempts.count() == 2


def test_a_double_tap_on_a_player_link_brings_the_player(phone):
    otter = named("Otter").player
    games.play_rows(games.deal(otter), "1122")
    phone.open(links.make(otter).path)
    phone.gesture(phone.centre("main .main"), *TAP, ("pause", 130), *TAP)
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


def test_the_hint_panel_leaves_the_played_rows_in_view(phone):
    games.play_rows(games.hide(games.start_match(phone.token, games.MEGA), "123456"), "111111")
    row, panel = phone.open("/").box("#row-1"), phone.box(".board-hint-panel")
    assert phone.box("#secret")["bottom"] <= row["top"] <= row["bottom"] - 24 <= panel["top"] - 24
    assert panel["bottom"] <= phone.box("[role=status]")["top"]
    phone.centre("#give-up")


def test_each_dialog_is_as_tall_as_what_it_holds(phone):
    games.win(phone.token, 2)
    phone.deal()
    sizes = {}

    def measure_all():
        for name in phone.window.run(
            "() => [...document.querySelectorAll('dialog')].map(d => d.id)"
        ):
            phone.window.run("(id) => document.getElementById(id).showModal()", name)
            sizes[name] = phone.wait_for(DIALOG)
            phone.window.run("(id) => document.getElementById(id).close()", name)

    measure_all()
    phone.type("1234\n")
    phone.expect_text("Solved")
    measure_all()
    assert {"keys", "ask-give-up", "ask-coach", "ask-suggest", "ask-share"} <= set(sizes)
    assert {
        name: size for name, size in sizes.items() if size["spare"] or not size["in_view"]
    } == {}
    assert sizes["ask-give-up"]["height"] < 250


def test_a_row_is_analysed_and_a_review_is_stepped_through(phone):
    phone.open("/analysis/")
    for number, digit in enumerate("1122", start=1):
        phone.tap(colour(digit), hole(number))
    phone.double_tap(phone.centre("#confirm"))
    phone.expect_text("Give row 1 the pins")
    phone.pause_after_last_press()
    phone.type("b\n")
    phone.expect_text("256 codes fit", "#how-many")
    assert phone.box(".findings-codes")["height"] >= phone.box(".findings-colours")["height"]

    phone.open(f"/history/{games.win(phone.token, 3).pk}/")
    phone.expect_text("3 rows, with", ".review-verdict")
    phone.press("#look-at-3")
    phone.expect_text("Row 3 solved it")


def test_a_team_proposal_is_backed_by_a_double_tap_and_played(phone):
    host, other = rooms.open_room(phone.token, None, way="team")
    rooms.start(host, "1234")
    propose(other, "1122")
    phone.open(rooms.game_of(host).get_absolute_url())
    phone.wait_for("() => Boolean(document.querySelector('.proposal'))")
    phone.double_tap(phone.centre(".proposal"))
    phone.wait_for("""() => document.querySelector(".proposal[aria-pressed=true]")?.value""")
    phone.press("#confirm")
    phone.expect_text("Fox chooses row 2")
    assert games.guesses(rooms.game_of(other)) == ["1122"]


def test_the_bars_of_a_chart_have_most_of_its_room(phone):
    games.win(phone.token, 3)
    spread = phone.open("/you/").box(".spread")
    assert phone.box(".spread svg")["height"] > spread["height"] / 2
    tallest = phone.window.run(LONGEST_BAR, ".spread", "height")
    assert tallest == pytest.approx(phone.box(".spread svg")["height"], abs=1.5)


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
        if phone.double_tap(spot) < 500:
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


def test_a_puzzle_with_a_mark_a_step_and_a_wrong_check(phone):
    phone.open(pages.TALLEST_PUZZLE)
    phone.tap("#cell-2-1")
    phone.press("#explain")
    phone.expect_text("Step 1.")
    phone.wait_for("() => document.querySelector('#cell-2-1[aria-pressed=true]:not(.is-fresh)')")
    phone.wait_for("() => document.querySelector('#grid .is-fresh')")
    cell, above = phone.box("#cell-8-5"), phone.box(hole(5))
    assert cell["x"] == pytest.approx(above["x"], abs=1)
    assert cell["bottom"] < phone.box("[role=status]")["top"]

    phone.tap(*map(colour, "81174"))
    phone.press("#confirm")
    phone.expect_text("Not yet.")
    phone.drag(colour("5"), hole(5))
    phone.press("#confirm")
    phone.expect_text("Solved!", ".board-ending")


def test_a_round_in_a_room(phone):
    otter, fox = rooms.open_room(phone.token, None, rounds_wanted=1)
    phone.open(rooms.room_of(otter).get_absolute_url()).press("#start")
    phone.expect_text("Fox", ".strip")
    phone.wait_for("() => !document.getElementById('countdown')")
    secret = rooms.room_of(otter).round.secret
    rooms.play(fox, "2222" if secret == "1111" else "1111", secret)
    phone.expect_text("Fox solved it in 2 rows.")
    phone.expect_text("1:", "[role=timer]")
    phone.type(f"{secret}\n")
    phone.expect_text("Otter wins!", "h1")
    phone.expect_text("10 points", "table")


def test_a_double_tap_sends_one_emoji_and_the_big_screen_draws_its_lanes(phone):
    otter, fox = rooms.open_room(phone.token, None)
    rooms.start(otter), rooms.play(otter, "1234"), rooms.play(fox, "1256")
    address = rooms.room_of(otter).get_absolute_url()
    spot = phone.open(address).centre("#send-emoji-1")
    phone.gesture(spot, *TAP, ("pause", 130), *TAP)
    phone.expect_text("👏", "#emoji-sky")
    assert len(rooms.room_of(otter).latest_emoji) == 1
    phone.open(f"{address}screen/").expect_text("Otter cracks the code", "#call")
    track, face = (phone.box(f"#rival-{fox.pk} {part}") for part in (".lane-track", ".face"))
    assert 0.45 < (face["right"] - track["left"]) / track["width"] < 0.7


def test_a_double_tap_on_thats_me_asks_once_and_waits_for_the_host(phone):
    otter, fox = rooms.open_room(None, None)
    rooms.pass_time(otter, 60)
    room = rooms.room_of(otter)
    spot = phone.open(room.get_absolute_url()).centre(".room-free button")
    phone.gesture(spot, *TAP, ("pause", 130), *TAP)
    phone.expect_text("Waiting for the host")
    claim = room.claims.get(seat=fox)
    phone.expect_text(str(claim.number), ".room-key")
    rooms.arrive(otter), claims.grant(seat=otter, claim_id=claim.pk)
    phone.expect_text("Waiting for Otter to start.")
