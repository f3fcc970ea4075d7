"""The moves of a codemaker: the second player, or one whose code the computer breaks."""

from django.http import HttpResponse

from games import moves
from games.forms.moves import AnswerForm, PlacementForm, TakeBackForm, require_valid
from games.models import Game
from games.views import responses
from games.views.access import count_coach_request, move_view
from games.views.responses import visible_board
from games.visitors import PlayerRequest


@move_view
def confirm_code(request: PlayerRequest, game: Game) -> HttpResponse:
    form = PlacementForm(request.POST, game.rules)
    require_valid(form)
    board = visible_board(request, moves.confirm_code(game=game, pegs=form.placement().pegs))
    response = responses.whole_board(request, board, event="closed" if board.match else "")
    # The colour that was chosen last is part of the secret.
    response.delete_cookie(responses.CHOSEN_COOKIE)
    return response


@move_view
def hand_over(request: PlayerRequest, game: Game) -> HttpResponse:
    return responses.whole_board(request, visible_board(request, moves.hand_over(game=game)))


@move_view
def place_pins(request: PlayerRequest, game: Game) -> HttpResponse:
    form = AnswerForm(request.POST, by_hole=game.pins_by_hole)
    require_valid(form)
    return responses.placed(request, moves.place_pins(game=game, answer=form.answer()))


@move_view
def confirm_hints(request: PlayerRequest, game: Game) -> HttpResponse:
    form = AnswerForm(request.POST, by_hole=game.pins_by_hole)
    require_valid(form)
    if game.kind == Game.Kind.COMPUTER:
        count_coach_request(request)
    board = visible_board(request, moves.confirm_hints(game=game, answer=form.answer()))
    return responses.whole_board(request, board, event=responses.row_event(board))


@move_view
def take_back(request: PlayerRequest, game: Game) -> HttpResponse:
    form = TakeBackForm(request.POST)
    require_valid(form)
    game = moves.take_back(game=game, row=form.cleaned_data["row"])
    return responses.whole_board(request, visible_board(request, game))


@move_view
def change_code(request: PlayerRequest, game: Game) -> HttpResponse:
    return responses.whole_board(request, visible_board(request, moves.change_code(game=game)))
