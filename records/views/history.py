"""A player's own records, history and statistics."""

from dataclasses import astuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board.board import read_only_board
from games.board.statistics import statistics_of
from games.board.status import Status
from games.board.wording import PegNames
from games.middleware.visitors import PlayerRequest
from games.models import Game, GameQuerySet, Player
from games.views import responses
from games.views.access import count_coach_request, move_view
from records import keeping, reviews
from records.models import Record

GAMES_PER_PAGE = 20


@require_safe
@never_cache
def records(request: PlayerRequest) -> HttpResponse:
    own = Record.objects.filter(player_id=request.visitor.player.pk)
    ordered = sorted(own, key=lambda r: (r.rules.pegs, -r.rules.rows, astuple(r.rules), r.players))
    return render(request, "records/records.html", {"records": ordered})


@require_safe
@never_cache
def game_list(request: PlayerRequest) -> HttpResponse:
    games = _history(request.visitor.player).select_related("match", "record")
    page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "set_aside": request.visitor.player.games_set_aside()}
    return render(request, "records/history.html", context)


@require_safe
@never_cache
def replay(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    player = request.visitor.player
    game = get_object_or_404(_history(player), pk=game_id)
    steps = {str(row): row for row in range(game.rows_used + 1)}
    shown = steps.get(request.GET.get("row", ""), game.rows_used)
    context = {
        "game": game,
        "board": read_only_board(game, PegNames(player.marks), rows=shown),
        "previous_row": (shown - 1) % len(steps),
        "next_row": (shown + 1) % len(steps),
    }
    return render(request, "records/replay.html", context)


@require_safe
@never_cache
def review(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    player = request.visitor.player
    game = _reviewable_or_404(player, game_id)
    stored = getattr(game, "review", None)
    lines = reviews.lines(stored, PegNames(player.marks)) if stored else None
    return render(request, "records/review.html", {"game": game, "lines": lines})


@require_POST
def work_out_review(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = _reviewable_or_404(request.visitor.player, game_id)
    if not hasattr(game, "review"):
        count_coach_request(request)
        reviews.work_out(game)
    return redirect("records:review", game.pk)


@require_safe
@never_cache
def statistics(request: PlayerRequest) -> HttpResponse:
    games = _history(request.visitor.player).of_kinds(lambda kind: kind.counts_in_statistics)
    context = {"statistics": statistics_of(games)}
    return render(request, "records/statistics.html", context)


@move_view
def delete_record(request: PlayerRequest, game: Game) -> HttpResponse:
    board = responses.visible_board(request, keeping.delete_record(game=game))
    return responses.whole_board(request, board, note=Status(_("The record is deleted.")))


def _history(player: Player) -> GameQuerySet:
    return Game.objects.of(player).in_history()


def _reviewable_or_404(player: Player, game_id: UUID) -> Game:
    game = get_object_or_404(_history(player), pk=game_id)
    if not game.can_be_reviewed:
        raise Http404
    return game
