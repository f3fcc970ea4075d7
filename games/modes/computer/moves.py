"""The computer's rules, with the coach as its guesser, and the ways back from a mistake."""

from contextlib import suppress

from django.db import transaction

from games import coach, moves
from games.models import Game
from games.moves.locks import lock_game
from games.moves.saving import save_state
from games.rules import Refusal, Row, computer, errors
from games.rules.codemaker import Answer
from games.rules.state import State


def confirm_hints(*, game: Game, answer: Answer) -> Game:
    def answer_and_guess(state: State) -> State:
        return computer.confirm_hints(state, answer, coach.suggestion)

    # The solver remembers its next guess, and so need not think under the lock.
    with suppress(Refusal):
        answer_and_guess(game.state)
    return moves.make_move(game, answer_and_guess)


def show_code(*, game: Game, pegs: Row) -> Game:
    return moves.make_move(game, lambda state: computer.show_code(state, pegs))


@transaction.atomic
def take_back(*, game: Game, row: int) -> Game:
    """Take back the answer to one of the computer's rows."""
    game = lock_game(game)
    if game.ended_at and not game.is_current:
        raise errors.GameOver
    save_state(game, computer.take_back(game.state, row))
    return game


def change_code(*, game: Game) -> Game:
    return moves.make_move(game, computer.change_code)
