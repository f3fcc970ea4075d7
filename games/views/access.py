"""Who may make a move in which game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, wraps
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpResponse
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import limits, registry, slow
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.rules import Refusal
from games.views import responses


class NotFound(Http404):
    """A 404 whose message is worded for players."""


class SignedOut(NotFound):
    """The game is an account's, and this browser is no longer signed in."""


def own_game_or_404(request: PlayerRequest, game_id: UUID) -> Game:
    game = _own_game_or_404(request, game_id)
    if game.kind.catch_up(game):
        return _own_game_or_404(request, game_id)
    return game


def _game_to_place_in(request: PlayerRequest, game_id: UUID) -> Game:
    """A peg decides nothing, so it need not first ask whether a round's time is up.

    Storing one needs only these columns, or else reads the game again under its lock.
    """
    columns = "player", "kind_name", "rules_key", "head_start", "rows_used", "draft_stamp"
    return _own_game_or_404(request, game_id, only=columns)


def _own_game_or_404(request: PlayerRequest, game_id: UUID, *, only: Sequence[str] = ()) -> Game:
    """A game of another guest of the device will do, and the request is then that guest's."""
    visitor = request.visitor
    player = visitor.player
    if player.pk is not None:
        with suppress(Game.DoesNotExist):
            return (player.games.only(*only) if only else player.games).get(pk=game_id)
    elif (game := player.first_game()).pk == game_id:
        return game
    with suppress(Game.DoesNotExist):
        game = Game.objects.select_related("player").get(pk=game_id, player__in=visitor.guests)
        visitor.player = game.player
        return game
    if player.user_id is None and Game.objects.filter(pk=game_id, player__token_hash=None).exists():
        raise SignedOut(_("You were signed out."))
    raise Http404


def past_game_or_404(request: PlayerRequest, game_id: UUID) -> Game:
    game = own_game_or_404(request, game_id)
    if not Game.objects.in_history().filter(pk=game.pk).exists():
        raise Http404
    return game


def board_to_return_to(address: str) -> str:
    """That address, if it is of a board. Else the ordinary board's."""
    boards = ["games:own_board", *(name for mode in registry.modes for name in mode.board_views)]
    with suppress(Resolver404):
        if resolve(address).view_name in boards:
            return address
    return reverse("games:board")


def count_new_game(request: PlayerRequest) -> None:
    limits.NEW_GAMES.spend(limits.client_address(request))


def count_coach_request(request: PlayerRequest, queue: slow.Queue = slow.SOLVER) -> None:
    slow.wait_for_turn(queue)
    limits.COACH_REQUESTS.spend(limits.client_address(request))


def count_if_newcomer(request: PlayerRequest) -> None:
    """A newcomer's first write stores their first game."""
    if request.visitor.player.pk is None:
        count_new_game(request)


def move_view(
    view: Callable[[PlayerRequest, Game], HttpResponse],
    *,
    find_game: Callable[[PlayerRequest, UUID], Game] = own_game_or_404,
) -> Callable[[PlayerRequest, UUID], HttpResponse]:
    """A POST on one of the player's own games, whose refusal goes to the status line."""

    @require_POST
    @wraps(view)
    def checked(request: PlayerRequest, game_id: UUID) -> HttpResponse:
        game = find_game(request, game_id)
        count_if_newcomer(request)
        try:
            return view(request, game)
        except ObjectDoesNotExist as error:  # The guest has just signed in, or been deleted.
            raise Http404 from error
        except Refusal as error:
            return responses.refused(request, game, error)

    return checked


placing_view = partial(move_view, find_game=_game_to_place_in)
confirming_view = partial(move_view, find_game=_own_game_or_404)
