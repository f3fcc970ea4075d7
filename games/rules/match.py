"""The score of a match, kept as it is on the table. Its two sides are 0 and 1."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.ruleset import Rules
from games.rules.state import Outcome


class Lineup(NamedTuple):
    """What two people agree on before a match."""

    first_name: str
    second_name: str
    length: int


class Result(NamedTuple):
    number: int
    outcome: Outcome
    rows_used: int


def codemaker_side(number: int) -> int:
    """The side that places the secret in this game of a match, counted from 1."""
    return (number - 1) % 2


def points(rules: Rules, outcome: Outcome, rows_used: int) -> int:
    """The codemaker's: one for each row used, or all the rows and one more if the code held."""
    if outcome is Outcome.UNPLAYED:
        return 0
    return rows_used if outcome is Outcome.WON else rules.rows + 1


def totals(rules: Rules, results: Iterable[Result]) -> tuple[int, int]:
    sides = [0, 0]
    for number, outcome, rows_used in results:
        sides[codemaker_side(number)] += points(rules, outcome, rows_used)
    return sides[0], sides[1]
