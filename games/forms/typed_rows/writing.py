"""Rows in the one spelling that always reads back the same."""

from collections.abc import Iterable

from games.rules import EMPTY, Code, Score
from games.rules.codes import DIGITS
from games.rules.scoring import Feedback


def write_code(code: Code, symbols: str) -> str:
    return "".join("-" if peg == EMPTY else (symbols or DIGITS)[peg - 1] for peg in code)


def write_rows(
    history: Iterable[tuple[Code, Feedback]], symbols: str, *, between: str = "\n"
) -> str:
    return between.join(
        f"{write_code(guess, symbols)}:{_write_hint(hint)}" for guess, hint in history
    )


def _write_hint(hint: Feedback) -> str:
    return f"{hint.black},{hint.white}" if isinstance(hint, Score) else "".join(hint)
