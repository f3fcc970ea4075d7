from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games import moves
from games.rules import Rules
from tests.support import rooms
from tests.support.table import centre

pytestmark = pytest.mark.forward_only

LISTEN = """
    navigator.audioSession = {type: "auto"};
    globalThis.tones = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
        tones.push(this);
        start.call(this, when);
    };
"""
MARK = "peg => { const s = getComputedStyle(peg, '::after'); return [s.content, s.clipPath]; }"


def marks(table):
    return [peg.evaluate(MARK) for peg in table.page.locator(".board-palette .hole").all()]


def test_numbers_stay_for_the_next_game(phone):
    phone.deal().tap(phone.page.get_by_role("link", name="Settings"))
    phone.page.get_by_role("radio", name="Numbers").check()
    phone.press("Save and play")
    expect(phone.colour("6")).to_be_visible()
    phone.page.goto("/new/")
    phone.press("Start game")
    phone.tap(phone.colour("2"), phone.hole(1))
    phone.expect_row(1, "2 empty empty empty")
    assert [content for content, _ in marks(phone)] == [f'"{n}"' for n in range(1, 7)]


def test_a_change_of_settings_is_shown_and_saved_at_once(desk):
    desk.deal().page.goto("/settings/")
    desk.page.get_by_role("radio", name="Dark").check()
    expect(desk.page.locator("body")).to_have_css("background-color", "rgb(18, 21, 30)")
    desk.expect_stored(lambda game: game.player.theme, "dark")


@pytest.mark.parametrize(
    ("theme", "system", "shown"),
    [
        ("system", "dark", "dark"),
        ("system", "light", "light only"),
        ("light", "dark", "light only"),
    ],
)
def test_the_theme(sit_down, theme, system, shown):
    table = sit_down(color_scheme=system).deal(theme=theme)
    expect(table.page.locator("html")).to_have_css("color-scheme", shown)


@pytest.mark.parametrize(("shapes", "different"), [(True, 6), (False, 1)])
def test_each_colour_has_a_shape_unless_they_are_off(desk, shapes, different):
    assert len({shape for _, shape in marks(desk.deal(shapes=shapes))}) == different


@pytest.mark.parametrize("side", ["left", "right"])
def test_hints_go_on_either_side_and_the_secret_stays_over_the_guesses(phone, side):
    phone.deal(rows=["1234"], hints_side=side)
    pins, peg = centre(phone.page.locator(".is-scored .pins")), centre(phone.peg(1, 1))
    assert (pins["x"] < peg["x"]) == (side == "left")
    assert centre(phone.page.locator("#secret .hole").first)["x"] == pytest.approx(peg["x"], abs=1)


def test_the_first_gesture_sounds_even_if_it_is_a_drag_and_music_plays_on(table):
    table.page.add_init_script(LISTEN)
    table.deal().drag(table.colour("Red"), table.hole(1))
    table.expect_stored(lambda _: table.page.evaluate("tones[0]?.context.state"), "running")
    assert table.page.evaluate("navigator.audioSession.type") == "ambient"


@pytest.mark.parametrize(("guess", "rises"), [("1234", True), ("5555", False)])
def test_a_win_rises_and_a_loss_falls(desk, guess, rises):
    desk.page.add_init_script(LISTEN)
    desk.deal(rows=["1111"] * 9).type(f"{guess}\n")
    expect(desk.button("Next game")).to_be_visible()
    desk.wait_for_a_frame()
    pitches = desk.page.evaluate("tones.map((tone) => tone.frequency.value)")
    assert len(pitches) > 6
    assert (pitches[-1] > pitches[-2]) == rises


def test_sound_can_be_turned_off(desk):
    desk.page.add_init_script(LISTEN)
    desk.deal(sound=False).type("1234\n")
    expect(desk.button("Next game")).to_be_visible()
    desk.wait_for_a_frame()
    assert desk.page.evaluate("tones.length") == 0


@pytest.mark.parametrize(
    ("flash", "motion", "flashes"),
    [(True, "no-preference", 1), (False, "no-preference", 0), (True, "reduce", 0)],
)
def test_the_shield_flashes_when_a_colour_is_chosen(sit_down, flash, motion, flashes):
    table = sit_down(reduced_motion=motion).deal(flash=flash)
    choose = "r => (r.click(), document.querySelector('.board-shield').getAnimations().length)"
    assert table.colour("Red").evaluate(choose) == flashes


