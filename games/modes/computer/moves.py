"""The computer's rules, with the coach as its guesser, and the ways back from a mistake."""

from django.db import transaction

from games import coach, moves
from games.models import Game
from games.moves.locks import lock_game
from games.moves.saving import save
from games.rules import Rules, computer, errors
from games.rules.codemaker import Answer
from games.rules.state import State


def start(rules: Rules) -> State:
    return computer.guess(computer.start(rules), coach.suggestion)


def confirm_hints(state: State, answer: Answer) -> State:
    return computer.confirm_hints(state, answer, coach.suggestion)


@transaction.atomic
def take_back(*, game: Game, row: int) -> Game:
    """Take back the answer to one of the computer's rows."""
    game = lock_game(game)
    if game.ended_at and not game.in_hand:
        raise errors.GameOver
    save(game, computer.take_back(game.state, row))
    return game


def change_code(*, game: Game) -> Game:
    return moves.make_move(game, computer.change_code)
