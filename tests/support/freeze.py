"""Stores a small database as this version makes it, for `tests/test_stored_*.py`.

For a release, run `python -m tests.support.freeze VERSION sqlite`, and again with `postgresql`.
The files of earlier releases are never made again.
"""

import atexit
import os
import subprocess
import sys
import tempfile

import django

from tests.support.postgres import Cluster, program

version, vendor = sys.argv[1:]
url = ""
if vendor == "postgresql":
    cluster = Cluster().__enter__()
    atexit.register(cluster.__exit__)
    url = cluster.new_database()
folder = tempfile.TemporaryDirectory()
os.environ.update(DJANGO_SETTINGS_MODULE="mastermind_site.settings", DATABASE_URL=url)
os.environ["MASTERMIND_DATA_DIR"] = folder.name
django.setup()

from django.core.management import call_command
from django.db import connection

from games import coach, moves
from games.models import Player
from games.modes.lessons import moves as lessons
from games.modes.puzzles import moves as puzzles
from games.modes.puzzles.models import Attempt
from games.modes.rooms import seating
from games.modes.rooms.models import Clock, Way
from games.moves import devices, steps
from games.moves.notes import Note, make_note
from games.rules import Pin, Rules
from games.rules.codemaker import Answer
from games.rules.scoring import align
from mastermind_site.accounts.merging import merge
from mastermind_site.accounts.models import User
from records import keeping
from tests.support import pages, rooms
from tests.support.games import (
    COMPUTER,
    MINI,
    PASSWORD,
    confirm_code,
    confirm_hints,
    deal,
    hide,
    placement,
    play_rows,
    player_for,
    start_match,
    token_hash,
    win,
)
from tests.support.stored import BEGUN_PUZZLE, FOLDER, SOLVED_PUZZLE, token_of
from tests.support.team_scenes import propose

call_command("migrate", verbosity=0)

game = play_rows(deal(token_of("guessing"), marks="letters", language="it"), "1356")
moves.place_pegs(game=game, placement=placement("12..", row=2, pinned="1..."))
moves.place_pegs(game=start_match(token_of("placing")), placement=placement("12..", row=0))
confirm_code(game=start_match(token_of("handover")), pegs=(1, 2, 3, 4))
game = play_rows(hide(start_match(token_of("scoring"))), "1356")
moves.place_pins(game=game, answer=Answer(row=1, pins=(Pin.BLACK,)))
moves.start_game(player=player_for(token_of("computer")), rules=MINI, kind=COMPUTER)
play_rows(deal(token_of("lost"), rules=Rules(4, 6, 4)), *["5555"] * 4)
moves.give_up(game=moves.open_shield(game=deal(token_of("gave-up"))))
win(token_of("won"), 1)
keeping.delete_record(game=deal(token_of("won")))
win(token_of("won"), 3, quick_fill=False)  # as all players had it in 0.1.0

# A match whose codemaker has looked behind the shield while scoring.
game = play_rows(hide(start_match(token_of("looked"))), "1356")
moves.open_shield(game=game, as_codemaker=True)
confirm_hints(game=game, answer=Answer(row=1, pins=()))

# With aligned hints and no JavaScript: a wrong answer, the code shown, the answer put right, and
# one pin in the next row. Release 0.1.0 gave that pin the stamp of an answer that was taken back.
aligned, secret = Rules(4, 6, aligned=True), (4, 4, 5, 6)
game = moves.start_game(player=player_for(token_of("corrected")), rules=aligned, kind=COMPUTER)
game = confirm_hints(game=game, answer=Answer(row=1, pins=(Pin.BLACK,)))
while game.phase == "scoring":
    right = align(secret, game.state.unscored)
    game = confirm_hints(game=game, answer=Answer(row=game.state.row, pins=right))
game = confirm_code(game=game, pegs=secret)
game = confirm_hints(game=game, answer=Answer(row=1, pins=align(secret, game.state.unscored)))
moves.place_pins(game=game, answer=Answer(row=2, pins=(Pin.BLACK,)))

# An account with some of everything, and a game that was set aside when a guest signed in.
ann = User.objects.create_user("Ann", "ann@example.com", PASSWORD)
pages.fill(ann)
play_rows(deal(ann), "5555")
play_rows(deal(token_of("merged")), "6666")
merge(guest=Player.objects.on_device(token_hash(token_of("merged"))).get(), into=Player(user=ann))

# Notes on a game in play, and a lesson with one row played.
game = play_rows(deal(token_of("noting")), "1356")
make_note(game=game, note=Note(colour=5, mark="out"))
make_note(game=game, note=Note(colour=3, mark="in"))
make_note(game=game, note=Note(row=1, hole=1, mark="right"))
play_rows(lessons.start(player=player_for(token_of("learning")), number=2), "321")

