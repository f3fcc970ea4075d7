"""Rooms on a real server: filling one over HTTP, and what a browser takes from its pages."""

import html
import re
from urllib.parse import urlencode
from uuid import UUID

RACE = {
    **{"type": "mini", "level": "normal", "repeats": "on"},
    **{"way": "race", "rounds_wanted": 3, "games_for_two": 2, "clock": "last_call"},
}


def fill_room(host, *others, **choices):
    """Each is a `Wire`. Returns the room's address."""
    host.sit_down()
    address = _submit(host, "/rooms/")
    _submit(host, f"{address}settings/", **RACE | choices)
    for number, wire in enumerate(others, start=2):
        wire.get(address)
        _submit(wire, address, name=f"Player {number}")
    return address


def _submit(wire, path, **fields):
    answer = wire.post(path, htmx=False, **fields)
    assert answer.status == 302, f"{path}: {answer.status} {answer.text}"
    return answer.headers["Location"]


def secrets(site):
    """Those of the games that are being played, by a look into the database."""
    games = site.query("SELECT id, secret FROM games_game WHERE ended_at IS NULL")
    return {str(UUID(str(game_id))): secret for game_id, secret in games}


class LivePage:
    """A page that asks for news, as `static/games/watching.js` has it do."""

    def __init__(self, path, text):
        self.source = html.unescape(_find(r'data-news="(.+?)"', text))
        self.seen = html.unescape(_find(r'data-seen="(.*?)"', text))
        self.game_id = _find(r'data-game="(.+?)"', text)
        self.starts_in = int(_find(r'data-starts-in="(\d+)"', text) or 0)
        form = _find(r'(?s)<form id="in-room"(.*?)</form>', text)
        self.form = dict(re.findall(r'name="(.+?)" value="(.*?)"', form))
        self.headers = {
            "HX-Request": "true",
            "HX-Current-URL": path,
            "Mastermind-Version": _find(r'"Mastermind-Version": "(.*?)"', text),
        }

    @property
    def news_address(self):
        return f"{self.source}{'&' if '?' in self.source else '?'}{urlencode({'seen': self.seen})}"


def stage_in(text):
    return _find(r'data-stage="(\w+)"', text)


def step_to_start(text):
    """What the button for the next round, or for Play again, would send."""
    return _find(r'id="start"[^>]* value="(\d+)"', text)


def rows_in(text):
    """For each board with a row: its seat, whether it is one's own, and how many rows it has."""
    boards = r'id="rival-(\d+)" class="rival( own)?[^>]*>\s*<div[^>]*: (?:row|solved in) (\d+)'
    return [(seat, bool(own), int(rows)) for seat, own, rows in re.findall(boards, text)]


def _find(pattern, text):
    found = re.search(pattern, text)
    return found[1] if found else ""
