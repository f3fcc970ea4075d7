from django.db import transaction

from games import moves
from games.models import Game, Player
from games.modes.lessons.course import LESSONS
from games.modes.lessons.mode import Lesson
from games.modes.lessons.models import LessonGame
from games.moves.locks import lock_player
from games.moves.saving import save_state
from games.rules import play


@transaction.atomic
def start(*, player: Player, number: int) -> Game:
    """The player's unfinished game of that lesson, or else a new one."""
    player, opening = lock_player(player), LESSONS[number].opening()
    if game := player.games.unfinished().filter(lesson__number=number).first():
        return game
    blank = play.start(opening.rules, opening.secret)
    game = moves.create_game(player=player, kind=Lesson(), state=blank)
    save_state(game, opening)
    LessonGame.objects.create(game=game, number=number)
    return game
