"""Computer players. Each is asked for one guess at a time, and shown only its own hints."""

from random import Random
from typing import TypeAlias

from django.utils.crypto import salted_hmac

from games import coach, slow
from games.modes.rooms.models import Room, Seat, Strength
from games.rules import Code, Rules, play
from games.rules.play import Placement
from games.rules.state import State, Turn

GamesBySeat: TypeAlias = dict[int, tuple[Turn, ...]]

FORGETS = 0.4  # the chance that a careless player overlooks a hint, for each hint and guess


def play_in_advance(room: Room, secret: Code) -> GamesBySeat:
    """It is slow, so call it before the room is locked."""
    seats = room.seats.seated().exclude(strength="")
    return {seat.pk: whole_game(room.rules, seat, secret) for seat in seats}


def whole_game(rules: Rules, seat: Seat, secret: Code) -> tuple[Turn, ...]:
    # Keyed, or a rival could follow its guesses from its counts of pins.
    seed = salted_hmac(__name__, f"{seat.pk} {seat.entries.count()}").hexdigest()
    return game_of(rules, secret, seat.strength, seed)


def game_of(rules: Rules, secret: Code, strength: str, seed: str) -> tuple[Turn, ...]:
    """Anyone can ask what the coach would guess, so it thinks with holes and colours shuffled."""
    slow.wait_for_turn(slow.COMPUTER_PLAYERS)
    random = Random(seed)
    holes = random.sample(range(rules.pegs), rules.pegs)
    colours = random.sample(rules.palette, len(rules.palette))
    shuffled = tuple(rules.palette[colours.index(secret[hole])] for hole in holes)
    real_colour = dict(zip(rules.palette, colours, strict=True))

    thought, real = play.start(rules, shuffled), play.start(rules, secret)
    while not real.over:
        guess = _guess(rules, thought.turns, strength, random)
        real_guess = tuple(
            real_colour[peg] for _hole, peg in sorted(zip(holes, guess, strict=True))
        )
        thought, real = _after(thought, guess), _after(real, real_guess)
    return real.turns


def _after(state: State, guess: Code) -> State:
    return play.confirm(state, Placement(state.row, guess, state.draft.locked, stamp=1))


def _guess(rules: Rules, turns: tuple[Turn, ...], strength: str, random: Random) -> Code:
    if strength == Strength.EXPERT and (suggestion := coach.suggestion(rules, turns)):
        return suggestion
    if strength == Strength.CARELESS and not rules.strict:
        turns = tuple(turn for turn in turns if random.random() >= FORGETS)
    return coach.any_that_fits(rules, turns, share=random.random())
