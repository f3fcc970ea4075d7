"""A player's own records and past games."""

from dataclasses import astuple

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.board.status import Status
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.views import responses
from games.views.access import move_view
from records import keeping
from records.models import Record

GAMES_PER_PAGE = 20


@require_safe
@never_cache
def records(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    games = Prefetch("game", Game.objects.for_a_list().select_related("record"))
    own = Record.objects.filter(player_id=player.lookup_id).prefetch_related(games)
    ordered = sorted(own, key=lambda r: (r.rules.pegs, -r.rules.rows, astuple(r.rules), r.players))
    return render(request, "records/records.html", {"records": ordered})


@require_safe
@never_cache
def game_list(request: PlayerRequest) -> HttpResponse:
    games = (
        Game.objects.of(request.visitor.player).in_history().for_a_list().select_related("record")
    )
    page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "records/history.html", {"page": page})


@move_view
def delete_record(request: PlayerRequest, game: Game) -> HttpResponse:
    board = responses.visible_board(request, keeping.delete_record(game=game))
    return responses.whole_board(request, board, note=Status(_("The record is deleted.")))
