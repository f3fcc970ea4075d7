"""The moves of a second player, who places the secret and answers the guesses."""

from dataclasses import dataclass, replace

from games.rules import errors, play
from games.rules.codes import Code, Row, as_code, open_row
from games.rules.ruleset import Rules
from games.rules.scoring import Pin, Score, score
from games.rules.state import Outcome, Phase, State


@dataclass(frozen=True, slots=True)
class Answer:
    """All the pins that the codemaker wants for a row. Without a stamp it counts as the newest."""

    row: int
    pins: tuple[Pin, ...]
    stamp: int | None = None


def start(rules: Rules) -> State:
    return replace(play.start(rules, secret=()), phase=Phase.PLACING, two_players=True)


def confirm_code(state: State, pegs: Row) -> State:
    # A second copy is not compared with the secret: that would let the codebreaker test codes.
    if state.phase is Phase.HANDOVER:
        return state
    if state.phase is not Phase.PLACING:
        raise errors.SecretPlaced
    secret, draft = as_secret(pegs, state.rules), play.fresh_draft(open_row(state.rules))
    return replace(state, secret=secret, phase=Phase.HANDOVER, draft=draft)


def send_code(state: State, pegs: Row) -> State:
    """The secret of a challenge. Friends play it in games of their own, so this one is over."""
    if state.over:
        return state
    return replace(play.end(confirm_code(state, pegs), Outcome.UNPLAYED), shield_open=False)


def as_secret(pegs: Row, rules: Rules) -> Code:
    if pegs == open_row(rules):
        raise errors.SecretUntouched
    secret = as_code(pegs, rules)
    if not rules.repeats:
        for hole, peg in enumerate(secret):
            if secret.index(peg) < hole:
                raise errors.SecretRepeats(first=secret.index(peg) + 1, second=hole + 1)
    return secret


def hand_over(state: State) -> State:
    if state.phase is Phase.PLACING:
        raise errors.SecretAwaited
    return replace(state, phase=Phase.GUESSING) if state.phase is Phase.HANDOVER else state


def place_pins(state: State, answer: Answer) -> State:
    require_awaited(state, answer)
    return play.take_if_newer(state, replace(state.draft, pins=answer.pins), answer.stamp)


def confirm_hints(state: State, answer: Answer) -> State:
    """Accept the right pins. No pins at all ask the computer to score the row."""
    if _repeats_last_answer(state, answer):
        return state
    require_awaited(state, answer)
    if answer.pins and Score.of(answer.pins) != score(state.secret, state.guesses[-1]):
        raise errors.WrongPins
    # The device now goes back to the codebreaker, so a shield that the codemaker opened closes.
    return play.answer(replace(state, shield_open=False), by_person=bool(answer.pins))


def require_awaited(state: State, answer: Answer) -> None:
    if state.phase is not Phase.SCORING or answer.row != state.row:
        raise errors.NoHintAwaited(row=answer.row)
    if len(answer.pins) > state.rules.pegs:
        raise errors.TooManyPins(holes=state.rules.pegs)


def _repeats_last_answer(state: State, answer: Answer) -> bool:
    if not (state.two_players and state.turns) or answer.row != len(state.guesses):
        return False
    if state.unscored:
        return False
    last = state.turns[-1]
    return Score.of(answer.pins) == last.score if answer.pins else not last.by_person
