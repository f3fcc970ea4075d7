"""Simulated players, who play whole games and remember each move that was answered."""

import random
import re
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from uuid import UUID

from tests.support.server import wait_until
from tests.support.wire import OUTAGES, Wire


class Player:
    """Places four pegs and confirms, and so on."""

    def __init__(self, site, seed, *, patient=False):
        self.patient = patient  # whether an outage is to be expected
        self.site, self.last_process = site, site.process
        self.wire, self.random = Wire(site), random.Random(seed)
        self.answered = defaultdict(list)  # the guesses of each game
        self.times, self.faults = [], []
        self.outages = self.games_finished = 0
        self.row, self.pegs, self.stamp, self.over = 1, "", 0, False
        self.wire.sit_down()

    def step(self):
        hand = {"row": self.row, "pinned": "...."}
        if self.over:
            answer = self._send("next")
            self.wire.game_id = re.search(r'data-game="(.+?)"', answer)[1]
            self.row, self.over = 1, False
        elif len(self.pegs) < 4:
            pegs = self.pegs + self.random.choice("123456")
            self._send("place", pegs=pegs.ljust(4, "."), stamp=self.stamp + 1, **hand)
            self.pegs, self.stamp = pegs, self.stamp + 1
        else:
            answer = self._send("confirm", pegs=self.pegs, stamp=self.stamp, **hand)
            self.answered[UUID(self.wire.game_id)].append(self.pegs)
            self.row, self.pegs, self.stamp = self.row + 1, "", 0
            self.over = 'data-phase="over"' in answer
            self.games_finished += self.over

    def _send(self, move, **fields):
        if self.patient and self.site.process is not self.last_process:
            self._wait_for_the_server()  # It has restarted between two moves.
        while True:
            try:
                answer = self.wire.move(move, **fields)
            except OUTAGES:
                if not self.patient:
                    raise
                self._wait_for_the_server()
                continue
            self.times.append(answer.seconds)
            assert answer.status in (200, 204), f"{move}: {answer.status} {answer.text}"
            assert "refusal" not in answer.text, f"{move} was refused: {answer.text}"
            return answer.text

    def _wait_for_the_server(self):
        """Before anything is sent again, the board must be no older than the last answer."""
        self.outages += 1
        page, deadline = None, time.monotonic() + 60
        while page is None:
            assert time.monotonic() < deadline, "the server did not come back"
            try:
                page = self.wire.get("/").text
            except OUTAGES:
                time.sleep(0.1)
        self.last_process = self.site.process
        game, stamp, row = re.search(
            r'(?s)data-game="(.+?)".*?data-stamp="(\d+)".*?name="row" value="(\d+)"', page
        ).groups()
        if game == self.wire.game_id:
            assert (int(row), int(stamp)) >= (self.row, self.stamp), "an answered move is lost"
        else:
            assert self.over, "a game is lost"


@contextmanager
def playing(players, *, pause):
    """Each player makes a move every `pause` seconds, or as soon after as the server allows."""
    stop = threading.Event()

    def play(player, due):
        try:
            while not stop.wait(max(0, due - time.monotonic())):
                player.step()
                due = max(due + pause, time.monotonic())
        except Exception as fault:
            player.faults.append(repr(fault))

    start = time.monotonic()
    threads = [
        threading.Thread(target=play, args=(player, start + pause * number / len(players)))
        for number, player in enumerate(players)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def kill_repeatedly(site, players, *, times, pause):
    """Each kill comes once every player has had an answer from the new server."""
    jitter = random.Random(times)
    with playing(players, pause=pause):
        for _kill in range(times):
            wait_for_a_move_by_each(players)
            time.sleep(jitter.random() * pause)
            site.kill(workers_too=True)
            site.start()
        wait_for_a_move_by_each(players)


def wait_for_a_move_by_each(players):
    before = {player: len(player.times) for player in players}
    wait_until(lambda: all(len(p.times) > moves or p.faults for p, moves in before.items()), 120)


def faults(site, players, logged="WARNING|ERROR|Traceback"):
    """All that went wrong, and each game whose stored rows are not just the answered ones."""
    stored = defaultdict(list)
    for game_id, pegs in site.query(
        "SELECT game_id, pegs FROM games_guess JOIN games_hint ON guess_id = id"
        ' ORDER BY game_id, "row"'
    ):
        stored[UUID(str(game_id))].append(pegs)
    answered = {game: rows for player in players for game, rows in player.answered.items()}
    return [
        *(fault for player in players for fault in player.faults),
        *(f"game {game} differs" for game, rows in answered.items() if stored[game] != rows),
        *re.findall(rf".*(?:{logged}).*", site.output),
    ]
