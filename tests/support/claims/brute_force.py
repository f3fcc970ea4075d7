"""What is so in a game, found by trying every code. Only the coach's guess is the solver's."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from games.rules import Rules
from games.solver import suggest
from tests.support.plain import plain_pins, plain_score


@cache
def every_code(rules):
    codes = product([*range(1, rules.colours + 1), *[0] * rules.empty], repeat=rules.pegs)
    return [code for code in codes if rules.repeats or len(set(code)) == rules.pegs]


def hint_for(rules, code, guess):
    return plain_pins(code, guess) if rules.aligned else plain_score(code, guess)


@cache
def fitting(rules, secret, guesses):
    if not guesses:
        return every_code(rules)
    guess, hint = guesses[-1], hint_for(rules, secret, guesses[-1])
    earlier = fitting(rules, secret, guesses[:-1])
    return [code for code in earlier if hint_for(rules, code, guess) == hint]


@cache
def _coachs_guess(rules, secret, guesses):
    return suggest(rules, [(guess, hint_for(rules, secret, guess)) for guess in guesses])


@cache
def _parts(rules, secret, guesses, guess):
    return Counter(hint_for(rules, code, guess) for code in fitting(rules, secret, guesses))


@dataclass(eq=False)
class Facts:
    """Of one game. Rows count from 1."""

    rules: Rules
    secret: tuple
    guesses: tuple = ()
    earlier_games: list = field(default_factory=list)  # of this player, with these rules
    code_was_seen: bool = False
    coached: bool = False
    gave_up: bool = False
    row: int = 0  # the one that "it" stands for
    draft: tuple = ()  # with None for an open hole
    steps: object = None  # what has been explained: a `Reasoning`
    line: list = field(default_factory=list)  # of the chart under You, in rows
    average: float | None = None  # the player's figure, once a page has given it

    def __str__(self):
        codes = " ".join("".join(map(str, code)) for code in (self.secret, *self.guesses))
        return f"{self.rules.key}, code and rows {codes}, row {self.row}, in hand {self.draft}"

    @property
    def used(self):
        return len(self.guesses)

    @property
    def rows(self):
        return range(1, self.used + 1)

    @property
    def won(self):
        return self.secret in self.guesses

    @property
    def is_over(self):
        return self.won or self.gave_up or self.used == self.rules.rows

    @property
    def helped(self):
        return self.code_was_seen or self.coached

    def guess(self, row):
        assert row in self.rows
        return self.guesses[row - 1]

    def score(self, row, code=None):
        return plain_score(code or self.secret, self.guess(row))

    def fits(self, code, row):
        guess = self.guess(row)
        return hint_for(self.rules, code, guess) == hint_for(self.rules, self.secret, guess)

    def fitting_only(self, row):
        return fitting(self.rules, self.secret, (self.guess(row),))

    def left_after(self, row):
        return fitting(self.rules, self.secret, self.guesses[:row])

    @property
    def left(self):
        return self.left_after(self.used)

    def could_win(self, row):
        return self.guess(row) in self.left_after(row - 1)

    def coachs_guess(self, row):
        return _coachs_guess(self.rules, self.secret, self.guesses[: row - 1])

    def parts(self, row, guess):
        """How many of the codes that were left before that row would give each hint."""
        return _parts(self.rules, self.secret, self.guesses[: row - 1], guess)

    def rows_needed(self, codes):
        pegs, colours = self.rules.pegs, self.rules.colours + self.rules.empty
        slope = (0.46 + 0.49 * pegs + 0.32 * colours - 1.5) / math.log(colours**pegs / 2)
        return 1 if codes == 1 else 1.5 + slope * math.log(codes / 2)

    def rows_to_come(self, row, guess):
        sizes, wins = self.parts(row, guess), hint_for(self.rules, guess, guess)
        needed = sum(n * self.rows_needed(n) for hint, n in sizes.items() if hint != wins)
        return needed / sizes.total()

    def rows_lost(self, row):
        """As docs/coach.md defines it."""
        if row == self.rules.rows:
            return not self.could_win(row)
        own, coachs = (self.rows_to_come(row, g) for g in (self.guess(row), self.coachs_guess(row)))
        return max(0, round(own - coachs, 6))

    def luck(self, row):
        has_won = self.guess(row) == self.secret
        needed = 0 if has_won else self.rows_needed(len(self.left_after(row)))
        return self.rows_to_come(row, self.guess(row)) - needed

    def may_be_blamed(self, row):
        return self.rows_lost(row) >= 0.25

    @property
    def rows_counted(self):
        return self.used if self.won else self.rules.rows + 1

    @property
    def rows_without_luck(self):
        """As docs/solver.md defines it."""
        return self.rows_counted + sum(map(self.luck, self.rows))
