from django import forms
from django.http import HttpResponse

from games.forms.moves import require_valid
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.modes.computer import moves
from games.rules.ruleset import ROWS
from games.views import responses
from games.views.access import move_view
from games.views.responses import visible_board


class TakeBackForm(forms.Form):
    row = forms.IntegerField(min_value=1, max_value=ROWS[-1])


@move_view
def take_back(request: PlayerRequest, game: Game) -> HttpResponse:
    form = TakeBackForm(request.POST)
    require_valid(form)
    game = moves.take_back(game=game, row=form.cleaned_data["row"])
    return responses.whole_board(request, visible_board(request, game))


@move_view
def change_code(request: PlayerRequest, game: Game) -> HttpResponse:
    return responses.whole_board(request, visible_board(request, moves.change_code(game=game)))
