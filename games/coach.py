"""The site's one way to the solver, which it shows guesses and hints and never a secret.

The imports are inside the functions so that NumPy is loaded only when the coach is first used.
Each imports from the package itself, so that threads wait for each other there. Two that began with
different modules of it could each be given the other's half made.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from games import slow
from games.rules import Code, Row, Rules, errors
from games.rules.findings import Findings, Reviewed
from games.rules.puzzles import Puzzle, Rows
from games.rules.scoring import Feedback
from games.rules.state import Turn
from games.rules.steps import Explained, Fact, Told

_History: TypeAlias = tuple[tuple[Code, Feedback], ...]
_Result = TypeVar("_Result")

# A worker has one thread for the solver. If each of its threads ran it, each would keep the memory
# for a million codes.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="coach")


def codes_left(rules: Rules, turns: tuple[Turn, ...]) -> int:
    return _codes_left(rules, _history(rules, turns))


@lru_cache(maxsize=1024)
def _codes_left(rules: Rules, history: _History) -> int:
    """Remembered, so that showing a coached board again need not queue for the solver."""
    from games.solver import remaining

    return _ask(remaining, rules, history)


def ruled_out_by(rules: Rules, turns: tuple[Turn, ...], pegs: Row) -> int | None:
    from games.solver import ruled_out_by

    return _ask(ruled_out_by, rules, _history(rules, turns), pegs)


def suggestion(rules: Rules, turns: tuple[Turn, ...]) -> Code | None:
    """None if no code fits."""
    return _suggestion(rules, _history(rules, turns))


@lru_cache(maxsize=256)
def _suggestion(rules: Rules, history: _History) -> Code | None:
    from games.solver import suggest

    try:
        return _ask(suggest, rules, history)
    except errors.NoCodeFits:
        return None


def any_that_fits(rules: Rules, turns: tuple[Turn, ...], *, share: float) -> Code:
    """The code that lies this share of the way through those that fit."""
    from games.solver import position

    return _ask(position.fitting_code, rules, _history(rules, turns), share)


def findings(rules: Rules, turns: tuple[Turn, ...]) -> Findings:
    return _findings(rules, _history(rules, turns))


@lru_cache(maxsize=64)
def _findings(rules: Rules, history: _History) -> Findings:
    from games.solver import findings as finding

    return _ask(finding.findings, rules, history)


def review(rules: Rules, turns: tuple[Turn, ...], *, skip: int = 0) -> list[Reviewed]:
    """Of the rows after the first `skip`."""
    from games.solver import review as reviewing

    return _row_by_row(reviewing.review_row_by_row(rules, _history(rules, turns), skip=skip))


def rows_lost(rules: Rules, turns: tuple[Turn, ...]) -> list[float]:
    from games.solver import review as reviewing

    return _row_by_row(reviewing.loss_row_by_row(rules, _history(rules, turns)))


def narrowing(rules: Rules, turns: tuple[Turn, ...]) -> list[int]:
    """How many codes fitted at the start, and after each row."""
    return _narrowing(rules, _history(rules, turns))


@lru_cache(maxsize=256)
def _narrowing(rules: Rules, history: _History) -> list[int]:
    from games.solver import review as reviewing

    return _ask(reviewing.narrowing, rules, history)


def step_numbered(
    number: int | None,
    rules: Rules,
    turns: tuple[Turn, ...],
    told: Told,
    noted: Iterable[Fact] = (),
) -> Explained:
    """The next step. A number that has been told already gets that one again, as it was then."""
    if number is not None and number <= told.steps:
        told, rows = told.back_to(number)
        turns, noted = turns[:rows], ()
    return _next_step(rules, _history(rules, turns), told, frozenset(noted))


def step_from_the_start(number: int, rules: Rules, turns: tuple[Turn, ...]) -> Explained:
    """For a position that keeps nothing. Past the last step, nothing more follows."""
    explained = step_numbered(None, rules, turns, Told())
    while explained.step and explained.told.steps < number:
        explained = step_numbered(None, rules, turns, explained.told)
    return explained


@lru_cache(maxsize=256)
def _next_step(rules: Rules, history: _History, told: Told, noted: frozenset[Fact]) -> Explained:
    from games.solver import steps

    return _ask(steps.next_step, rules, history, told, noted)


def rows_without_luck(rules: Rules, turns: tuple[Turn, ...]) -> float:
    from games.solver import rows_without_luck

    return _ask(rows_without_luck, rules, _history(rules, turns))


@lru_cache(maxsize=256)
def puzzle(level: int, seed: int) -> Puzzle:
    from games.solver import make_puzzle

    return _ask(make_puzzle, level, seed)


@lru_cache(maxsize=1024)
def answer_to(rules: Rules, rows: Rows) -> Code | None:
    from games.solver import puzzles

    return _ask(puzzles.answer_to, rules, rows)


def _ask(work: Callable[..., _Result], *arguments: Any) -> _Result:
    slow.wait_for_turn(slow.SOLVER)
    return _thread.submit(work, *arguments).result()


def _row_by_row(results: Iterator[_Result]) -> list[_Result]:
    """Between two rows, the solver answers whoever else has asked."""
    found: list[_Result] = []
    while (result := _ask(next, results, None)) is not None:
        found.append(result)
    return found


def _history(rules: Rules, turns: tuple[Turn, ...]) -> _History:
    return tuple((turn.guess, turn.feedback(rules)) for turn in turns)
