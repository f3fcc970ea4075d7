"""The computer player that a team plays against."""

import secrets
from typing import NamedTuple

from games.modes.rooms import computers
from games.modes.rooms.models import Room, Strength
from games.rules import Code


class TeamsRival(NamedTuple):
    strength: str
    rows: int | None  # None if it did not find the code


def strength_in(room: Room) -> Strength:
    """That of the room's strongest computer player, if it has one."""
    seated = set(room.seats.seated().values_list("strength", flat=True))
    return next((one for one in reversed(Strength) if one in seated), Strength.CAREFUL)


def play_in_advance(room: Room, secret: Code) -> TeamsRival:
    """It is slow, so call it before the room is locked."""
    strength = strength_in(room)
    turns = computers.game_of(room.rules, secret, strength, seed=secrets.token_hex())
    return TeamsRival(strength, len(turns) if turns[-1].guess == secret else None)
