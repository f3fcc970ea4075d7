"""The game in which the computer breaks a code that the player keeps to themselves.

The computer's guesses come from a `Guesser`, which is shown the turns and nothing else.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from games.rules import codemaker, errors, play
from games.rules.codemaker import Answer
from games.rules.codes import Code, Row, open_row
from games.rules.ruleset import Rules
from games.rules.scoring import Pin, Score, align, fits, realign, scatter, score
from games.rules.state import Outcome, Phase, State, Turn

# Gives None if no code fits the turns.
Guesser: TypeAlias = Callable[[Rules, tuple[Turn, ...]], Code | None]


def start(rules: Rules) -> State:
    return replace(play.start(rules, secret=()), computer_guesses=True)


def guess(state: State, guesser: Guesser) -> State:
    """The computer's turn. If the answers fit no code, it asks for the code instead."""
    code = guesser(state.rules, state.turns)
    if code is None:
        return replace(state, phase=Phase.PLACING)
    if state.turns and state.turns[-1].score.black == state.rules.pegs:
        return play.end(replace(state, secret=code), Outcome.WON)
    if len(state.turns) == state.rules.rows:
        return play.end(state, Outcome.LOST)
    return replace(state, phase=Phase.SCORING, unscored=code)


def confirm_hints(state: State, answer: Answer, guesser: Guesser) -> State:
    """Here no pins mean just that. Once the code has been shown, wrong pins are refused."""
    if _repeats_last_answer(state, answer):
        return state
    codemaker.require_awaited(state, answer)
    turn = _turn(state.rules, state.guesses[-1], answer)
    if state.secret:
        _require_right(state, turn)
    draft = play.fresh_draft(open_row(state.rules))
    state = replace(state, turns=(*state.turns, turn), unscored=None, undone=(), draft=draft)
    return guess(state, guesser)


def take_back(state: State, row: int) -> State:
    """Wait for that row's answer again, even after the end. A code that was shown is forgotten."""
    if state.computer_guesses and state.phase is Phase.SCORING and row == state.row:
        return state
    # Only the last answer: a window that is behind must not wipe out the rows that it has not seen.
    if not (state.computer_guesses and state.turns and row == len(state.turns)):
        raise errors.NothingToTakeBack
    return replace(_back_to(state, row), secret=(), shield_open=False, undone=())


def show_code(state: State, pegs: Row) -> State:
    """Go back to the first wrong answer. A code that was placed again may show up none."""
    secret = codemaker.as_secret(pegs, state.rules)
    if secret == state.secret:
        return state
    if state.phase is not Phase.PLACING:
        raise errors.SecretPlaced
    state = replace(state, secret=secret, shield_open=True)
    for row, turn in enumerate(state.turns, start=1):
        if not fits(secret, turn.guess, turn.feedback(state.rules)):
            return _back_to(state, row)
    return replace(state, phase=Phase.SCORING, draft=play.fresh_draft(open_row(state.rules)))


def change_code(state: State) -> State:
    """Put a code that was shown back in its row, and bring back the answers that it undid."""
    if state.over:
        raise errors.GameOver
    if not (state.computer_guesses and state.secret):
        return state
    draft = replace(play.fresh_draft(open_row(state.rules)), pegs=state.secret, stamp=1)
    if state.undone:
        state = replace(state, turns=state.turns + state.undone, unscored=None, undone=())
    return replace(state, secret=(), shield_open=False, phase=Phase.PLACING, draft=draft)


def correction(state: State) -> tuple[Pin, ...]:
    """The right pins for a wrong answer that was gone back to, until the player touches a pin."""
    taken_back = state.draft.pins and not state.draft.stamp
    if state.computer_guesses and state.secret and state.unscored and taken_back:
        return align(state.secret, state.unscored)
    return ()


def _back_to(state: State, row: int) -> State:
    """That row's pins return to the tray. The later rows rested on them, and go."""
    turn = state.turns[row - 1]
    pins = turn.pins if state.rules.aligned else turn.score.pins(holes=state.rules.pegs)
    return replace(
        state,
        turns=state.turns[: row - 1],
        undone=state.turns[row - 1 :],
        unscored=turn.guess,
        phase=Phase.SCORING,
        outcome=None,
        draft=replace(play.fresh_draft(open_row(state.rules)), pins=pins),
    )


def _turn(rules: Rules, guess: Code, answer: Answer) -> Turn:
    if rules.aligned:
        return Turn(guess, realign(guess, answer.pins), by_person=True)
    return Turn(guess, scatter(Score.of(answer.pins), holes=rules.pegs), by_person=True)


def _repeats_last_answer(state: State, answer: Answer) -> bool:
    if answer.row != len(state.turns) or len(answer.pins) > state.rules.pegs:
        return False
    last = state.turns[-1]
    return _turn(state.rules, last.guess, answer).feedback(state.rules) == last.feedback(
        state.rules
    )


def _require_right(state: State, turn: Turn) -> None:
    earned = score(state.secret, turn.guess)
    if state.rules.aligned:
        pairs = zip(turn.pins, align(state.secret, turn.guess), strict=True)
        for hole, (given, right) in enumerate(pairs, start=1):
            if given is not right:
                raise errors.PinsMisplaced(hole=hole)
    elif turn.score != earned:
        raise errors.PinsDoNotFit(row=state.row, **earned._asdict())
