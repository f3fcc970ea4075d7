"""What a guess earns, and where its pins go."""

from collections.abc import Sequence
from enum import StrEnum
from random import SystemRandom
from typing import NamedTuple

from games.rules import errors


class Pin(StrEnum):
    BLACK = "b"
    WHITE = "w"
    NONE = "."


class Score(NamedTuple):
    black: int
    white: int

    @classmethod
    def of(cls, pins: Sequence[Pin]) -> "Score":
        return cls(black=pins.count(Pin.BLACK), white=pins.count(Pin.WHITE))

    def pins(self, *, holes: int) -> tuple[Pin, ...]:
        """The pins in order: black, white, then the holes that stay empty."""
        empty = holes - self.black - self.white
        return (Pin.BLACK,) * self.black + (Pin.WHITE,) * self.white + (Pin.NONE,) * empty


def score(secret: Sequence[int], guess: Sequence[int]) -> Score:
    """Black for each hole that matches; white for each further peg that the secret also has.

    A colour that stands n times in the guess and m times in the secret earns min(n, m) pins.
    """
    black = sum(hidden == peg for hidden, peg in zip(secret, guess, strict=True))
    pins = sum(min(secret.count(colour), guess.count(colour)) for colour in set(guess))
    return Score(black=black, white=pins - black)


def scatter(earned: Score, *, holes: int) -> tuple[Pin, ...]:
    """Put the pins in random places. Given only the counts, the places can betray nothing."""
    return tuple(SystemRandom().sample(earned.pins(holes=holes), holes))


def read_pins(text: str) -> tuple[Pin, ...]:
    """The pins that a codemaker has placed, such as "bww"."""
    if not set(text) <= {Pin.BLACK, Pin.WHITE}:
        raise errors.NotAPin
    return tuple(map(Pin, text))
