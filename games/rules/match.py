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
    conceded: bool


def codemaker_side(number: int) -> int:
    """The side that places the secret in this game of a match, counted from 1."""
    return (number - 1) % 2


def points(rules: Rules, outcome: Outcome, rows_used: int, conceded: bool = False) -> int:
    """The codemaker's: one a row, or all and one more if it held or the codebreaker took help."""
    if outcome is Outcome.UNPLAYED:
        return 0
    return rows_used if outcome is Outcome.WON and not conceded else rules.rows + 1


def totals(rules: Rules, results: Iterable[Result]) -> tuple[int, int]:
    sides = [0, 0]
    for number, outcome, rows_used, conceded in results:
        sides[codemaker_side(number)] += points(rules, outcome, rows_used, conceded)
    return sides[0], sides[1]
