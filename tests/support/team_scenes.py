"""Each page and stage of a team game, for the tests that look at all pages alike."""

from playwright.sync_api import expect

from games.modes.rooms import moves, spotlight
from games.modes.rooms.models import Room
from games.modes.rooms.team import moves as team_moves
from tests.support import games, rooms
from tests.support.scenes import stay_present


def propose(seat, pegs):
    game = rooms.game_of(seat)
    wanted = games.placement(pegs, row=game.state.row, stamp=game.draft_stamp + 1, rules=game.rules)
    return team_moves.propose(game=game, placement=wanted)


def team_scenes(table, seats=6):
    page = table.page
    host, *others = rooms.open_room(table.token, *[None] * (seats - 1), way="team")
    address = rooms.room_of(host).get_absolute_url()

    def show(path, ready):
        page.goto(address + path)
        expect(page.locator(ready).first).to_be_attached()

    rooms.start(host, "3632")
    stay_present([host, *others])
    in_turn = [host, *others] * 2
    for seat, pegs in zip(in_turn, ("1122", "1344", "3526"), strict=False):
        rooms.play(seat, pegs)
    proposed = ["3662", "4562", "3662", "5532", "3662", "6425", "4625", "6623", "1462"] * 5
    for seat, pegs in zip(others, proposed, strict=False):
        propose(seat, pegs)
    show("", ".proposal")
    yield "a team's board"
    show("screen/", ".proposal")
    yield "a team on the big screen"

    page.goto("about:blank")
    room = rooms.room_of(host)
    choices = {name: getattr(room, name) for name in ("way", "rounds_wanted", "games_for_two")}
    moves.choose_game(seat=host, rules=room.rules, clock=room.clock, host_chooses=True, **choices)
    show("", ".proposal-bar")
    yield "the board of a class's host"
    page.goto("about:blank")
    rooms.play(host, "1144")
    for seat, pegs in zip(others, proposed, strict=False):
        propose(seat, pegs)
    show("screen/", ".team-fitting")
    yield "a class on the big screen"

    page.goto("about:blank")
    rooms.play(host, "3632")
    show("", ".team-result")
    yield "a team's result"
    show("screen/", ".is-the-end")
    yield "a team's result on the big screen"
    page.goto("about:blank")
    (choice,) = spotlight.choices_in(Room.objects.get(pk=host.room_id))
    spotlight.show(seat=host, entry=choice.entry, row=4)
    show("screen/", ".has-marks")
    yield "a review on the big screen"
    show("show/", ".hero")
    yield "stepping through it"
