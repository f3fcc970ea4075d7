"""The solver. It is given rules and a history, never a secret, and is deterministic.

Importing it loads NumPy, so the site does that only when the coach is first used.
"""

from games.rules import Code, Row, Rules
from games.rules.puzzles import Puzzle
from games.rules.steps import Step
from games.solver.findings import codes_left, contradiction
from games.solver.luck import rows_without_luck
from games.solver.position import History, Position
from games.solver.puzzles import make_puzzle
from games.solver.review import rows_lost
from games.solver.steps import explain

__all__ = [
    "History",
    "Puzzle",
    "Step",
    "codes_left",
    "contradiction",
    "explain",
    "make_puzzle",
    "remaining",
    "rows_lost",
    "rows_without_luck",
    "ruled_out_by",
    "suggest",
]


def remaining(rules: Rules, history: History) -> int:
    """How many secrets fit all the hints."""
    return len(Position.of(rules, history).left)


def suggest(rules: Rules, history: History) -> Code:
    """A strong next guess. Raises `NoCodeFits`, with the row, if the hints contradict."""
    return Position.checked(rules, history).suggestion()


def ruled_out_by(rules: Rules, history: History, pegs: Row) -> int | None:
    """The first row after which no secret can have these pegs: 0 for the rules, None for no row."""
    position = Position.opening(rules).with_pegs(pegs)
    for row, (guess, hint) in enumerate(history):
        if not len(position.left):
            return row
        position = position.after(guess, hint)
    return None if len(position.left) else len(position.rows)
