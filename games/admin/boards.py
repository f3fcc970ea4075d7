from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.board.board import read_only_board
from games.board.wording import PegNames
from games.models import Game
from games.models.preferences import Marks


def draw_board(game: Game) -> str:
    if Game.objects.hidden_from_admin().filter(pk=game.pk).exists():
        return _("Not shown: someone can still play this secret.")
    board = read_only_board(game, PegNames(Marks.COLOURS))
    return render_to_string("games/admin/board.html", {"board": board})
