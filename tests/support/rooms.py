"""Rooms with known secrets, whose countdown is over, and whose time can be moved on."""

import csv
import re
from datetime import timedelta

from django.db.models import F

from games.models import Game
from games.modes.rooms import computers, moves, pace, presence, seating, standings
from games.modes.rooms.models import COUNTDOWN, Claim, Room, Round, RoundEntry, Seat, read_turns
from games.modes.rooms.results import Results
from games.rules import read_code
from tests.support import games
from tests.support.games import confirm_code

NAMES = ("Otter", "Fox", "Wren", "Heron", "Badger")
# What the form of a new room's settings sends.
SETTINGS = {"type": "mini", "repeats": "on", "way": "race", "clock": "last_call"}
SETTINGS |= {"rounds_wanted": 3, "games_for_two": 2}


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def open_room(*people, **choices):
    """Each of `people` is a guest's token, a user or None. Returns the seats, host first."""
    room = seating.open_room(player=games.player_for(people[0]), name=NAMES[0])
    rules = choices.pop("rules", games.MINI)
    Room.objects.filter(pk=room.pk).update(rules_key=rules.key, **choices)
    seats = [Seat.objects.get(pk=room.host_id)]
    for number, who in enumerate(people[1:], start=1):
        name = NAMES[number] if number < len(NAMES) else f"Player {number + 1}"
        seats.append(seating.join(room=room, player=games.player_for(who), name=name))
    return seats


def room_of(seat):
    return Room.objects.get(pk=seat.room_id)


def lead(move, seat):
    """Make a move that names the step, as a page that is up to date would."""
    seat = fresh(seat)
    move(seat=seat, step=seat.room.step)


def start(seat, secret="1234"):
    """Start the next round with this secret, whoever places it, and let the countdown pass."""
    code, draw = read_code(secret, room_of(seat).rules), moves.draw_secret
    moves.draw_secret = lambda rules: code
    try:
        lead(moves.start_round, seat)
    finally:
        moves.draw_secret = draw
    if board := room_of(seat).round.codemakers_game:
        confirm_code(game=board, pegs=code)
    pass_time(seat, COUNTDOWN)
    return room_of(seat).round


def game_of(seat):
    return Game.objects.get(entry__seat=seat, entry__round=room_of(seat).round)


def play(seat, *guesses):
    return games.play_rows(game_of(seat), *guesses)


def pass_time(seat, span):
    """Move all that the room has stored into the past, and wake the pages that wait."""
    span = span if isinstance(span, timedelta) else timedelta(seconds=span)
    room = seat.room_id
    for rows, columns in (
        (Room.objects.filter(pk=room), ["opened_at", "last_move_at"]),
        (Claim.objects.filter(room=room), ["asked_at"]),
        (Seat.objects.filter(room=room), ["seated_at", "seen_at"]),
        (
            Round.objects.filter(room=room),
            ["starts_at", "deadline", "ended_at", "next_computer_row_at"],
        ),
        (RoundEntry.objects.filter(round__room=room), ["ended_at"]),
    ):
        rows.update(**{column: F(column) - span for column in columns})
    Room.objects.filter(pk=room).update(version=F("version") + 1)


def arrive(*seats):
    """As if their pages had just asked for news."""
    for seat in seats:
        presence.note_presence(fresh(seat))


def address(route, seat):
    """A route of the site, filled in with this seat and its room."""
    room = room_of(seat)
    known = {"<str:key>": room.key, "<uuid:token>": room.token, "<int:number>": seat.pk}
    return re.sub("<.+?>", lambda part: str(known[part[0]]), route)


def points(seat):
    """The standings of its room, the best first."""
    return [(row.seat.name, row.points) for row in standings.of_match(room_of(seat))]


def totals(seat):
    """For each name: the matches played and won, and the points."""
    return {row.seat.own_name: row[1:] for row in Results(room_of(seat), seat).totals}


def results(host):
    """The lines of the CSV that this member downloads."""
    return list(csv.reader(host.open("results.csv").content.decode("utf-8-sig").splitlines()))


def add_computer(host, strength="careful"):
    seating.add_computer(seat=host, strength=strength)
    return Seat.objects.latest("pk")


def start_against(host, monkeypatch):
    """A computer player, who finds 6543 in its third row. Each row takes it ten seconds."""
    computer, turns = add_computer(host), read_turns("1111:00 6511:20 6543:40", games.MINI)
    monkeypatch.setattr(computers, "whole_game", lambda *_: tuple(turns))
    monkeypatch.setattr(pace, "draw_times", lambda *_: "10000 20000 30000 40000")
    start(host, "6543")
    return computer.entries.get()


def make_fair(seat, **helps):
    Seat.objects.filter(pk=seat.pk).update(**helps)


class Member(games.Guest):
    """A browser with a seat."""

    seen = ""

    @property
    def room(self):
        return room_of(self.seat)

    @property
    def game(self):
        return game_of(self.seat)

    def open(self, page=""):
        return self.get(self.room.get_absolute_url() + page, follow=True)

    def press(self, button, **fields):
        """Returns the page that it leads to."""
        fields.setdefault("step", self.room.step)
        return self.post(f"{self.room.get_absolute_url()}{button}/", fields, follow=True)

    def join(self, room, name=""):
        response = self.post(room.get_absolute_url(), {"name": name})
        self.seat = room.seats.filter(player__token_hash=games.token_hash(self.token)).first()
        return response

    def claim(self, seat):
        """Returns the page that it leads to."""
        self.seat = seat
        return self.press("claim", seat=seat.pk)

    def news(self, page="room"):
        asked = {"page": page, "seen": self.seen, "game": self.game.pk if page == "board" else ""}
        response = self.get(f"/rooms/news/{self.room.token}/", asked)
        self.seen = response["Mastermind-Seen"]
        return response

    def play(self, *guesses):
        return play(self.seat, *guesses)


def gather(count, **choices):
    """So many browsers in a new room, the host's first."""
    members = [Member() for _ in range(count)]
    seats = open_room(*(member.token for member in members), **choices)
    for member, seat in zip(members, seats, strict=True):
        member.seat = seat
    return members
