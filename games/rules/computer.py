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

# The stamp of pins that were taken back for correction. Any placement has a later one.
TAKEN_BACK = 1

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
    hand = play.fresh_hand(open_row(state.rules))
    return guess(replace(state, turns=(*state.turns, turn), unscored=None, hand=hand), guesser)


def show_code(state: State, pegs: Row) -> State:
    """Go back to the first wrong answer, with its pins in the tray. Later rows rested on it."""
    if state.phase is not Phase.PLACING:
        raise errors.SecretPlaced
    secret = codemaker.as_secret(pegs, state.rules)
    rules = state.rules
    wrong = next(turn for turn in state.turns if not fits(secret, turn.guess, turn.told(rules)))
    in_order = tuple(pin for pin in wrong.score.pins(holes=rules.pegs) if pin is not Pin.NONE)
    pins = wrong.pins if rules.aligned else in_order
    return replace(
        state,
        secret=secret,
        shield_open=True,
        turns=state.turns[: state.turns.index(wrong)],
        unscored=wrong.guess,
        phase=Phase.SCORING,
        hand=replace(play.fresh_hand(open_row(state.rules)), pins=pins, stamp=TAKEN_BACK),
    )


def _turn(rules: Rules, guess: Code, answer: Answer) -> Turn:
    if rules.aligned:
        return Turn(guess, realign(guess, answer.pins), by_person=True)
    return Turn(guess, scatter(Score.of(answer.pins), holes=rules.pegs), by_person=True)


def _repeats_last_answer(state: State, answer: Answer) -> bool:
    if answer.row != len(state.turns) or len(answer.pins) > state.rules.pegs:
        return False
    last = state.turns[-1]
    return _turn(state.rules, last.guess, answer).told(state.rules) == last.told(state.rules)


def _require_right(state: State, turn: Turn) -> None:
    earned = score(state.secret, turn.guess)
    if state.rules.aligned:
        pairs = zip(turn.pins, align(state.secret, turn.guess), strict=True)
        for hole, (given, right) in enumerate(pairs, start=1):
            if given is not right:
                raise errors.PinsMisplaced(hole=hole)
    elif turn.score != earned:
        raise errors.PinsDoNotFit(row=state.row, **earned._asdict())
