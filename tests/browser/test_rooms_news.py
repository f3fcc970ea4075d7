"""A room's news is shown as it is, and disturbs nobody."""

import pytest
from playwright.sync_api import expect

from games.modes.rooms import moves, seating
from tests.browser.in_rooms import enter, expect_news, race
from tests.browser.test_preferences import LISTEN
from tests.support import games, rooms
from tests.support.table import PHONE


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
