"""The score of a match, kept as it is on the table. Its two sides are 0 and 1."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules.ruleset import Rules
from games.rules.state import Outcome


class Result(NamedTuple):
    number: int
    outcome: Outcome
    rows_used: int
    conceded: bool


def codemaker_side(number: int) -> int:
    """The side that places the secret in this game of a match, counted from 1."""
    return (number - 1) % 2


def for_codemaker(rules: Rules, result: Result) -> int:
    """One a row, or all and one more if the code held or the codebreaker took help."""
    if result.outcome is Outcome.UNPLAYED:
        return 0
    is_solved = result.outcome is Outcome.WON and not result.conceded
    return result.rows_used if is_solved else rules.rows + 1


def totals(rules: Rules, results: Iterable[Result]) -> tuple[int, int]:
    sides = [0, 0]
    for result in results:
        sides[codemaker_side(result.number)] += for_codemaker(rules, result)
    return sides[0], sides[1]
