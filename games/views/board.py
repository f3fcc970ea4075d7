"""The board, and the moves that are made on it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games import moves
from games.board.status import Status
from games.forms.moves import PlacementForm, require_valid
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.rules.errors import PlayedBefore
from games.rules.state import Phase
from games.views import responses
from games.views.access import (
    confirming_view,
    count_new_game,
    move_view,
    own_game_or_404,
    placing_view,
)
from games.views.responses import visible_board


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def show_board(request: PlayerRequest) -> HttpResponse:
    return responses.present(request, request.visitor.player.current_game())


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def show_own_board(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    """The same board, for a kind of game that has a board of its own."""
    game = own_game_or_404(request, game_id)
    if game.get_absolute_url() != request.path and not request.htmx:
        return redirect(game)
    return responses.present(request, game)


@placing_view
def place_pegs(request: PlayerRequest, game: Game) -> HttpResponse:
    form = PlacementForm(request.POST, game.rules)
    require_valid(form)
    if form.lacks_colour:
        note = Status(_("Tap a colour first, then a hole."), tone="refusal")
        return responses.placed(request, game, note=note)
    placement = form.placement()
    game = moves.place_pegs(game=game, placement=placement)
    if request.htmx and game.holds(placement):
        return responses.stored_as_sent(game, placement)
    return responses.placed(request, game)


@confirming_view
def confirm_row(request: PlayerRequest, game: Game) -> HttpResponse:
    form = PlacementForm(request.POST, game.rules)
    require_valid(form)
    # The page's scripts ask before they send, so that they can do so offline too.
    may_repeat = bool(request.htmx) or "again" in request.POST
    try:
        game = moves.confirm_row(game=game, placement=form.placement(), may_repeat=may_repeat)
    except PlayedBefore:
        game = moves.place_pegs(game=game, placement=form.placement())
        return redirect(f"{game.get_absolute_url()}?ask=same-guess")
    return responses.confirmed(request, game)


@move_view
def open_shield(request: PlayerRequest, game: Game) -> HttpResponse:
    game = moves.open_shield(game=game, as_codemaker="as_codemaker" in request.POST)
    board = visible_board(request, game)
    note = board.kind.presenter.shield_status(board)
    return responses.whole_board(request, board, note=note, event="opened")


@move_view
def close_shield(request: PlayerRequest, game: Game) -> HttpResponse:
    board = visible_board(request, moves.close_shield(game=game))
    note = board.kind.presenter.shield_status(board)
    return responses.whole_board(request, board, note=note, event="closed")


@move_view
def give_up(request: PlayerRequest, game: Game) -> HttpResponse:
    board = visible_board(request, moves.give_up(game=game))
    return responses.whole_board(request, board, event=responses.row_event(board))


@move_view
def next_game(request: PlayerRequest, game: Game) -> HttpResponse:
    count_new_game(request)
    board = visible_board(request, moves.next_game(game=game))
    event = "" if board.phase is Phase.PLACING else "closed"
    return responses.whole_board(request, board, event=event)


@move_view
def resume_game(request: PlayerRequest, game: Game) -> HttpResponse:
    return responses.whole_board(request, visible_board(request, moves.resume_game(game=game)))
