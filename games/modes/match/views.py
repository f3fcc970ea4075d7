from django.http import HttpResponse

from games import moves
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.views import responses
from games.views.access import move_view
from games.views.responses import visible_board


@move_view
def hand_over(request: PlayerRequest, game: Game) -> HttpResponse:
    return responses.whole_board(request, visible_board(request, moves.hand_over(game=game)))
