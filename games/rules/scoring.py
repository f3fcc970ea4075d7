"""What a guess earns, and where its pins go."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from random import SystemRandom
from typing import NamedTuple, TypeAlias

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


# What a hint tells: the two counts or, with aligned hints, the pin of each hole.
Feedback: TypeAlias = Score | tuple[Pin, ...]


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


def align(secret: Sequence[int], guess: Sequence[int]) -> tuple[Pin, ...]:
    """Each peg's own pin. Where a colour has fewer white pins than pegs, the first get them."""
    pairs = list(zip(secret, guess, strict=True))
    return _aligned(
        guess,
        black=[hidden == peg for hidden, peg in pairs],
        whites=Counter(hidden for hidden, peg in pairs if hidden != peg),
    )


def realign(guess: Sequence[int], pins: Sequence[Pin]) -> tuple[Pin, ...]:
    """The pins where `align` puts them: a person may give a white to any peg of its colour."""
    pins = (*pins, *(Pin.NONE,) * (len(guess) - len(pins)))
    whites = Counter(peg for peg, pin in zip(guess, pins, strict=True) if pin is Pin.WHITE)
    return _aligned(guess, black=[pin is Pin.BLACK for pin in pins], whites=whites)


def fits(code: Sequence[int], guess: Sequence[int], feedback: Feedback) -> bool:
    """Whether this guess would have been told the same, had the code been the secret."""
    return feedback == (score(code, guess) if isinstance(feedback, Score) else align(code, guess))


def read_pins(text: str, *, gaps: bool = False) -> tuple[Pin, ...]:
    """The pins that a codemaker has placed, such as "bww", or with gaps "b.w"."""
    if not set(text) <= ({*Pin} if gaps else {Pin.BLACK, Pin.WHITE}):
        raise errors.NotAPin
    return tuple(map(Pin, text))


def _aligned(guess: Sequence[int], *, black: list[bool], whites: Counter[int]) -> tuple[Pin, ...]:
    pins = []
    for peg, is_black in zip(guess, black, strict=True):
        if is_black:
            pins.append(Pin.BLACK)
        else:
            pins.append(Pin.WHITE if whites[peg] > 0 else Pin.NONE)
            whites[peg] -= 1
    return tuple(pins)
