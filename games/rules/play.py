"""What each move does: a state goes in, and the next state or a `Refusal` comes out.

A move names the result that is wanted, not a step, so making it twice is the same as making it
once.
"""

from dataclasses import dataclass, replace

from games.rules import errors
from games.rules.codes import Code, Row, as_code, draw_secret, open_row
from games.rules.ruleset import EMPTY, Rules
from games.rules.scoring import Pin, align, fits, scatter, score
from games.rules.state import SECRET_ROW, DraftRow, Outcome, Phase, State, Turn


@dataclass(frozen=True, slots=True)
class Placement:
    """A whole row as the player wants it. Without a stamp it counts as the newest."""

    row: int
    pegs: Row
    locked: Row
    stamp: int | None = None


def start(rules: Rules, secret: Code) -> State:
    return State(rules, secret, draft=fresh_draft(open_row(rules)))


def start_with_any_secret(rules: Rules) -> State:
    return start(rules, draw_secret(rules))


def start_ahead(rules: Rules, secret: Code) -> State:
    """With the rows of its head start, if it has one: any codes but the secret, no two alike."""
    given: set[Code] = set()
    while len(given) < rules.head_start:
        given |= {draw_secret(rules)} - {secret}
    turns = tuple(Turn(guess, _pins(rules, secret, guess)) for guess in given)
    return replace(start(rules, secret), turns=turns)


def place(state: State, placement: Placement) -> State:
    _require_current(state, placement.row)
    # A colour locked in the secret would be carried into the rows, for the codebreaker to see.
    locked = state.draft.locked if state.phase is Phase.PLACING else placement.locked
    return take_if_newer(state, DraftRow(placement.pegs, locked), placement.stamp)


def confirm(
    state: State, placement: Placement, *, auto_score: bool = False, may_repeat: bool = True
) -> State:
    """Lock the row. The computer scores it, unless there is a codemaker who wants to."""
    if _repeats_last_confirm(state, placement):
        return state
    guess = as_guess(state, placement)
    if guess in state.guesses and not may_repeat:
        raise errors.PlayedBefore(row=state.guesses.index(guess) + 1)

    state = replace(state, unscored=guess, phase=Phase.SCORING, draft=fresh_draft(placement.locked))
    return state if state.two_players and not auto_score else answer(state)


def as_guess(state: State, placement: Placement) -> Code:
    """Its code, if that may be played now."""
    _require_started(state)
    _require_current(state, placement.row)
    guess = as_code(placement.pegs, state.rules)
    if _untouched(state, placement):
        raise errors.RowUntouched(row=placement.row)
    if state.rules.strict:
        _require_fit(state, guess)
    return guess


def answer(state: State, *, by_person: bool = False) -> State:
    """Give the guess that waits, if one does, its hint. That may end the game."""
    if state.unscored is None or state.computer_guesses:
        return state
    turn = Turn(state.unscored, _pins(state.rules, state.secret, state.unscored), by_person)
    state = replace(
        state,
        turns=(*state.turns, turn),
        unscored=None,
        phase=Phase.GUESSING,
        draft=fresh_draft(state.draft.locked),
    )
    if turn.score.black == state.rules.pegs:
        return end(state, Outcome.WON)
    if len(state.turns) == state.rules.last_row:
        return end(state, Outcome.LOST)
    return state


def open_shield(state: State, *, as_codemaker: bool = False) -> State:
    """With two players, a look on the codebreaker's turn concedes the game."""
    _require_started(state)
    if not state.shield_can_open:
        raise errors.ShieldStaysShut
    codebreakers_turn = state.phase is Phase.GUESSING
    if as_codemaker and codebreakers_turn and state.two_players:
        raise errors.CodebreakersTurn
    looked = state.codebreaker_looked or codebreakers_turn
    return replace(state, shield_open=True, helped=True, codebreaker_looked=looked)


def close_shield(state: State) -> State:
    """One that stood open from the start, and could not be opened again, stays open."""
    _require_started(state)
    return replace(state, shield_open=False) if state.shield_can_open else state


def ask_coach(state: State, *, about_the_row: bool = False) -> State:
    _require_started(state)
    if not state.allows_coach:
        raise errors.NoCoach
    if state.unscored:
        raise errors.HintAwaited(row=state.row)
    if about_the_row and state.draft.pegs == open_row(state.rules):
        raise errors.RowUntouched(row=state.row)
    return replace(state, helped=True, coached=True)


def give_up(state: State) -> State:
    if state.outcome is Outcome.GAVE_UP:
        return state
    _require_started(state)
    return _stop(state, Outcome.GAVE_UP)


def leave(state: State) -> State:
    """What becomes of a game when a new one is started over it."""
    return _stop(state, Outcome.ABANDONED if state.guesses or state.helped else Outcome.UNPLAYED)


def fresh_draft(locked: Row) -> DraftRow:
    return DraftRow(pegs=locked, locked=locked)


def take_if_newer(state: State, draft: DraftRow, stamp: int | None) -> State:
    stamp = state.draft.stamp + 1 if stamp is None else stamp
    return replace(state, draft=replace(draft, stamp=stamp)) if stamp > state.draft.stamp else state


def _pins(rules: Rules, secret: Code, guess: Code) -> tuple[Pin, ...]:
    if rules.aligned:
        return align(secret, guess)
    return scatter(score(secret, guess), holes=rules.pegs)


def _stop(state: State, outcome: Outcome) -> State:
    # A guess that was made still gets its hint, and may turn out to have ended the game itself.
    state = answer(state)
    return state if state.over else end(state, outcome)


def end(state: State, outcome: Outcome) -> State:
    draft = fresh_draft(open_row(state.rules))
    return replace(state, phase=Phase.OVER, outcome=outcome, shield_open=True, draft=draft)


def _require_started(state: State) -> None:
    if state.over:
        raise errors.GameOver
    if state.computer_guesses:
        raise errors.ComputersTurn
    if state.phase in (Phase.PLACING, Phase.HANDOVER):
        raise errors.SecretAwaited


def _require_current(state: State, row: int) -> None:
    if row == SECRET_ROW:
        if state.phase is not Phase.PLACING:
            raise errors.SecretPlaced
        return
    _require_started(state)
    if row <= len(state.guesses):
        raise errors.RowLocked(row=row)
    if state.unscored:
        raise errors.HintAwaited(row=state.row)
    if row > state.row:
        raise errors.RowNotReached(row=state.row)


def _require_fit(state: State, guess: Code) -> None:
    for row, turn in enumerate(state.turns, start=1):
        if not fits(guess, turn.guess, turn.feedback(state.rules)):
            raise errors.ContradictsRow(row=row)


def _repeats_last_confirm(state: State, placement: Placement) -> bool:
    """Whether this is a second copy of the confirm that led to this very state."""
    if (
        state.computer_guesses
        or not state.guesses
        or state.outcome not in (None, Outcome.WON, Outcome.LOST)
    ):
        return False
    guess = tuple(peg or EMPTY for peg in placement.pegs)
    return (placement.row, guess) == (len(state.guesses), state.guesses[-1])


def _untouched(state: State, placement: Placement) -> bool:
    """Locked colours and the empty hole can make a row complete before anyone has played it."""
    return not (placement.stamp or state.draft.stamp) and placement.pegs == state.draft.pegs
