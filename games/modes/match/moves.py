from django.db import transaction

from games.models import Game
from games.modes.match.models import Look
from games.moves import make_move
from games.moves.locks import lock_game
from games.moves.referee import Referee
from games.moves.saving import update
from games.rules import codemaker, errors


class NothingToConcede(errors.MovedOn):
    template = errors.gettext_noop(
        "Only a finished game of this match, in which the shield was opened, can be conceded."
    )


class MatchReferee(Referee):
    def take_look(self, game: Game) -> None:
        Look.objects.get_or_create(game=game, row=game.state.row)


def hand_over(*, game: Game) -> Game:
    return make_move(game, codemaker.hand_over)


@transaction.atomic
def concede(*, game: Game, number: int) -> Game:
    """Take a look in that game of the match for the codebreaker's. `game` is the one shown."""
    game = lock_game(game)
    games = Game.objects.filter(match__games=game)
    looked_at = games.finished().filter(number=number, looks__isnull=False).first()
    if looked_at is None or not games.current().exists():
        raise NothingToConcede
    update(game if looked_at == game else looked_at, {"codebreaker_looked": True})
    game.note_stored()
    return game
