"""What each move does: a state goes in, and the next state or a `Refusal` comes out.

A move names the result that is wanted, not a step, so making it twice is the same as making it
once.
"""

from dataclasses import dataclass, replace

from games.rules import errors
from games.rules.codes import Code, Row, as_code, open_row
from games.rules.ruleset import EMPTY, Rules
from games.rules.scoring import scatter, score
from games.rules.state import Hand, Outcome, Phase, State, Turn


@dataclass(frozen=True, slots=True)
class Placement:
    """A whole row as the player wants it. Without a stamp it counts as the newest."""

    row: int
    pegs: Row
    pinned: Row
    stamp: int | None = None


def start(rules: Rules, secret: Code) -> State:
    return State(rules, secret, hand=_fresh_hand(open_row(rules)))


def place(state: State, placement: Placement) -> State:
    _require_current(state, placement.row)
    stamp = state.hand.stamp + 1 if placement.stamp is None else placement.stamp
    if stamp <= state.hand.stamp:
        return state
    return replace(state, hand=Hand(placement.pegs, placement.pinned, stamp))


def confirm(state: State, placement: Placement) -> State:
    if _repeats_last_confirm(state, placement):
        return state
    _require_current(state, placement.row)
    guess = as_code(placement.pegs, state.rules)
    if _untouched(state, placement):
        raise errors.RowUntouched(row=placement.row)

    earned = score(state.secret, guess)
    turn = Turn(guess, scatter(earned, holes=state.rules.pegs))
    state = replace(state, turns=(*state.turns, turn), hand=_fresh_hand(placement.pinned))
    if earned.black == state.rules.pegs:
        return _end(state, Outcome.WON)
    if len(state.turns) == state.rules.rows:
        return _end(state, Outcome.LOST)
    return state


def open_shield(state: State) -> State:
    _require_unfinished(state)
    return replace(state, shield_open=True, helped=True)


def close_shield(state: State) -> State:
    _require_unfinished(state)
    return replace(state, shield_open=False)


def give_up(state: State) -> State:
    if state.outcome is Outcome.GAVE_UP:
        return state
    _require_unfinished(state)
    return _end(state, Outcome.GAVE_UP)


def leave(state: State) -> State:
    """What becomes of a game when a new one is started over it."""
    if state.over:
        return state
    return _end(state, Outcome.ABANDONED if state.turns else Outcome.UNPLAYED)


def _fresh_hand(pinned: Row) -> Hand:
    return Hand(pegs=pinned, pinned=pinned)


def _end(state: State, outcome: Outcome) -> State:
    hand = _fresh_hand(open_row(state.rules))
    return replace(state, phase=Phase.OVER, outcome=outcome, shield_open=True, hand=hand)


def _require_unfinished(state: State) -> None:
    if state.over:
        raise errors.GameOver


def _require_current(state: State, row: int) -> None:
    _require_unfinished(state)
    if row < state.row:
        raise errors.RowLocked(row=row)
    if row > state.row:
        raise errors.RowNotReached(row=state.row)


def _repeats_last_confirm(state: State, placement: Placement) -> bool:
    """Whether this is a second copy of the confirm that led to this very state."""
    if placement.row != len(state.turns) or state.outcome not in (None, Outcome.WON, Outcome.LOST):
        return False
    return state.turns[-1].guess == tuple(peg or EMPTY for peg in placement.pegs)


def _untouched(state: State, placement: Placement) -> bool:
    """Pinned colours and the empty hole can make a row complete before anyone has played it."""
    if placement.pegs == open_row(state.rules):
        return True
    return not (placement.stamp or state.hand.stamp) and placement.pegs == state.hand.pegs
