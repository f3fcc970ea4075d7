"""Simulated people in rooms, who watch and play as browsers do and remember what was answered."""

import asyncio
import math
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from uuid import UUID

from tests.support import crowd
from tests.support.room_pages import LivePage, fill_room, rows_in, secrets, stage_in, step_to_start
from tests.support.server import wait_until
from tests.support.wire import OUTAGES, Wire

POLL_SECONDS = 1
TICK_SECONDS = 0.1  # A page asks at the first tick after its clock has run out.
PEGS = 4
PATIENCE_SECONDS = 60


class Room:
    """A race on mini 4, in which everyone finds the code on row `rows`."""

    def __init__(self, site, *, seats, rounds, rows, patient=False):
        self.site, self.rows = site, rows
        self.patient = patient  # whether an outage is to be expected
        self.plays_again = True
        self.secrets = {}
        wires = [Wire(site) for _seat in range(seats)]
        self.address = fill_room(*wires, rounds_wanted=rounds)
        self.people = [Person(self, wire) for wire in wires]

    @property
    def is_finished(self):
        return all(person.stage == "podium" for person in self.people)

    def secret_of(self, game_id):
        if game_id not in self.secrets:
            self.secrets = secrets(self.site)
        return self.secrets[game_id]

    def delays(self, start, end):
        """For each row sent between these times and each other device, how long it took to show."""
        return [
            other.shown_at.get((person.seat, *row), math.inf) - sent_at
            for person in self.people
            for row, sent_at in person.sent_at.items()
            if start <= sent_at < end
            for other in self.people
            if other is not person
        ]


@dataclass
class Board:
    game_id: str
    secret: str
    opens_at: float
    pegs: str = ""
    stamp: int = 0
    answered: list = field(default_factory=list)

    @property
    def is_solved(self):
        return self.secret in self.answered


