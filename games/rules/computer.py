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
from games.rules.scoring import Pin, Score, scatter, score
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
    given = Score.of(answer.pins)
    if state.turns and (answer.row, given) == (len(state.turns), state.turns[-1].score):
        return state
    codemaker.require_awaited(state, answer)
    if state.secret and given != score(state.secret, state.guesses[-1]):
        raise errors.PinsDoNotFit(
            row=answer.row, **score(state.secret, state.guesses[-1])._asdict()
        )
    turn = Turn(state.guesses[-1], scatter(given, holes=state.rules.pegs), by_person=True)
    hand = play.fresh_hand(open_row(state.rules))
    return guess(replace(state, turns=(*state.turns, turn), unscored=None, hand=hand), guesser)


def show_code(state: State, pegs: Row) -> State:
    """Go back to the first wrong answer, with its pins in the tray. Later rows rested on it."""
    if state.phase is not Phase.PLACING:
        raise errors.SecretPlaced
    secret = codemaker.as_secret(pegs, state.rules)
    wrong = next(turn for turn in state.turns if score(secret, turn.guess) != turn.score)
    pins = tuple(pin for pin in wrong.score.pins(holes=state.rules.pegs) if pin is not Pin.NONE)
    return replace(
        state,
        secret=secret,
        shield_open=True,
        turns=state.turns[: state.turns.index(wrong)],
        unscored=wrong.guess,
        phase=Phase.SCORING,
        hand=replace(play.fresh_hand(open_row(state.rules)), pins=pins, stamp=TAKEN_BACK),
    )
