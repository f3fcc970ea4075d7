"""Scoring and choosing a guess with aligned hints, whose answer is a pin for each hole.

An answer is a number in base 3, a digit a hole: 0 for no pin, 1 for white, 2 for black. As in
`packed`, all black is the last.
"""

from collections.abc import Sequence

import numpy as np

from games.rules import Pin, Score
from games.solver import packed
from games.solver.packed import BLOCK, Array, Codes, every_code

BUDGET = 400_000  # scorings, each of which is more work than one of `packed`
SECRETS_TO_JUDGE_ON = 1000

_DIGITS = {Pin.NONE: 0, Pin.WHITE: 1, Pin.BLACK: 2}


def answer_of(pins: Sequence[Pin]) -> int:
    return int("".join(str(_DIGITS[pin]) for pin in pins), 3)


def answers(guesses: Codes, secrets: Codes) -> Array:
    """The answer that each guess (a row) gets from each secret (a column)."""
    holes = range(guesses.pegs)
    pegs = [guesses.hole(hole)[:, None] for hole in holes]
    hidden = [secrets.hole(hole) for hole in holes]
    missed = [peg != secret for peg, secret in zip(pegs, hidden, strict=True)]
    numbered = np.zeros((len(guesses), len(secrets)), np.int16)
    for hole in holes:
        # The secret's unmatched pegs of this colour, less those that earlier holes have claimed.
        spare = np.zeros(numbered.shape, np.int8)
        for other in holes:
            spare += (pegs[hole] == hidden[other]) & missed[other]
            if other < hole:
                spare -= (pegs[hole] == pegs[other]) & missed[other]
        numbered = numbered * 3 + np.where(missed[hole], spare > 0, np.int8(2))
    return numbered


def parts(guesses: Codes, secrets: Codes) -> Array:
    """For each guess (a row), how many secrets give each answer (a column)."""
    width = 3**guesses.pegs
    offsets = np.arange(len(guesses))[:, None] * width
    sizes = np.zeros(len(guesses) * width, np.intp)
    for block in secrets.blocks(BLOCK):
        sizes += np.bincount((answers(guesses, block) + offsets).ravel(), minlength=len(sizes))
    return sizes.reshape(-1, width)


def fitting(codes: Codes, guess: Codes, pins: Sequence[Pin]) -> Codes:
    """Those of the codes that would give this guess these pins. The counts are the quick sieve."""
    codes = packed.fitting(codes, guess, packed.answer_of(*Score.of(pins)))
    return codes[answers(guess, codes)[0] == answer_of(pins)]


def best_guess(left: Codes, symbols: int, *, strict: bool) -> Codes:
    """Of a spread of guesses, the one that is expected to leave the fewest codes to find."""
    secrets = left.sample(SECRETS_TO_JUDGE_ON)
    affordable = BUDGET // (len(secrets) + 3**left.pegs // 8)
    guesses = left.sample(affordable // 2)
    if not strict:
        guesses += every_code(left.pegs, symbols, True).sample(affordable // 2)
    to_find = parts(guesses, secrets)[:, :-1]
    return guesses[np.argsort((to_find**2).sum(axis=1), kind="stable")[:1]]
