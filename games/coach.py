"""The site's one way to the solver, which it shows guesses and hints and never a secret.

The imports are inside the functions so that NumPy is loaded only when the coach is first used.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING

from games.rules import Code, Row, Rules, errors
from games.rules.scoring import Told
from games.rules.state import Turn

if TYPE_CHECKING:
    from games.solver.review import Reviewed

# A worker has one thread for the solver. If each of its threads ran it, each would keep the memory
# for a million codes.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="coach")


def codes_left(rules: Rules, turns: tuple[Turn, ...]) -> int:
    from games.solver import remaining

    return _thread.submit(remaining, rules, _history(rules, turns)).result()


def ruled_out_by(rules: Rules, turns: tuple[Turn, ...], pegs: Row) -> int | None:
    from games.solver import ruled_out_by

    return _thread.submit(ruled_out_by, rules, _history(rules, turns), pegs).result()


def suggestion(rules: Rules, turns: tuple[Turn, ...]) -> Code | None:
    """None if no code fits."""
    return _suggestion(rules, _history(rules, turns))


@lru_cache(maxsize=256)
def _suggestion(rules: Rules, history: tuple[tuple[Code, Told], ...]) -> Code | None:
    from games.solver import suggest

    try:
        return _thread.submit(suggest, rules, history).result()
    except errors.NoCodeFits:
        return None


def review(rules: Rules, turns: tuple[Turn, ...]) -> list["Reviewed"]:
    from games.solver.review import review

    return _thread.submit(review, rules, _history(rules, turns)).result()


def _history(rules: Rules, turns: tuple[Turn, ...]) -> tuple[tuple[Code, Told], ...]:
    return tuple((turn.guess, turn.told(rules)) for turn in turns)
