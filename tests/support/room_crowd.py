"""Rooms full of simulated devices, and playing in them all at once.

For another way to play, subclass `Room` with its `choices`, and `Person` with its `move` and
`_read`.
"""

import asyncio
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from uuid import UUID

from tests.support import crowd
from tests.support.room_devices import POLL_SECONDS, TICK_SECONDS, Person, Screen
from tests.support.room_pages import fill_room, secrets
from tests.support.server import wait_until
from tests.support.wire import Wire


class Room:
    """A race on mini 4, in which everyone finds the code on row `rows`."""

    person_class = Person
    choices = {}

    def __init__(self, site, *, seats, rounds, rows, screens=0, patient=False):
        self.site, self.rows = site, rows
        self.patient = patient  # whether an outage is to be expected
        self.plays_again = True
        self.secrets = {}
        wires = [Wire(site) for _seat in range(seats)]
        self.address = fill_room(*wires, rounds_wanted=rounds, **self.choices)
        self.people = [self.person_class(self, wire) for wire in wires]
        self.screens = [Screen(self, Wire(site), f"{self.address}screen/") for _ in range(screens)]

    @property
    def is_finished(self):
        return all(device.stage == "podium" for device in devices_in([self]))

    def secret_of(self, game_id):
        if game_id not in self.secrets:
            self.secrets = secrets(self.site)
        return self.secrets[game_id]

    def delays(self, start, end, *, on_screens=False):
        """For each row sent between these times and each other device, how long it took to show."""
        return [
            other.when_shown(person.seat, *row) - sent_at
            for person in self.people
            for row, sent_at in person.sent_at.items()
            if start <= sent_at < end
            for other in (self.screens if on_screens else self.people)
            if other is not person
        ]


def people_in(rooms):
    return [person for room in rooms for person in room.people]


def devices_in(rooms):
    return [device for room in rooms for device in (*room.people, *room.screens)]


@contextmanager
def playing(devices, *, pause):
    """Each watches, and makes a move every `pause` seconds or as soon after as it can.

    With a `pause` of None, they only watch.
    """
    stop, phases = Event(), random.Random(len(devices))

    async def repeat(device, work, seconds):
        due = time.monotonic() + phases.random() * seconds
        try:
            while not (stop.is_set() or device.faults):
                await asyncio.sleep(min(due - time.monotonic(), POLL_SECONDS))
                if (now := time.monotonic()) >= due and not stop.is_set():
                    wait = await work()
                    due = now + (seconds if wait is None else wait)
        except Exception as fault:
            device.faults.append(repr(fault))

    async def all_play():
        # So that no request has to wait for a thread. One starts only when all others are busy.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * len(devices)))
        watching = [repeat(device, device.watch, POLL_SECONDS) for device in devices]
        moving = [repeat(device, device.move, pause) for device in devices if pause]
        everyone = asyncio.gather(*watching, *moving)
        while not everyone.done():
            await asyncio.wait([everyone], timeout=TICK_SECONDS)
            # Again and again, since a request may have been on the point of being sent.
            for device in devices:
                if stop.is_set() or device.is_called_away:
                    device.stop_waiting()

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(asyncio.run, all_play())
        try:
            yield
        finally:
            stop.set()
            running.result()


def kill_in_mid_round(site, rooms, *, times, pause):
    """Each kill comes once the new server has answered every device, and taken a row."""
    people, jitter = people_in(rooms), random.Random(times)
    with playing(devices_in(rooms), pause=pause):
        for _kill in range(times):
            _wait_for_answers(people)
            time.sleep(jitter.random() * pause)
            site.kill(workers_too=True)
            site.start()
        _wait_for_answers(people)


def _wait_for_answers(people):
    answers, rows = {person: person.answers for person in people}, rows_answered(people)
    wait_until(
        lambda: (
            any(person.faults for person in people)
            or (
                rows_answered(people) > rows
                and all(person.answers > before for person, before in answers.items())
            )
        ),
        120,
    )


def rows_answered(people):
    return sum(len(board.answered) for person in people for board in person.boards)


def finish_matches(rooms, *, pause, seconds):
    """Play on for at most so long, until every device shows a podium."""
    people, deadline = people_in(rooms), time.monotonic() + seconds
    for room in rooms:
        room.plays_again = False
    with playing(devices_in(rooms), pause=pause):
        while time.monotonic() < deadline and not any(person.faults for person in people):
            if all(room.is_finished for room in rooms):
                return
            time.sleep(0.1)


def faults(site, rooms):
    """Those of any crowd, and each game of which its room has not just the answered rows."""
    people, copies = people_in(rooms), defaultdict(list)
    for game_id, rows in site.query('SELECT game_id, "rows" FROM games_roundentry'):
        copies[UUID(str(game_id))] = re.findall(r"(\w+):", rows)
    return [
        *crowd.faults(site, people),
        *(fault for room in rooms for screen in room.screens for fault in screen.faults),
        *(
            f"the room's copy of game {game} differs"
            for person in people
            for game, rows in person.answered.items()
            if copies[game] != rows
        ),
    ]
