from django.http import HttpResponse

from games.forms.moves import require_valid
from games.forms.notes import NoteForm, TipForm
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.moves import notes
from games.views import responses
from games.views.access import move_view


@move_view
def make_note(request: PlayerRequest, game: Game) -> HttpResponse:
    form = NoteForm(request.POST, game.rules)
    require_valid(form)
    return responses.placed(request, notes.make_note(game=game, note=form.note()))


@move_view
def see_tip(request: PlayerRequest, game: Game) -> HttpResponse:
    form = TipForm(request.POST)
    require_valid(form)
    request.visitor.player = notes.see_tip(player=game.player, tip=form.cleaned_data["tip"])
    return responses.placed(request, game)