# A lesson that is done, and a game in which the coach has explained a step.
play_rows(lessons.start(player=player_for(token_of("taught")), number=1), "142")
game = moves.ask_coach(game=play_rows(deal(token_of("taught")), "5566"))
explained = coach.step_numbered(1, game.rules, game.state.turns, game.told, [])
steps.take_step(game=game, explained=explained)

# One puzzle that is solved, and one with a peg and a cross in its grid.
attempt = Attempt.of(player_for(token_of("puzzling")), level=1, rows=SOLVED_PUZZLE)
code = placement("335", row=0, rules=attempt.rules)
attempt = puzzles.check_code(attempt=attempt, placement=code, code=(3, 3, 5))
attempt = Attempt.of(attempt.player, level=1, rows=BEGUN_PUZZLE)
puzzles.place_pegs(attempt=attempt, placement=placement("4..", row=0, rules=attempt.rules))
puzzles.make_note(attempt=attempt, note=Note(colour=5, hole=2, mark="out"))
attempt = Attempt.of(player_for(token_of("taught")), level=1, rows=BEGUN_PUZZLE)
explained = coach.step_numbered(1, attempt.rules, attempt.turns, attempt.told, [])
puzzles.take_step(attempt=attempt, explained=explained)

# Three players on one device, each with a win and a game in play.
device, present = token_hash(token_of("family")), player_for(token_of("family"))
for number, name in enumerate(("Mum", "Zoë", "Tom"), start=1):
    details = {"name": name, "face": str(number)}
    present = devices.add_player(device_hash=device, present=present, details=details)
    win(present, number + 1)
    play_rows(deal(present), str(number) * 4)


def open_room(name, **choices):
    """Otter is its host, and Fox its guest."""
    return rooms.open_room(token_of(f"{name}-host"), token_of(f"{name}-guest"), **choices)


open_room("lobby", rounds_wanted=5)

for name in ("racing", "abandoned"):
    otter, fox = open_room(name, clock=Clock.FIVE_MINUTES)
    rooms.add_computer(otter)
    rooms.start(otter)
    rooms.play(otter, "1356")
    rooms.play(fox, "5555", "1122")

for name, rounds in (("finished", 1), ("revealing", 3), ("closed", 1)):
    otter, fox = open_room(name, rounds_wanted=rounds)
    rooms.start(otter)
    rooms.play(otter, "1356", "1122", "1234")
    rooms.play(fox, "5555", "1234")
rooms.moves.close_room(otter.room_id)

otter, fox = open_room("counting")
rooms.lead(rooms.moves.start_round, otter)

# A locked class in its first round: Fox has aligned hints, Wren was removed, and Heron has left.
pupils = (token_of(f"class-{who}") for who in ("host", "guest", "removed", "left", "solved"))
otter, fox, wren, heron, badger = rooms.open_room(*pupils, way=Way.CLASS, clock=Clock.NONE)
seating.change_seat(seat=otter, other=fox.pk, name="Fox", has_aligned_hints=True, strength="")
seating.set_admission(seat=otter, is_locked=True, made_up_names_only=False)
rooms.start(otter)
for pupil in (fox, wren, heron):
    rooms.play(pupil, "1356")
rooms.play(badger, "1234")
seating.remove(seat=otter, other=wren.pk)
seating.leave(seat=heron)

otter, fox = open_room("drafting", way=Way.TURNS)
rooms.lead(rooms.moves.start_round, otter)
moves.place_pegs(
    game=rooms.room_of(otter).round.codemakers_game, placement=placement("12..", row=0)
)

# A team with one row played, and a proposal for the next.
otter, fox = open_room("team", way=Way.TEAM)
rooms.start(otter)
rooms.play(otter, "1356")
propose(otter, "1122")

# A race in which Fox has a head start and no clock.
otter, fox = open_room("fair", clock=Clock.FIVE_MINUTES)
rooms.make_fair(fox, head_start_rows=2, has_no_clock=True)
rooms.start(otter)
rooms.play(otter, "1356")

if url:
    command = [program("pg_dump"), "--no-owner", "--no-privileges", "--inserts", url]
    dump = subprocess.check_output(command, encoding="utf-8").splitlines()
    # Less the comments, and the commands that only psql knows.
    lines = [line for line in dump if line and not line.startswith(("--", "\\"))]
else:
    lines = connection.connection.iterdump()
with (FOLDER / f"{version}.{vendor}.sql").open("x", encoding="utf-8") as file:
    file.writelines(f"{line}\n" for line in lines)
connection.close()
folder.cleanup()
