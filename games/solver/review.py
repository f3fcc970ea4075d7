"""What each guess of a game lost, beside the coach's. docs/coach.md defines it."""

from collections.abc import Iterator, Sequence

import numpy as np

from games.rules import Code, Rules, errors
from games.rules.findings import Mark, Mistake, Reviewed
from games.rules.scoring import fits
from games.solver.findings import findings_of
from games.solver.luck import rows_needed, rows_to_come
from games.solver.packed import Array
from games.solver.position import Hint, History, Position, read_hint
from games.solver.steps import steps_by_row

_Rows = Sequence[tuple[Code, Hint]]


def rows_lost(rules: Rules, history: History) -> list[float]:
    """For each row. Raises `NoCodeFits` if the hints contradict."""
    return list(loss_row_by_row(rules, history))


def loss_row_by_row(rules: Rules, history: History) -> Iterator[float]:
    for position, guess, _following in _walk(rules, _listed(history)):
        yield _lost(position, position.parts(guess), position.parts(position.suggestion()))


def review(rules: Rules, history: History, *, skip: int = 0) -> list[Reviewed]:
    """Of the rows after the first `skip`."""
    return list(review_row_by_row(rules, history, skip=skip))


def review_row_by_row(rules: Rules, history: History, *, skip: int) -> Iterator[Reviewed]:
    rows = _listed(history)
    for earlier, (position, guess, following) in enumerate(_walk(rules, rows)):
        if earlier < skip:
            continue
        before = findings_of(position)
        sizes = position.parts(guess)
        coachs = sizes if guess == before.suggestion else position.parts(before.suggestion)
        lost, mistake = _lost(position, sizes, coachs), None
        if Mark.of(lost).is_a_mistake:
            mistake = _mistake(position, guess, sizes, coachs, rows[:earlier])
        has_won = fits(guess, guess, read_hint(*rows[earlier]))
        still_needed = 0 if has_won else float(rows_needed(rules, np.array(len(following.left))))
        luck = rows_to_come(rules, sizes) - still_needed
        yield Reviewed(lost, luck, before, len(following.left), mistake)


def narrowing(rules: Rules, history: History) -> list[int]:
    """How many codes fitted at the start, and after each row."""
    after = [len(following.left) for _position, _guess, following in _walk(rules, _listed(history))]
    return [len(Position.opening(rules).left), *after]


def _listed(history: History) -> _Rows:
    return [(tuple(guess), hint) for guess, hint in history]


def _walk(rules: Rules, rows: _Rows) -> Iterator[tuple[Position, Code, Position]]:
    position = Position.opening(rules)
    for row, (guess, hint) in enumerate(rows, start=1):
        following = position.after(guess, hint)
        if not len(following.left):
            raise errors.NoCodeFits(row=row)
        yield position, guess, following
        position = following


def _lost(position: Position, sizes: Array, coachs: Array) -> float:
    if position.is_last_row:
        return 0.0 if sizes[-1] else 1.0
    more = rows_to_come(position.rules, sizes) - rows_to_come(position.rules, coachs)
    return max(0.0, round(more, 9))  # Just half a row is a blunder, however it was summed.


def _mistake(position: Position, guess: Code, sizes: Array, coachs: Array, rows: _Rows) -> Mistake:
    answer = int(sizes[:-1].argmax())
    mistake = Mistake(int(sizes[answer]), position.code_giving(guess, answer), int(coachs.max()))
    if sizes[-1]:  # It could be the code, and so goes against nothing.
        return mistake
    for row, steps in enumerate(steps_by_row(position.rules, rows), start=1):
        for fact in (fact for step in steps for fact in step.results):
            if not fact.is_true_of(guess):
                return mistake._replace(known_after=row, overlooked=fact)
    return mistake
