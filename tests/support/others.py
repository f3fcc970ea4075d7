"""Daily games and challenges, started as a browser starts them."""

from datetime import datetime

from django.utils import timezone

from games.models import Game
from tests.support.games import Guest


def set_clock(monkeypatch, moment):
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(moment))


def follow_to_game(guest, response):
    guest.game = Game.objects.get(pk=response.url.split("/")[2])
    return guest.game


def start_daily(guest, game_type="mini", **fields):
    return follow_to_game(guest, guest.post("/daily/", {"type": game_type, **fields}))


def solve(guest, rows=1):
    secret = guest.game.secret
    miss = ("2" if secret[0] == "1" else "1") * len(secret)
    for row in range(1, rows):
        guest.confirm(miss, row=row)
    return guest.confirm(secret, row=rows)


def send_challenge(sender, secret="1234", **rules):
    """Returns its link."""
    fields = {"type": "mini", "level": "normal", "repeats": "on", **rules}
    follow_to_game(sender, sender.post("/challenges/", fields))
    return sender.send_row("confirm-code", secret, row=0, htmx=False).url


def take_up(link, name="", friend=None):
    friend = friend or Guest()
    follow_to_game(friend, friend.post(link, {"name": name}))
    return friend