class Person:
    """Places four pegs and confirms, and so on. The host also starts each round and match."""

    def __init__(self, room, wire):
        self.room, self.wire = room, wire
        self.random = random.Random(wire.headers["X-Forwarded-For"])
        self.page, self.going_to = None, room.address
        self.seat = self.stage = self.step = self.step_read = ""
        self.boards, self.times, self.faults = [], [], []
        self.sent_at = {}  # by round and row
        self.shown_at = {}  # by seat, round and row
        self.moves = self.outages = 0
        self.started = []  # for each round that it has started, the stage before

    @property
    def answered(self):
        return {UUID(board.game_id): board.answered for board in self.boards}

    async def watch(self):
        """Returns the seconds from this poll to the next."""
        asked_at = time.monotonic()
        if self.going_to:
            await self._open(self.going_to)
            return 0
        answer = await self._ask(self.wire.get, self.page.news_address, self.page.headers)
        assert "hx-refresh" not in answer.headers, "the page was told to load again"
        if address := answer.headers.get("mastermind-go"):
            self.going_to = address
            return 0
        self.page.seen = answer.headers["mastermind-seen"]
        self._read(answer.text)
        if left := int(answer.headers.get("mastermind-clock", 0)):
            until_zero = time.monotonic() - asked_at + left / 1000
            return min(POLL_SECONDS, until_zero + self.random.random() * TICK_SECONDS)
        return POLL_SECONDS

    async def move(self):
        if self.boards and not self.boards[-1].is_solved:
            await self._play(self.boards[-1])
            self.moves += 1
        elif self.page and self.page.game_id:
            self.going_to = self.room.address  # to watch the others
        elif self.step and (self.stage != "podium" or self.room.plays_again):
            if self.step == self.step_read or self.stage == "lobby":
                await self._start()
            self.step_read = self.step  # One move's time goes on reading the standings.

    async def _open(self, path):
        self.going_to = None
        while (answer := await self._ask(self.wire.get, path)).status == 302:
            path = answer.headers["location"]
        page = LivePage(path, answer.text)
        if not page.source:  # The board of a round that has just ended
            self.going_to = self.room.address
            return
        if page.game_id and UUID(page.game_id) not in self.answered:
            # A head start, or the whole room would confirm at the same moment.
            pegs = "1" * self.random.randrange(PEGS + 1)
            opens_at = time.monotonic() + page.starts_in / 1000
            secret = self.room.secret_of(page.game_id)
            self.boards.append(Board(page.game_id, secret, opens_at, pegs))
            self.stage, self.step = "open", ""
        self.page = page
        self._read(answer.text)

    def _read(self, text):
        if stage := stage_in(text):
            self.stage, self.step = stage, step_to_start(text)
        now = time.monotonic()
        for seat, is_own, rows in rows_in(text):
            if is_own:
                self.seat = seat
            for row in range(1, rows + 1):
                self.shown_at.setdefault((seat, len(self.boards), row), now)

    async def _start(self):
        self.started.append(self.stage)
        step, self.stage, self.step = self.step, "starting", ""
        address = self.room.address
        await self._ask(self.wire.post, f"{address}start/", htmx=False, step=step, **self.page.form)
        self.going_to = address

    async def _play(self, board):
        await asyncio.sleep(board.opens_at - time.monotonic())
        row = len(board.answered) + 1
        if len(board.pegs) < PEGS:
            board.pegs, board.stamp = board.pegs + self.random.choice("123456"), board.stamp + 1
            await self._send(board, "place", row, board.pegs.ljust(PEGS, "."))
            return
        guess = board.secret if row == self.room.rows else board.pegs
        self.sent_at[len(self.boards), row] = time.monotonic()
        text = await self._send(board, "confirm", row, guess)
        assert f"Row {row}:" in text, f"row {row} is not in its answer"
        board.answered.append(guess)
        board.pegs, board.stamp = "", 0

    async def _send(self, board, move, row, pegs):
        hand = {"row": row, "pegs": pegs, "pinned": "." * PEGS, "stamp": board.stamp}
        path = f"/games/{board.game_id}/{move}/"
        answer = await self._ask(self.wire.post, path, self.page.headers, **hand)
        assert "refusal" not in answer.text, f"{move} was refused: {answer.text}"
        return answer.text

    async def _ask(self, send, path, *headers, **fields):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                answer = await asyncio.to_thread(send, path, *headers, **fields)
            except OUTAGES:
                if not self.room.patient or time.monotonic() > deadline:
                    raise
                self.outages += 1
                await asyncio.sleep(POLL_SECONDS)
            else:
                self.times.append(answer.seconds)
                assert answer.status in (200, 204, 302), f"{path}: {answer.status} {answer.text}"
                return answer


def people_in(rooms):
    return [person for room in rooms for person in room.people]


@contextmanager
def playing(people, *, pause):
    """Each watches, and makes a move every `pause` seconds or as soon after as it can."""
    stop, phases = Event(), random.Random(len(people))

    async def repeat(person, work, seconds):
        due = time.monotonic() + phases.random() * seconds
        try:
            while not (stop.is_set() or person.faults):
                await asyncio.sleep(min(due - time.monotonic(), POLL_SECONDS))
                if (now := time.monotonic()) >= due and not stop.is_set():
                    wait = await work()
                    due = now + (seconds if wait is None else wait)
        except Exception as fault:
            person.faults.append(repr(fault))

    async def play(person):
        await asyncio.gather(
            repeat(person, person.watch, POLL_SECONDS), repeat(person, person.move, pause)
        )

    async def all_play():
        # So that no request has to wait for a thread. One starts only when all others are busy.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * len(people)))
        await asyncio.gather(*map(play, people))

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
    with playing(people, pause=pause):
        for _kill in range(times):
            _wait_for_answers(people)
            time.sleep(jitter.random() * pause)
            site.kill(workers_too=True)
            site.start()
        _wait_for_answers(people)


def _wait_for_answers(people):
    answers, rows = {person: len(person.times) for person in people}, rows_answered(people)
    wait_until(
        lambda: (
            any(person.faults for person in people)
            or (
                rows_answered(people) > rows
                and all(len(person.times) > before for person, before in answers.items())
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
    with playing(people, pause=pause):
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
        *(
            f"the room's copy of game {game} differs"
            for person in people
            for game, rows in person.answered.items()
            if copies[game] != rows
        ),
    ]
