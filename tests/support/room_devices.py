"""Simulated devices in a room, which watch and play as browsers do and remember what was answered.

What goes into one device's `sent_at` and the others' `shown_at` has its delay measured.
"""

import asyncio
import math
import random
import time
from dataclasses import dataclass, field
from uuid import UUID

from tests.support.room_pages import LivePage, rows_in, stage_in, step_to_start
from tests.support.waiting import WAIT_HEADER, NewsWire
from tests.support.wire import OUTAGES

POLL_SECONDS = 1  # for a page that was given no ticket
TICK_SECONDS = 0.1  # It asks at the first tick after its clock has run out.
PEGS = 4
PATIENCE_SECONDS = 60
IN_A_ROUND = ("countdown", "open")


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


class Device:
    """Shows one page of a room, and follows its news as `static/games/watching.js` does."""

    def __init__(self, room, wire, address):
        self.room, self.wire, self.news_wire = room, wire, NewsWire(wire)
        self.random = random.Random(wire.headers["X-Forwarded-For"])
        self.page, self.going_to, self.ticket = None, address, None
        self.is_called_away = False
        self.stage, self.round = "", 0
        self.times, self.faults = [], []  # The times are those of its moves.
        self.shown_at = {}  # by seat, round and row
        self.answers = self.outages = 0

    async def watch(self):
        """Returns the seconds from this request to the next."""
        asked_at, self.is_called_away = time.monotonic(), False
        if self.going_to:
            await self._open(self.going_to)
            return 0
        answer = await self._ask(self._get_news, self.page.news_address)
        if answer is None:
            return 0
        assert "hx-refresh" not in answer.headers, "the page was told to load again"
        if address := answer.headers.get("mastermind-go"):
            self.going_to = address
            return 0
        self.page.seen, self.ticket = answer.headers["mastermind-seen"], answer.headers[WAIT_HEADER]
        self._read(answer.text)
        if self.ticket:
            return 0
        if left := int(answer.headers.get("mastermind-clock", 0)):
            until_zero = time.monotonic() - asked_at + left / 1000
            return min(POLL_SECONDS, until_zero + self.random.random() * TICK_SECONDS)
        return POLL_SECONDS

    async def move(self):
        pass

    def when_shown(self, *what):
        return self.shown_at.get(what, math.inf)

    def stop_waiting(self):
        self.is_called_away = True
        self.news_wire.hang_up()

    def go_to(self, address):
        self.going_to = address
        self.stop_waiting()

    def _get_news(self, address):
        """None if the device hung up."""
        ticket, self.ticket = self.ticket, None
        try:
            return self.news_wire.get(
                address, self.page.headers | ({WAIT_HEADER: ticket} if ticket else {})
            )
        except OUTAGES:
            if self.is_called_away:
                return None
            raise

    async def _open(self, path):
        self.going_to = self.ticket = None
        while (answer := await self._ask(self.wire.get, path)).status == 302:
            path = answer.headers["location"]
        page = LivePage(path, answer.text)
        if not page.source:  # The board of a round that has just ended
            self.going_to = self.room.address
            return
        self._arrive_at(page)
        self._read(answer.text)

    def _arrive_at(self, page):
        self.page = page

    def _read(self, text):
        now = time.monotonic()
        for seat, _is_own, rows in rows_in(text):
            for row in range(1, rows + 1):
                self.shown_at.setdefault((seat, self.round, row), now)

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
                if answer:
                    self.answers += 1
                    assert answer.status in (200, 204, 302), (
                        f"{path}: {answer.status} {answer.text}"
                    )
                return answer


class Screen(Device):
    """It shows a round's last rows only as that round's end."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.ended_at = {}  # by round

    def when_shown(self, seat, in_round, row):
        end = self.ended_at.get(in_round, math.inf)
        return min(super().when_shown(seat, in_round, row), end)

    def _read(self, text):
        if stage := stage_in(text):
            self.round += stage in IN_A_ROUND and self.stage not in IN_A_ROUND
            self.stage = stage
            if stage not in IN_A_ROUND:
                self.ended_at.setdefault(self.round, time.monotonic())
        super()._read(text)


class Person(Device):
    """Places four pegs and confirms, and so on. The host also starts each round and match."""

    def __init__(self, room, wire):
        super().__init__(room, wire, room.address)
        self.seat = self.step = self.step_read = ""
        self.boards = []
        self.sent_at = {}  # by round and row
        self.moves = 0
        self.started = []  # for each round that it has started, the stage before

    @property
    def answered(self):
        return {UUID(board.game_id): board.answered for board in self.boards}

    async def move(self):
        if self.boards and not self.boards[-1].is_solved:
            await self._play(self.boards[-1])
            self.moves += 1
        elif self.page and self.page.game_id:
            self.go_to(self.room.address)  # to watch the others
        elif self.step and (self.stage != "podium" or self.room.plays_again):
            if self.step == self.step_read or self.stage == "lobby":
                await self._start()
            self.step_read = self.step  # One move's time goes on reading the standings.

    def _arrive_at(self, page):
        if page.game_id and UUID(page.game_id) not in self.answered:
            # A head start, or the whole room would confirm at the same moment.
            pegs = "1" * self.random.randrange(PEGS + 1)
            opens_at = time.monotonic() + page.starts_in / 1000
            secret = self.room.secret_of(page.game_id)
            self.boards.append(Board(page.game_id, secret, opens_at, pegs))
            self.stage, self.step, self.round = "open", "", len(self.boards)
        super()._arrive_at(page)

    def _read(self, text):
        if stage := stage_in(text):
            self.stage, self.step = stage, step_to_start(text)
        self.seat = next((seat for seat, is_own, _rows in rows_in(text) if is_own), self.seat)
        super()._read(text)

    async def _start(self):
        self.started.append(self.stage)
        step, self.stage, self.step = self.step, "starting", ""
        address = self.room.address
        await self._post(f"{address}start/", htmx=False, step=step, **self.page.form)
        self.go_to(address)

    async def _play(self, board):
        await asyncio.sleep(board.opens_at - time.monotonic())
        row = len(board.answered) + 1
        if len(board.pegs) < PEGS:
            board.pegs, board.stamp = board.pegs + self.random.choice("123456"), board.stamp + 1
            await self._send(board, "place", row, board.pegs.ljust(PEGS, "."))
            return
        guess = board.secret if row == self.room.rows else board.pegs
        self.sent_at[self.round, row] = time.monotonic()
        text = await self._send(board, "confirm", row, guess)
        assert f"Row {row}:" in text, f"row {row} is not in its answer"
        board.answered.append(guess)
        board.pegs, board.stamp = "", 0

    async def _send(self, board, move, row, pegs):
        hand = {"row": row, "pegs": pegs, "pinned": "." * PEGS, "stamp": board.stamp}
        path = f"/games/{board.game_id}/{move}/"
        answer = await self._post(path, self.page.headers, **hand)
        assert "refusal" not in answer.text, f"{move} was refused: {answer.text}"
        return answer.text

    async def _post(self, path, *headers, **fields):
        answer = await self._ask(self.wire.post, path, *headers, **fields)
        self.times.append(answer.seconds)
        return answer
