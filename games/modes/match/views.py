from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from games.forms.moves import require_valid
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.modes.match import moves
from games.views import responses
from games.views.access import count_new_game, move_view
from games.views.responses import visible_board


class ConcessionForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=100)  # of a game in the match


@move_view
def hand_over(request: PlayerRequest, game: Game) -> HttpResponse:
    return responses.whole_board(request, visible_board(request, moves.hand_over(game=game)))


@move_view
def concede(request: PlayerRequest, game: Game) -> HttpResponse:
    form = ConcessionForm(request.POST)
    require_valid(form)
    game = moves.concede(game=game, number=form.cleaned_data["number"])
    return responses.whole_board(request, visible_board(request, game))


@move_view
def start_over(request: PlayerRequest, game: Game) -> HttpResponse:
    count_new_game(request)
    return redirect(moves.start_over(game=game))
