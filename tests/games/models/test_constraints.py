import pytest
from django.db import IntegrityError

from games.models import Game, Guess, Hint, Player
from tests.support.games import MINI, SOLO, deal, play_rows

pytestmark = pytest.mark.django_db

FORBIDDEN = {
    "second game in hand": lambda game: Game.new(
        player=game.player, kind=SOLO, state=SOLO.start(MINI)
    ).save(),
    "second guess in a row": lambda game: Guess.objects.create(game=game, row=1, pegs="5555"),
    "row zero": lambda game: Guess.objects.create(game=game, row=0, pegs="5555"),
    "second hint": lambda game: Hint.objects.create(
        guess=game.guesses.get(), black=0, white=0, pins="...."
    ),
    "more pins than holes": lambda game: Hint.objects.update(black=3, white=2),
    "outcome without an end": lambda game: Game.objects.filter(pk=game.pk).update(outcome="won"),
    "player who is nobody": lambda game: Player.objects.create(),
}


@pytest.mark.parametrize("write", FORBIDDEN.values(), ids=FORBIDDEN)
def test_the_database_itself_refuses(write):
    game = play_rows(deal(), "1122")
    with pytest.raises(IntegrityError):
        write(game)
