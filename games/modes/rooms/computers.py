"""Computer players. Each is asked for one guess at a time, and shown only its own hints."""

from functools import lru_cache
from random import Random

from django.utils.crypto import salted_hmac

from games import coach
from games.modes.rooms.models import Room, Seat, Strength
from games.rules import Code, Rules, play
from games.rules.play import Placement
from games.rules.state import Turn

FORGETS = 0.4  # the chance that a careless player overlooks a hint, for each hint and guess


def whole_game(rules: Rules, seat: Seat, secret: Code) -> tuple[Turn, ...]:
    """Remembered, so that it can be worked out before the room is locked."""
    # Keyed, or a rival could follow its guesses from its counts of pins.
    seed = salted_hmac(__name__, f"{seat.pk} {seat.entries.count()}").hexdigest()
    return _whole_game(rules, secret, seat.strength, seed)


def think_ahead(room: Room, secret: Code) -> None:
    for seat in room.seats.seated().exclude(strength=""):
        whole_game(room.rules, seat, secret)


@lru_cache(maxsize=256)
def _whole_game(rules: Rules, secret: Code, strength: str, seed: str) -> tuple[Turn, ...]:
    state, random = play.start(rules, secret), Random(seed)
    while not state.over:
        guess = _guess(rules, state.turns, strength, random)
        state = play.confirm(state, Placement(state.row, guess, state.hand.pinned, stamp=1))
    return state.turns


def _guess(rules: Rules, turns: tuple[Turn, ...], strength: str, random: Random) -> Code:
    if strength == Strength.EXPERT and (suggestion := coach.suggestion(rules, turns)):
        return suggestion
    if strength == Strength.CARELESS and not rules.strict:
        turns = tuple(turn for turn in turns if random.random() >= FORGETS)
    return coach.any_that_fits(rules, turns, share=random.random())
