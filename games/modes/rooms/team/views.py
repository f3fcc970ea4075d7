from django import forms
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from games.forms.moves import PlacementForm, require_valid
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.modes.rooms import limits
from games.modes.rooms.forms import LARGEST_NUMBER
from games.modes.rooms.models import Seat
from games.modes.rooms.team import moves
from games.modes.rooms.team.kind import TeamsGame
from games.modes.rooms.team.presenter import proposed
from games.modes.rooms.views.access import seat_view
from games.views import responses
from games.views.access import move_view


class TurnForm(forms.Form):
    turn = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER)


@move_view
def propose(request: PlayerRequest, game: Game) -> HttpResponse:
    if not isinstance(game.kind, TeamsGame):
        raise Http404
    form = PlacementForm(request.POST, game.rules)
    require_valid(form)
    limits.PROPOSALS.spend(str(game.player_id))
    game = moves.propose(game=game, placement=form.placement())
    return responses.placed(request, game, note=proposed(game))


@require_POST
@seat_view
def pass_the_choice(request: PlayerRequest, seat: Seat) -> None:
    form = TurnForm(request.POST)
    require_valid(form)
    moves.pass_the_choice(seat=seat, turn=form.cleaned_data["turn"])
