"""The big screen as it moves, and emoji."""

import pytest
from playwright.sync_api import expect

from games.modes.rooms import emoji, moves, seating
from tests.browser.in_rooms import NEWS, enter
from tests.browser.test_preferences import LISTEN
from tests.support import games, rooms
from tests.support.table import PHONE, centre

pytestmark = pytest.mark.forward_only

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
IN_LANES = """() => [1, 2, 3, 4, 5].map(
    (lane) => document.querySelector(`[data-lane="${lane}"] bdi`).textContent.slice(-2).trim()
).join(" ")"""
COUNT_MOTION = """
    globalThis.moves = 0;
    addEventListener("animationstart", () => moves++, true);
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        moves++;
        return animate.apply(this, given);
    };
"""


def test_in_a_crowd_a_leader_takes_a_lane_and_the_others_keep_theirs(sit_down):
    screen, seats = sit_down(**TELEVISION), rooms.open_room(*[None] * 12, clock="none")
    page, call = screen.page, screen.page.locator("#call")
    rooms.start(seats[0]), enter(screen, seats[0], "screen/")
    expect(call).to_have_text("Who will crack the code?")
    rooms.play(seats[1], "1555")
    expect(call).to_have_text("Fox is getting closer.")
    rooms.play(seats[11], "1256")
    expect(call).to_have_text("Player 12 takes the lead!")
    assert page.evaluate(IN_LANES) == "er ox en on 12"
    expect(page.locator(".lane-name:visible")).to_have_count(5)
    expect(screen.group("Player 9: no row yet")).to_be_visible()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_show_sounds_after_one_press_and_keeps_to_reduced_motion(sit_down, motion):
    screen = sit_down(**TELEVISION, reduced_motion=motion)
    page, (otter, fox) = screen.page, rooms.open_room(None, None, rounds_wanted=1)
    page.add_init_script(LISTEN + COUNT_MOTION)
    enter(screen, otter, "screen/")
    rooms.start(otter), rooms.play(fox, "1256")
    expect(screen.group("Fox: row 1, 2 black, 0 white")).to_be_visible()
    assert page.evaluate("tones.length") == 0
    screen.press("Sound")
    page.wait_for_function("() => tones.length === 2")
    rooms.play(fox, "1234"), emoji.send(seat=fox, emoji="🎉")
    expect(page.locator("#emoji-sky")).to_contain_text("🎉")
    page.wait_for_function("() => tones.length > 2")
    rooms.lead(moves.end_round, otter)
    expect(page.get_by_role("list", name="Awards")).to_contain_text("Fox", timeout=30_000)
    assert (page.evaluate("moves") == 0) == (motion == "reduce")


def test_news_does_not_start_the_reveal_again(sit_down):
    screen, (otter, _fox) = sit_down(**TELEVISION), rooms.open_room(None, None)
    rooms.start(otter), rooms.lead(moves.end_round, otter), enter(screen, otter, "screen/")
    turning = "() => document.querySelector('.room-secret .hole').getAnimations().length"
    assert screen.page.evaluate(turning.replace(".hole", ".hole:last-child")) == 1
    screen.page.wait_for_function(f"{turning} === 0")
    seating.join(room=rooms.room_of(otter), player=games.player_for(None), name="Zoë")
    expect(screen.page.get_by_text("Zoë")).to_be_attached()
    assert screen.page.evaluate(turning) == 0


def test_emoji_by_a_double_tap_offline_and_from_a_stale_tab(sit_down):
    phone, rival = sit_down(**PHONE), sit_down(**PHONE)
    otter, fox = rooms.open_room(phone.token, rival.token, clock="none")
    rooms.start(otter), rooms.play(otter, "1234")
    enter(phone, otter), enter(rival, fox)
    expect(rival.group("Otter: solved in 1 row")).to_be_visible()
    page, spot = phone.page, centre(phone.button("Applause"))
    page.touchscreen.tap(**spot), page.touchscreen.tap(**spot)
    for table in (phone, rival):
        expect(table.page.locator("#emoji-sky b")).to_have_text(["👏"])

    def press_and_be_told(name, text):
        expect(page.locator(".is-resting")).to_have_count(0)
        phone.press(name)
        expect(page.locator("#notice")).to_contain_text(text)

    page.context.set_offline(True)
    press_and_be_told("Wow", "There is no connection")
    page.route(NEWS, lambda route: route.abort())
    page.context.set_offline(False)
    assert [sent[2] for sent in rooms.room_of(otter).latest_emoji] == ["👏"]
    emoji.switch(seat=otter, has_no_emoji=True)
    press_and_be_told("Hooray", "The host has turned emoji off.")
    page.unroute(NEWS)
    expect(phone.button("Hooray")).to_have_count(0)
