"""Seeded positions under every kind of rules, and the steps that explain them."""

from functools import cache
from itertools import product
from random import Random

from games.rules import Rules, score
from games.rules.scoring import align
from games.solver import explain


@cache
def every_code(rules):
    codes = product(rules.palette, repeat=rules.pegs)
    return [code for code in codes if rules.repeats or len(set(code)) == rules.pegs]


def hint_for(rules, secret, guess):
    return align(secret, guess) if rules.aligned else score(secret, guess)


@cache
def explained(rules, seed):
    """A history of one to five random rows, and its steps."""
    draw = Random(f"{rules.key} {seed}")
    secret = draw.choice(every_code(rules))
    guesses = [tuple(draw.choices(rules.palette, k=rules.pegs)) for _row in range(1 + seed % 5)]
    history = [(guess, hint_for(rules, secret, guess)) for guess in guesses]
    return history, explain(rules, history)


# With how many positions of each are tried.
BOARDS = {
    Rules(3, 5): 40,
    Rules(4, 5): 40,
    Rules(4, 6): 25,
    Rules(4, 6, repeats=False): 40,
    Rules(4, 4, empty=True): 20,
    Rules(4, 5, repeats=False, empty=True): 20,
    Rules(4, 5, aligned=True): 15,
    Rules(4, 5, repeats=False, empty=True, aligned=True): 10,
    Rules(5, 5): 10,
    Rules(5, 6, repeats=False): 15,
    Rules(6, 3): 20,
    Rules(6, 4): 5,
    Rules(6, 3, aligned=True): 5,
}


def every_step():
    for rules, positions in BOARDS.items():
        for seed in range(positions):
            yield from explained(rules, seed)[1]
