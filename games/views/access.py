"""Who may make a move in which game."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from games.models import Game
from games.rules import Refusal
from games.views import responses
from games.visitors import PlayerRequest


def own_game_or_404(request: PlayerRequest, game_id: UUID) -> Game:
    player = request.visitor.player
    if player.pk is not None:
        return get_object_or_404(player.games, pk=game_id)
    game = player.first_game()
    if game.pk != game_id:
        raise Http404
    return game


def move_view(
    view: Callable[[PlayerRequest, Game], HttpResponse],
) -> Callable[[PlayerRequest, UUID], HttpResponse]:
    """A POST on one of the player's own games, whose refusal goes to the status line."""

    @require_POST
    @wraps(view)
    def checked(request: PlayerRequest, game_id: UUID) -> HttpResponse:
        game = own_game_or_404(request, game_id)
        try:
            return view(request, game)
        except Refusal as error:
            return responses.refused(request, game, error)

    return checked
