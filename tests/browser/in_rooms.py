"""Steps that the browser tests of rooms share."""

from playwright.sync_api import expect

from tests.support import rooms

NEWS = "**/rooms/news/**"


def enter(table, seat, page=""):
    table.page.goto(rooms.room_of(seat).get_absolute_url() + page)


def race(table, **choices):
    """Otter is at this table, in mid-round with Fox and Wren. The secret is 1234."""
    seats = rooms.open_room(table.token, None, None, **{"rounds_wanted": 1, **choices})
    rooms.start(seats[0])
    enter(table, seats[0])
    expect(table.group("Fox: no row yet")).to_be_visible()
    return seats


def expect_news(table, rival):
    expect(table.group(rival)).to_be_visible()
