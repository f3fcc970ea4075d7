from django.db import transaction

from games import moves
from games.models import Game
from games.modes.match.mode import MatchGame
from games.moves.locks import lock_game
from games.moves.saving import save_changes, save_state
from games.rules import codemaker, errors, play


class NothingToConcede(errors.MovedOn):
    template = errors.gettext_noop(
        "Only a finished game of this match, in which the shield was opened, can be conceded."
    )


def hand_over(*, game: Game) -> Game:
    return moves.make_move(game, codemaker.hand_over)


@transaction.atomic
def concede(*, game: Game, number: int) -> Game:
    """Take a look in that game of the match for the codebreaker's. `game` is the one shown."""
    game = lock_game(game)
    if not isinstance(game.kind, MatchGame):
        raise NothingToConcede
    games = game.in_match.match.games
    looked_at = games.finished().filter(in_match__number=number, looks__isnull=False).first()
    if looked_at is None or not games.current().exists():
        raise NothingToConcede
    save_changes(game if looked_at == game else looked_at, {"codebreaker_looked": True})
    game.note_stored()
    return game


@transaction.atomic
def start_over(*, game: Game) -> Game:
    """Leave this game, and go on to the match's next. After its last, the result stays."""
    game = lock_game(game)
    if not isinstance(game.kind, MatchGame):
        return game
    if game.state.in_progress:
        save_state(game, play.leave(game.state))
    return moves.next_game(game=game) if game.has_next_game else game
