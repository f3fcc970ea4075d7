"""What can be said of any position, even of one whose rows contradict each other."""

from games.rules import Code, Rules
from games.rules.findings import CODES_LISTED, Findings
from games.solver.position import History, Position


def findings(rules: Rules, history: History) -> Findings:
    history = list(history)
    position = Position.of(rules, history)
    if len(position.left):
        return findings_of(position)
    return Findings(0, ((),) * rules.pegs, (), (), contradiction(rules, history))


def findings_of(position: Position) -> Findings:
    codes = tuple(position.codes(CODES_LISTED))
    return Findings(len(position.left), position.possible_colours(), codes, position.suggestion())


def codes_left(rules: Rules, history: History, most: int = CODES_LISTED) -> list[Code]:
    """The first of the secrets that fit all the hints."""
    return Position.of(rules, history).codes(most)


def contradiction(rules: Rules, history: History) -> tuple[int, ...]:
    """Rows, from 1, that no code fits, and of which none can be left out. Empty if a code fits.

    The row that leaves no code is needed. So, with that row known from the start, is the one that
    then leaves none. And so on, each time among fewer codes.
    """
    rows, needed, known = list(history), list[int](), Position.opening(rules)
    while len(known.left):
        position = known
        for number, row in enumerate(rows, start=1):  # noqa: B007
            position = position.after(*row)
            if not len(position.left):
                break
        else:
            return ()
        needed.insert(0, number)
        known, rows = known.after(*row), rows[: number - 1]
    return tuple(needed)
