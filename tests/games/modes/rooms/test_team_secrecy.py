"""Two teams differ only in their secret. Until the end nobody can tell them apart."""

from datetime import timedelta
from random import Random
from uuid import UUID

import pytest
from django.db import transaction
from django.utils import timezone

from games.modes.rooms import keys, snapshots
from games.modes.rooms.models import Room, Seat
from games.modes.rooms.team import rival
from games.rules import Rules, scoring
from tests.games.modes.rooms.test_secrecy import MOVES, text_of
from tests.support import rooms
from tests.support.team_scenes import propose

# The team's rows earn the same from both. One of the proposals is the first of them.
SECRETS, ROWS = ("1234", "2143"), ("5566", "1122")
PAGES = ("", "screen/", "players/", "results/", "results.csv", "show/")


@pytest.mark.parametrize("host_chooses", [False, True])
def test_no_byte_depends_on_the_secret(db, monkeypatch, admin_client, host_chooses):
    now = timezone.now() + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(keys, "draw_key", lambda: "KXRMT")
    monkeypatch.setattr(scoring, "SystemRandom", lambda: Random(1))
    monkeypatch.setattr(rival, "play_in_advance", lambda room, code: rival.TeamsRival("careful", 5))

    @transaction.atomic
    def transcript(secret):
        for remembered in (snapshots._lineup, snapshots._snapshot):
            remembered.cache_clear()  # Both rooms have the same token and versions.
        members = rooms.gather(3, way="team", rules=Rules(4, 6), host_chooses=host_chooses)
        host, fox, wren = members
        Room.objects.update(token=UUID(int=1))
        for number, seat in enumerate(Seat.objects.order_by("pk")):
            Seat.objects.filter(pk=seat.pk).update(seated_at=now - timedelta(seconds=9 - number))
        rooms.start(host.seat, secret)
        host.play(ROWS[0])
        propose(wren.seat, SECRETS[0])
        (host if host_chooses else fox).play(ROWS[1])
        propose(fox.seat, SECRETS[0])
        answers = [admin_client.get(f"/admin/games/{rows}/") for rows in ("guess", "hint")]
        row = {
            "row": 3,
            "pegs": "6655",
            "pinned": "....",
            "stamp": 10**14,
            "spot": "6",
            "mark": "in",
        }
        for member in (fox, host):
            game = member.game
            answers += map(member.open, PAGES)
            answers += map(member.news, ("board", "screen"))
            answers += map(member.get, (f"/history/{game.pk}/", f"/board/{game.pk}/comment/"))
            answers += [member.move(move, **row) for move in MOVES if move != "confirm"]
        wren.press("leave")
        answers += map(wren.get, (f"/history/{wren.game.pk}/", wren.game.get_absolute_url()))
        answers.append(wren.move("review"))
        assert host.room.stage == "open"
        texts = [text_of(answer) for answer in answers]
        transaction.set_rollback(True)
        return texts

    one, other = map(transcript, SECRETS)
    assert any("Proposal: red, blue, green, yellow" in text for text in one)
    for text, twin in zip(one, other, strict=True):
        assert text.splitlines() == twin.splitlines()
