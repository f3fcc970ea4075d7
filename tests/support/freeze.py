"""Stores a small database as this version makes it, for `tests/test_stored_data.py`.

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

from games import moves
from games.rules import Pin, Rules
from games.rules.codemaker import Answer
from games.rules.scoring import align
from mastermind_site.accounts.merging import merge
from mastermind_site.accounts.models import User
from records import keeping
from tests.support import pages
from tests.support.games import (
    MINI,
    PASSWORD,
    deal,
    hide,
    placement,
    play_rows,
    player_for,
    start_match,
    token_hash,
    win,
)
from tests.support.stored import FOLDER, token_of

call_command("migrate", verbosity=0)

game = play_rows(deal(token_of("guessing"), marks="letters", language="it"), "1356")
moves.place_pegs(game=game, placement=placement("12..", row=2, pinned="1..."))
moves.place_pegs(game=start_match(token_of("placing")), placement=placement("12..", row=0))
moves.confirm_code(game=start_match(token_of("handover")), pegs=(1, 2, 3, 4))
game = play_rows(hide(start_match(token_of("scoring"))), "1356")
moves.place_pins(game=game, answer=Answer(row=1, pins=(Pin.BLACK,)))
moves.start_game(player=player_for(token_of("computer")), rules=MINI, kind="computer")
play_rows(deal(token_of("lost"), rules=Rules(4, 6, 4)), *["5555"] * 4)
moves.give_up(game=moves.open_shield(game=deal(token_of("gave-up"))))
win(token_of("won"), 1)
keeping.delete_record(game=deal(token_of("won")))
win(token_of("won"), 3)

# With aligned hints and no JavaScript: a wrong answer, the code shown, the answer put right, and
# one pin in the next row. Release 0.1.0 gave that pin the stamp of an answer that was taken back.
aligned, secret = Rules(4, 6, aligned=True), (4, 4, 5, 6)
game = moves.start_game(player=player_for(token_of("corrected")), rules=aligned, kind="computer")
game = moves.confirm_hints(game=game, answer=Answer(row=1, pins=(Pin.BLACK,)))
while game.phase == "scoring":
    right = align(secret, game.state.unscored)
    game = moves.confirm_hints(game=game, answer=Answer(row=game.state.row, pins=right))
game = moves.confirm_code(game=game, pegs=secret)
game = moves.confirm_hints(game=game, answer=Answer(row=1, pins=align(secret, game.state.unscored)))
moves.place_pins(game=game, answer=Answer(row=2, pins=(Pin.BLACK,)))

# An account with some of everything, and a game that was set aside when a guest signed in.
ann = User.objects.create_user("Ann", "ann@example.com", PASSWORD)
pages.fill(ann)
play_rows(deal(ann), "5555")
play_rows(deal(token_of("merged")), "6666")
merge(token_hash=token_hash(token_of("merged")), user=ann)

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
