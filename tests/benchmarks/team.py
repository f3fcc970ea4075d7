"""Team games: how soon a proposal and a row are on the others' devices, and a killed server."""

import math
import random
import sys
import time

from games.modes.rooms.models import MOST_SEATS
from tests.benchmarks.common import databases, report, target
from tests.benchmarks.load import WORKERS
from tests.support.room_crowd import devices_in, finish_matches, people_in, playing
from tests.support.server import wait_until
from tests.support.team_crowd import Team

MOVE_SECONDS = 3
WARM_UP_SECONDS, SECONDS = 7, 45
SEATS = (MOST_SEATS, 4, 4, 4)
KILLS = 10
TARGETS = {(4, False): 0.2, (MOST_SEATS, False): 0.5, (4, True): 0.3, (MOST_SEATS, True): 0.3}


def room_teams():
    for name, new_site in databases():
        report(f"Teams, {name}")
        with new_site(*WORKERS) as site:
            _delays([Team(site, seats=seats) for seats in SEATS])
        with new_site(*WORKERS) as site:
            _kills(site, [Team(site, seats=seats, patient=True) for seats in SEATS])


def _delays(teams):
    with playing(devices_in(teams), pause=MOVE_SECONDS):
        time.sleep(WARM_UP_SECONDS)
        start = time.monotonic()
        time.sleep(SECONDS)
    _stop_on_faults(teams)
    for (seats, on_screens), most in TARGETS.items():
        for what, of in (("a proposal", str), ("a row", int)):
            delays = sorted(
                delay
                for team in teams
                if len(team.people) == seats
                for delay in team.delays(start, start + SECONDS - 2, of=of, on_screens=on_screens)
            )
            p95 = delays[math.ceil(len(delays) * 0.95) - 1]
            report(
                f"  Of {seats}, {what} to {'its screen' if on_screens else 'the others'}, p95",
                f"{p95:.2f} s, of {len(delays)}",
                f"the quickest: {delays[0]:.2f} s",
                target(f"<= {most} s", p95 <= most),
            )


def _kills(site, teams):
    people, jitter, lost = people_in(teams), random.Random(KILLS), []

    def answered():
        return sum(len(person.sent_at) for person in people)

    with playing(devices_in(teams), pause=MOVE_SECONDS):
        for _kill in range(KILLS):
            enough = answered() + len(people) // 4
            wait_until(lambda enough=enough: answered() >= enough, 60)
            time.sleep(jitter.random())
            site.kill(workers_too=True)
            lost += [loss for team in teams for loss in team.losses()]
            site.start()
    finish_matches(teams, pause=0.5, seconds=90)
    _stop_on_faults(teams)
    finished = sum(team.is_finished for team in teams)
    baseline = f"{answered()} rows and proposals answered"
    report(f"  Lost in {KILLS} times kill -9", str(len(lost)), baseline, target("= 0", not lost))
    goal = target(f"= {len(teams)}", finished == len(teams))
    report("  Teams that finished", str(finished), "", goal)


def _stop_on_faults(teams):
    if found := [fault for device in devices_in(teams) for fault in device.faults]:
        sys.exit("\n".join(found[:10]))
