"""Simulated people in team games, who propose and choose as `team/board.js` has a browser do."""

import math
import re
import time
from itertools import product
from uuid import UUID

from tests.support.claims.reading import COLOURS
from tests.support.room_crowd import Room
from tests.support.room_devices import PEGS, Device
from tests.support.room_pages import stage_in, step_to_start

ROWS = 9  # The last is the code.
MOVES_TO_CHOOSE = 2  # The chooser takes the time of so many, and then confirms.
MOVES_A_PROPOSAL = PEGS + 1  # as long as a row takes in a race


class Onlooker(Device):
    """Notes when each proposal and row is first on its page."""

    row = 1

    def _read(self, text):
        now = time.monotonic()
        self.stage = stage_in(text) or self.stage
        for row in re.findall(r'aria-label="Row (\d+): ', text):
            self.shown_at.setdefault(int(row), now)
            self.row = max(self.row, int(row) + 1)
        for names in re.findall(r'"Proposal: (.*?)\. ', text):
            pegs = "".join(str(COLOURS.index(name)) for name in names.split(", "))
            self.shown_at.setdefault(pegs, now)


class Member(Onlooker):
    def __init__(self, room, wire):
        super().__init__(room, wire, room.address)
        self.step, self.turn, self.latest_turn, self.is_chooser = "", 0, 0, False
        self.opens_at, self.stamp, self.made = math.inf, 0, 0
        self.sent_at = {}  # by a proposal's pegs or a row's number, with the row that it was for
        self.proposal = self.being_proposed = None  # each with its row
        self.confirmed = {}

    async def watch(self):
        seconds = await super().watch()
        if self.page and self.page.game_id and self.latest_turn > self.turn:
            board = f"/board/{self.page.game_id}/"
            self._read((await self._ask(self.wire.get, board, self.page.headers)).text)
        return seconds

    def _arrive_at(self, page):
        super()._arrive_at(page)
        self.opens_at = time.monotonic() + page.starts_in / 1000 if page.game_id else math.inf

    def _read(self, text):
        if f'data-rows-used="{self.row}"' not in text:  # The latest row is not the one it is at.
            text = re.sub("<template data-rows-shown.*?</template>", "", text, flags=re.DOTALL)
        super()._read(text)
        self.step = step_to_start(text) or self.step
        if found := re.search(r'id="team-news" data-turn="(\d+)', text):
            self.latest_turn = int(found[1])
        if (found := re.search(r'id="actions" data-turn="(\d+)', text)) and int(
            found[1]
        ) > self.turn:
            self.turn, self.is_chooser, self.made = int(found[1]), 'id="confirm"' in text, 0

    async def move(self):
        if self.stage == "lobby" and self.step:
            self.stage = "starting"
            start = f"{self.room.address}start/"
            await self._ask(self.wire.post, start, htmx=False, step=self.step, **self.page.form)
            self.go_to(self.room.address)
        elif time.monotonic() >= self.opens_at and self.row <= ROWS:
            chooses = self.is_chooser and (
                self.made >= MOVES_TO_CHOOSE or not self.room.plays_again
            )
            self.made += 1
            if chooses:
                await self._confirm()
            elif self.random.random() < 1 / MOVES_A_PROPOSAL:
                await self._propose()

    async def _propose(self):
        row, pegs = self.being_proposed = self.row, self.room.another_code(self.page.game_id)
        sent_at = time.monotonic()
        if "Proposed." in await self._send("propose", row, pegs):
            self.proposal, self.sent_at[pegs] = (row, pegs), (sent_at, row)

    async def _confirm(self):
        row, game, sent_at = self.row, self.page.game_id, time.monotonic()
        pegs = self.room.secret_of(game) if row == ROWS else self.room.another_code(game)
        if "is-refusal" not in await self._send("confirm", row, pegs):
            self.confirmed[row], self.sent_at[row] = pegs, (sent_at, row)

    async def _send(self, move, row, pegs):
        self.stamp += 1
        fields = {"row": row, "pegs": pegs, "pinned": "." * PEGS, "stamp": self.stamp}
        path = f"/games/{self.page.game_id}/{move}/"
        answer = await self._ask(self.wire.post, path, self.page.headers, **fields)
        self.times.append(answer.seconds)
        self._read(answer.text)
        return answer.text


class Team(Room):
    """One round on mini 4, in which no code is proposed twice."""

    person_class = Member
    choices = {"way": "team"}

    def __init__(self, site, *, seats, patient=False):
        super().__init__(site, seats=seats, rounds=1, rows=ROWS, screens=1, patient=patient)
        self.screens = [Onlooker(self, one.wire, one.going_to) for one in self.screens]
        self.codes = map("".join, product("123456", repeat=PEGS))

    def another_code(self, game_id):
        return next(code for code in self.codes if code != self.secret_of(game_id))

    def delays(self, start, end, *, of, on_screens=False):
        """`of` is `str` for proposals and `int` for rows. A row takes its proposals' place.

        A big screen shows twelve proposals at most, so it is timed on those that it shows.
        """
        return [
            min(other.shown_at.get(key, math.inf) for key in (what, row)) - sent_at
            for person in self.people
            for what, (sent_at, row) in person.sent_at.items()
            if isinstance(what, of) and start <= sent_at < end
            for other in (self.screens if on_screens else self.people)
            if other is not person and not (on_screens and self._was_crowded_out(what, row))
        ]

    def _was_crowded_out(self, what, row):
        made = [
            (sent_at, pegs)
            for person in self.people
            for pegs, (sent_at, its_row) in person.sent_at.items()
            if isinstance(pegs, str) and its_row == row
        ]
        return len(self.people) > 12 and what in [pegs for _at, pegs in sorted(made)[11:]]

    def losses(self):
        """Answered rows and proposals that the database lacks. Call it while no move is made."""
        query = """
            SELECT game_id, e."rows", pegs FROM games_roundentry AS e
            LEFT JOIN games_proposal ON entry_id = e.id"""
        stored = {UUID(str(game)): rest for game, *rest in self.site.query(query)}
        for person in self.people:
            if person.page and person.page.game_id:
                rows, proposal = stored[UUID(person.page.game_id)]
                rows = dict(enumerate(re.findall(r"(\w+):", rows), start=1))
                if not person.confirmed.items() <= rows.items():
                    yield f"{person.confirmed} were confirmed, and {rows} are stored"
                held = (len(rows) + 1, proposal)
                is_due = person.proposal and person.proposal[0] == held[0]
                if is_due and held not in (person.proposal, person.being_proposed):
                    yield f"{person.proposal} was proposed, and {held} is stored"
