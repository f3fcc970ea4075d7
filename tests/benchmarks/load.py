"""Many players at once, and a server that is killed under them."""

import sys
import time

from tests.benchmarks.common import databases, on_the_floor, percentile, report, target, timed
from tests.support.crowd import Player, faults, kill_repeatedly, playing

PLAYERS = 100
WHOLE_GAMES_SECONDS = 60  # a game of ten rows is 51 moves
STEP_SECONDS = 10
STEP = 25
ON_TIME = 0.97  # A load is held with this share of its moves made, no error, and a p99 under 1 s.
SHARE_OF_THE_FLOOR = 0.4
KILLS = 20
WORKERS = ("--workers", "2")


class OnTheFloor:
    def __init__(self, site):
        self.wire, self.times, self.faults = on_the_floor(site), [], []

    def step(self):
        self.times.append(timed(self.wire.post("/floor/")))


def load():
    for name, new_site in databases():
        with new_site(*WORKERS) as site:
            report(f"A move a second each, {name}")
            players = [Player(site, seed) for seed in range(PLAYERS)]
            for ahead, player in enumerate(players):  # or all would end a game in the same second
                for _move in range(ahead % 50):
                    player.step()
            share, p99 = _run(players, WHOLE_GAMES_SECONDS)
            _share, floor = _run([OnTheFloor(site) for _ in players], STEP_SECONDS)
            report(f"  {PLAYERS} players, p99", f"{p99:.1f} ms", f"the floor's: {floor:.1f} ms")
            report("  Moves made, of those due", f"{share:.1%}", "", f">= {ON_TIME:.0%}")
            _report_faults(site, players)
            held = _greatest_load(players, lambda seed: Player(site, seed))
            floor = _greatest_load([], lambda seed: OnTheFloor(site))
            goal = target(f">= {SHARE_OF_THE_FLOOR:.0%}", held >= SHARE_OF_THE_FLOOR * floor)
            report("  Greatest load held", f"{held} players", f"the floor: {floor}", goal)


def kills():
    for name, new_site in databases():
        with new_site(*WORKERS) as site:
            report(f"kill -9, {KILLS} times, {name}")
            players = [Player(site, seed, patient=True) for seed in range(PLAYERS)]
            kill_repeatedly(site, players, times=KILLS, pause=1)
            while any(not (player.games_finished or player.faults) for player in players):
                with playing(players, pause=0.5):
                    time.sleep(2)
            report("  Moves that met an outage", str(sum(player.outages for player in players)))
            _report_faults(site, players)


def _run(players, seconds):
    """The share of the moves due that were made, and their 99th percentile in ms."""
    for player in players:
        player.times.clear()
    with playing(players, pause=1):
        time.sleep(seconds)
    times = [taken for player in players for taken in player.times]
    return len(times) / (len(players) * seconds), percentile(times, 99) * 1000


def _greatest_load(players, new_player):
    """More join at each step, and the others play on, so that games end and start meanwhile."""
    held = 0
    while True:
        players += map(new_player, range(len(players), max(held + STEP, PLAYERS)))
        share, p99 = _run(players, STEP_SECONDS)
        if share < ON_TIME or p99 > 1000 or any(player.faults for player in players):
            return held
        held = len(players)


def _report_faults(site, players):
    found = faults(site, players)
    moves = sum(len(player.times) for player in players)
    games = sum(player.games_finished for player in players)
    answered = f"{moves} moves answered, {games} whole games"
    report("  Errors, lost or doubled moves", str(len(found)), answered, "= 0")
    if found:
        sys.exit("\n".join(found[:10]))
