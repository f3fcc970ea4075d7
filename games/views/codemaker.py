"""The moves of a codemaker: the second player, or one whose code the computer breaks."""

from django.http import HttpResponse

from games import moves
from games.forms.moves import AnswerForm, PlacementForm, require_valid
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.rules.state import Phase
from games.views import responses
from games.views.access import count_coach_request, move_view
from games.views.responses import visible_board


@move_view
def confirm_code(request: PlayerRequest, game: Game) -> HttpResponse:
    form = PlacementForm(request.POST, game.rules)
    require_valid(form)
    board = visible_board(request, game.kind.confirm_code(game, form.placement().pegs))
    event = "closed" if board.phase is Phase.HANDOVER else ""
    response = responses.whole_board(request, board, event=event)
    # The colour that was chosen last is part of the secret.
    response.delete_cookie(responses.CHOSEN_COOKIE)
    return response


@move_view
def place_pins(request: PlayerRequest, game: Game) -> HttpResponse:
    form = AnswerForm(request.POST, by_hole=game.pins_by_hole)
    require_valid(form)
    return responses.placed(request, moves.place_pins(game=game, answer=form.answer()))


@move_view
def confirm_hints(request: PlayerRequest, game: Game) -> HttpResponse:
    form = AnswerForm(request.POST, by_hole=game.pins_by_hole)
    require_valid(form)
    if not game.kind.player_guesses:
        count_coach_request(request)
    board = visible_board(request, game.kind.confirm_hints(game, form.answer()))
    return responses.whole_board(request, board, event=responses.row_event(board))
