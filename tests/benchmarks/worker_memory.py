"""One worker's memory over half an hour of mixed play."""

import random
import re
import statistics
import sys
import time
from itertools import cycle

from tests.benchmarks import neighbours
from tests.benchmarks.common import databases, report, target, timed
from tests.support import crowd, room_crowd

MINUTES, LAST_MINUTES = 30, 10
MOST_MEGABYTES = 2
SOLO_PLAYERS = 4
ROOMS = (12, 4)  # seats
ROOM_MOVE_SECONDS = 3
BOARDS = {"nano": 3, "mini": 4, "super": 5, "mega": 6}  # pegs
PAGES = ("play", "together", "learn", "you", "history", "leaderboards", "calendar", "settings")


class Visitor:
    """Newcomers who each use the coach, review the game, try a puzzle and look round."""

    def __init__(self, site):
        self.site, self.random, self.faults = site, random.Random(1), []
        self.steps, self.visits = self._visits(), 0

    def step(self):
        next(self.steps)

    def _visits(self):
        for language, board in zip(cycle(("en", "it", "da")), cycle(BOARDS), strict=False):
            wire, pegs = neighbours.seated(self.site), BOARDS[board]
            wire.headers["Accept-Language"] = language
            neighbours.start_game(wire, type=board, level="easy", repeats="on")
            for row in range(1, 5):
                guess = "".join(self.random.choices("12345", k=pegs))
                yield timed(wire.move("confirm", row=row, pegs=guess, pinned="." * pegs))
                yield timed(wire.move(self.random.choice(("suggest", "explain-step"))))
            yield timed(wire.move("give-up"))
            yield timed(wire.move("review"))
            puzzle = wire.follow(wire.get(f"/puzzles/?level={self.random.randint(1, 5)}"))
            yield timed(wire.post(re.search(r'formaction="(.+?/explain-step/)', puzzle.text)[1]))
            for page in PAGES:
                yield timed(wire.get(f"/{page}/"))
            self.visits += 1


def worker_memory():
    name, new_site = next(databases())
    report(f"A worker's memory in mixed play, {name}")
    with new_site() as site:
        (worker,), visitor = site.workers, Visitor(site)
        players = [crowd.Player(site, seed) for seed in range(SOLO_PLAYERS)]
        rooms = [room_crowd.Room(site, seats=n, rounds=3, rows=3, screens=1) for n in ROOMS]
        devices, sizes = room_crowd.devices_in(rooms), {}
        with (
            crowd.playing([*players, visitor], pause=1),
            room_crowd.playing(devices, pause=ROOM_MOVE_SECONDS),
        ):
            for minute in range(1, MINUTES + 1):
                sizes[minute] = _megabytes_for_a_minute(worker)
                if faults := [
                    fault for one in (*players, visitor, *devices) for fault in one.faults
                ]:
                    sys.exit("\n".join(faults[:10]))
                if minute % 5 == 0:
                    report(f"  In minute {minute}", f"{sizes[minute]:.1f} MB")
    grown = sizes[MINUTES] - sizes[MINUTES - LAST_MINUTES]
    goal = target(f"< {MOST_MEGABYTES} MB", grown < MOST_MEGABYTES)
    first = f"minutes 1 to {LAST_MINUTES}: {sizes[LAST_MINUTES] - sizes[1]:+.1f} MB"
    report(f"  Its last {LAST_MINUTES} minutes", f"{grown:+.1f} MB", first, goal)
    rows = room_crowd.rows_answered(room_crowd.people_in(rooms))
    games = sum(player.games_finished for player in players)
    report("  Played", f"{games} solo games", f"{visitor.visits} visits, {rows} rows in rooms")


def _megabytes_for_a_minute(worker):
    """The median, since the solver takes memory for a moment and gives it back."""
    sizes = []
    for _second in range(60):
        time.sleep(1)
        sizes.append(worker.memory_info().rss / 1e6)
    return statistics.median(sizes)
