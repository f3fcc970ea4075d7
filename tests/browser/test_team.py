"""Team games, with a browser for each person and one for the big screen."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.modes.rooms.models import Proposal, Room, Round, TeamRound
from games.modes.rooms.team import moves
from tests.support import rooms
from tests.support.server import wait_until
from tests.support.table import PHONE, centre
from tests.support.team_scenes import propose

pytestmark = pytest.mark.forward_only

RED_AND_BLUE = "Proposal: red, red, blue, blue. Backed by {}"
PINS = "[...document.querySelectorAll('.is-scored [data-pin]')].map((pin) => pin.dataset.pin)"
# They outlast the board, which soon leaves for the room.
NOTE_ANIMATIONS = """addEventListener("animationstart", ({ animationName }) => {
    sessionStorage[animationName] = "seen";
})"""


def gather(sit_down, *devices, **choices):
    tables = [sit_down(**device) for device in devices]
    host, *_others = rooms.open_room(*(table.token for table in tables), way="team", **choices)
    rooms.start(host, "1234")
    TeamRound.objects.update(rivals_rows=5)
    for table in tables:
        table.page.goto(host.room.get_absolute_url())
        expect(table.page.locator("#team-news")).to_contain_text("The computer")
    return tables


def big_screen(sit_down):
    screen = sit_down()
    screen.page.goto(f"{Room.objects.get().get_absolute_url()}screen/")
    return screen


@pytest.mark.both_databases
def test_a_family_proposes_backs_and_chooses_in_turn(sit_down):
    otter, fox, wren = gather(sit_down, {}, PHONE, {})
    screen = big_screen(sit_down)
    expect(fox.button("Confirm row")).to_have_count(0)
    wren.type("1122\n")
    expect(wren.status).to_have_text("Proposed. Otter chooses row 1.")
    spot = centre(fox.button(RED_AND_BLUE.format(1)))
    for _tap in range(2):
        fox.page.touchscreen.tap(**spot)
    fox.expect_row(1, "red red blue blue")
    expect(screen.group(RED_AND_BLUE.format(2))).to_be_visible()
    expect(otter.status).to_have_text("It is your turn to choose.")
    otter.button(RED_AND_BLUE.format(2)).press("Enter")
    otter.press("Confirm row")

    row = "Row 1: red, red, blue, blue. 1 black, 1 white"
    for table in (screen, otter, fox, wren):
        expect(table.group(row)).to_be_visible()
    expect(wren.status).to_contain_text("Row 1: 1 black, 1 white.")
    expect(wren.status).to_contain_text("Fox chooses row 2.")
    expect(screen.page.get_by_role("heading", name="Fox chooses row 2")).to_be_visible()
    assert fox.page.evaluate("document.documentElement.scrollHeight") <= 568
    fox.press("Pass the turn on")
    expect(wren.status).to_contain_text("It is your turn to choose.")
    wren.type("1234\n")
    for table in (screen, otter, fox, wren):
        expect(table.group("Secret code: red, blue, green, yellow")).to_be_visible()
    expect(otter.button("Start round 2")).to_be_visible()


@pytest.mark.calm
def test_one_who_is_in_mid_row_as_another_confirms_is_told_whose_turn_it_is(sit_down):
    otter, fox = gather(sit_down, {}, PHONE)
    fox.type("55555")
    expect(fox.status).to_have_text("The row is full. Propose it, or take a peg out.")
    wait_until(Game.objects.filter(draft_pegs="5555").exists)
    fox.intercept("**/rooms/news/**", lambda route: route.abort())
    fox.page.reload()
    otter.type("1111\n")
    expect(otter.status).to_contain_text("Fox chooses row 2.")
    fox.keys("Backspace")
    told = "Row 1 is already confirmed. It is your turn to choose."
    expect(fox.page.locator("#message .is-plain")).to_contain_text(told)
    fox.type("22222")
    expect(fox.status).to_contain_text("The row is full. Confirm it, or take a peg out.")
    fox.keys("Backspace")
    expect(fox.status).to_contain_text(told)


@pytest.mark.calm
def test_one_who_confirms_just_after_their_turn_is_not_told_again_that_it_is_theirs(sit_down):
    otter, _fox = gather(sit_down, {}, {})
    otter.intercept("**/rooms/news/**", lambda route: route.abort())
    otter.page.reload()
    team = TeamRound.objects.get()
    moves.pass_the_choice(seat=team.chooser, turn=team.turn)
    otter.type("1111\n")
    expect(otter.status).to_contain_text("It is not your turn to choose.")
    otter.keys("Backspace")
    otter.expect_row(1, "red red red empty")
    expect(otter.status).to_contain_text("Fox chooses row 1.")


def test_ones_own_proposal_comes_into_sight_below_many_others(phone):
    host, *others = rooms.open_room(phone.token, *[None] * 6, way="team")
    rooms.start(host)
    for colour, seat in enumerate(others, start=1):
        propose(seat, str(colour) * 4)
    phone.page.goto(host.room.get_absolute_url())
    expect(phone.page.locator(".proposal")).to_have_count(6)
    phone.type("1122")
    phone.press("Propose")
    expect(phone.button(RED_AND_BLUE.format(1))).to_be_in_viewport(ratio=0.9)


def test_every_board_of_a_team_celebrates_its_win(sit_down):
    otter, fox = gather(sit_down, {}, PHONE)
    fox.page.evaluate(NOTE_ANIMATIONS)
    otter.type("1234\n")
    expect(fox.page.get_by_role("heading", name="The team wins")).to_be_visible()
    assert "glow" in fox.page.evaluate("Object.keys(sessionStorage)")


@pytest.mark.calm
def test_anothers_row_comes_with_the_news_and_keeps_locked_pegs(sit_down):
    otter, fox = gather(sit_down, {}, PHONE, host_chooses=True)
    fox.type("56")
    fox.long_press(fox.hole(1))
    wait_until(Game.objects.filter(draft_locked="5...").exists)
    fetched = []
    fox.page.on("request", lambda request: fetched.append(request.url))
    for row, pegs in enumerate(("1111", "2222", "3333", "4444", "5555", "6666"), start=1):
        otter.type(f"{pegs}\n")
        expect(fox.status).to_contain_text(f"Otter chooses row {row + 1}.")
        expect(otter.status).to_contain_text(f"Row {row}:")
    expect(fox.page.locator("#rules-name")).to_contain_text("row 7 of")
    expect(fox.page.locator("#row-8")).to_be_visible()
    assert [url for url in fetched if "/board/" in url] == []
    by_news = fox.page.evaluate(PINS)
    fox.type("234\n")
    expect(otter.button("Proposal: purple, blue, green, yellow. Backed by 1")).to_be_visible()
    fox.page.reload()
    assert (fox.page.evaluate(PINS), len(by_news)) == (by_news, 6 * 4)


@pytest.mark.calm
def test_a_board_that_makes_a_note_while_its_news_is_late_misses_no_row(sit_down):
    otter, fox = gather(sit_down, {}, {}, host_chooses=True)
    fox.intercept("**/rooms/news/**", lambda route: route.abort())
    fox.page.reload()
    otter.type("1111\n")
    expect(otter.status).to_contain_text("Row 1:")
    fox.press("Notes")
    fox.tap(fox.page.locator(".board-palette [data-peg='5']"))
    expect(fox.page.locator("#draft [name=row]")).to_have_value("2")
    otter.type("2222\n")
    expect(otter.status).to_contain_text("Row 2:")
    fox.page.unroute("**/rooms/news/**")
    expect(fox.page.locator("#board .is-scored")).to_have_count(2)


@pytest.mark.calm
def test_a_class_proposes_and_goes_through_its_game_on_the_big_screen(sit_down):
    teacher, fox, wren = gather(sit_down, {}, PHONE, {}, host_chooses=True)
    screen = big_screen(sit_down)
    teacher.type("1111\n")
    for pupil, pegs in ((fox, "1234"), (wren, "5555")):
        expect(pupil.status).to_contain_text("Otter chooses row 2.")
        pupil.type(pegs)
        pupil.press("Propose")
    expect(screen.page.locator(".proposal-bar")).to_have_count(2)
    teacher.press("Proposal: purple, purple, purple, purple. Backed by 1")
    teacher.press("Confirm row")
    expect(screen.page.get_by_text("1 of 3 proposals could have been the code")).to_be_visible()
    teacher.type("1234\n")
    teacher.tap(teacher.page.get_by_role("link", name="Review on the big screen"))
    teacher.tap(teacher.page.get_by_role("button", name="The team"))
    expect(screen.page.get_by_role("heading", name="Row 1 cost you")).to_be_visible()
    teacher.press("Next row")
    expect(screen.page.get_by_role("heading", name="Row 2 cost you")).to_be_visible()
    teacher.press("Take it off the screen")
    expect(screen.page.locator(".is-the-end")).to_be_visible()


@pytest.mark.calm
def test_a_proposal_made_with_no_connection_is_sent_unless_its_row_has_been_played(sit_down):
    otter, fox = gather(sit_down, {}, PHONE)
    for played, kept in ((None, ["1122"]), ("3333\n", [])):
        fox.page.context.set_offline(True)
        fox.type("1122\n") if played is None else fox.press("Propose")
        expect(fox.page.get_by_text("Not saved yet")).to_be_visible()
        if played:
            otter.type(played)
            expect(otter.status).to_contain_text("Fox chooses row 2.")
        fox.page.context.set_offline(False)
        expect(fox.status).to_contain_text("already confirmed" if played else "Proposed.")
        assert list(Proposal.objects.values_list("pegs", flat=True)) == kept
    expect(fox.button("Confirm row")).to_be_visible()
    assert Round.objects.get().team.rows == "3333:10"
