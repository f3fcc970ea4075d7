"""Which rules share a leaderboard, and what a game counts as on it."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from games.rules import Rules
from games.rules.presets import NEWCOMER, PRESETS, Level
from games.rules.ruleset import ROWS

RECENT_GAMES = 20
# On custom boards too. With few rows, one more than the board has would beat a lucky win.
LOSS = ROWS[-1] + 1


class Result(NamedTuple):
    won_in: int | None  # None for a game that was lost, left or helped
    without_luck: float | None = None  # None until it is worked out

    @property
    def is_missing_its_figure(self) -> bool:
        return self.won_in is not None and self.without_luck is None

    @property
    def counts_as(self) -> float:
        """No win counts for more than a loss, so that giving up never pays."""
        if self.won_in is None:
            return LOSS
        return self.won_in if self.without_luck is None else min(self.without_luck, LOSS)


def average_of(results: Iterable[Result]) -> float:
    """Rounded as it is shown, so that those who look level share a place."""
    return round(fmean(result.counts_as for result in results), 2)


def board_of(rules: Rules) -> Rules:
    """The rules that a leaderboard goes by: those of the normal level, or a custom board's own."""
    preset = PRESETS.get(rules)
    return replace(preset, level=Level.NORMAL).rules if preset else rules


def keys_sharing(rules: Rules) -> list[str]:
    preset = PRESETS.get(rules)
    return [replace(preset, level=level).rules.key for level in Level] if preset else [rules.key]


def in_order(boards: Iterable[Rules]) -> list[Rules]:
    """mini 4, then the types with the fewest options, and custom boards last."""

    def order(board: Rules) -> tuple[bool, bool, int, str]:
        preset = PRESETS.get(board)
        options = board.key.count("-") + bool(preset and preset.extra_colour)
        return board != NEWCOMER.rules, preset is None, options, board.key

    return sorted(boards, key=order)