def test_a_change_of_settings_made_offline_is_saved_later(desk):
    desk.deal().page.goto("/settings/")
    desk.page.context.set_offline(True)
    desk.page.get_by_role("radio", name="Letters").check()
    expect(desk.status).to_have_text("Not saved yet.")
    desk.page.context.set_offline(False)
    desk.expect_stored(lambda game: game.player.marks, "letters")


def test_a_change_made_in_another_tab_arrives_whole(desk):
    moves.set_preferences(player=desk.deal().player, preferences={"marks": "letters"})
    desk.wake()
    expect(desk.colour("A")).to_be_visible()
    assert marks(desk)[0][0] == '"A"'


FALLS = """
    globalThis.falls = [];
    globalThis.buzzes = [];
    navigator.vibrate = (pattern) => buzzes.push(pattern);
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        const { delay, endTime } = animation.effect.getComputedTiming();
        const told = document.querySelector("[role=status]").textContent;
        if (this.dataset.pin) falls.push({ pin: this.dataset.pin, delay, endTime, told });
        return animation;
    };
"""


@pytest.mark.parametrize("aligned", [False, True])
def test_pins_land_one_by_one_with_a_tick_and_blacks_first(desk, aligned):
    desk.page.add_init_script(LISTEN + FALLS)
    desk.deal(rules=Rules(6, 9, aligned=aligned), secret="123456").type("214356\n1")
    desk.expect_row(2, "red empty empty empty empty empty")
    expect(desk.status).to_contain_text("2 black, 4 white")
    desk.wait_for_a_frame()
    falls = desk.page.evaluate("falls")
    assert "".join(fall["pin"] for fall in falls) == "bbwwww"
    assert all(a["delay"] < b["delay"] for a, b in pairwise(falls))
    assert falls[-1]["endTime"] < 400
    assert "2 black, 4 white" in falls[0]["told"]
    assert desk.page.evaluate("tones.filter((tone) => tone.frequency.value > 1100).length") == 6
    desk.wake()
    desk.wait_for_a_frame()
    assert desk.page.evaluate("[falls.length, buzzes.length]") == [6, 0]


@pytest.mark.parametrize(
    ("sound", "motion", "expected"),
    [(True, "no-preference", [4, 1]), (False, "no-preference", [4, 0]), (True, "reduce", [0, 0])],
)
def test_a_win_is_felt_unless_the_player_wants_quiet_or_calm(sit_down, sound, motion, expected):
    table = sit_down(reduced_motion=motion)
    table.page.add_init_script(FALLS)
    table.deal(sound=sound).type("1234\n")
    expect(table.button("Next game")).to_be_visible()
    table.wait_for_a_frame()
    assert table.page.evaluate("[falls.length, buzzes.length]") == expected


def test_a_row_that_someone_else_confirmed_for_the_team_lands_too(desk):
    desk.page.add_init_script(FALLS)
    chooser, _own = rooms.open_room(None, desk.token, way="team")
    rooms.start(chooser)
    desk.page.goto(rooms.room_of(chooser).get_absolute_url())
    expect(desk.button("Propose")).to_be_visible()
    rooms.play(chooser, "2135")
    expect(desk.status).to_contain_text("1 black, 2 white")
    assert desk.page.evaluate("falls.map((fall) => fall.pin).join('')") == "bww"


def test_pins_can_be_large_and_be_ticks_and_rings_with_their_counts(phone):
    phone.deal(rows=["1243", "1555"])
    trays, pin = phone.page.locator(".is-scored .pins"), phone.page.locator(".pins [data-pin=b]")
    usual = pin.first.bounding_box()["width"]

    def switch_on(name):
        phone.page.goto("/settings/")
        phone.page.get_by_role("checkbox", name=name).check()
        phone.press("Save and play")
        expect(trays).to_have_count(2)

    switch_on("Large pins")
    assert pin.first.bounding_box()["width"] > 1.4 * usual
    switch_on("Ticks and rings")
    counts = "tray => ['::before', '::after'].map((part) => getComputedStyle(tray, part).content)"
    assert [tray.evaluate(counts) for tray in trays.all()] == [['"2"', '"2"'], ['"1"', "none"]]
    assert "polygon" in pin.first.evaluate("pin => getComputedStyle(pin, '::before').clipPath")
