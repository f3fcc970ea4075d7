"""A player's own records and past games."""

from dataclasses import astuple
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board.board import read_only_board
from games.board.status import Status
from games.board.wording import PegNames
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.views import responses
from games.views.access import count_coach_request, move_view, past_game_or_404
from records import keeping, reviews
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


@require_safe
@never_cache
def replay(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = past_game_or_404(request, game_id)
    steps = {str(row): row for row in range(game.rows_used + 1)}
    shown = steps.get(request.GET.get("row", ""), game.rows_used)
    context = {
        "game": game,
        "board": read_only_board(game, PegNames(game.player.marks), rows=shown),
        "previous_row": (shown - 1) % len(steps),
        "next_row": (shown + 1) % len(steps),
    }
    return render(request, "records/replay.html", context)


@require_safe
@never_cache
def review(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = _reviewable_or_404(request, game_id)
    stored, told = getattr(game, "review", None), None
    if stored and stored.rows:
        count_coach_request(request)  # Its steps are found again each time.
        told = reviews.in_words(stored, PegNames(game.player.marks))
    return render(request, "records/review.html", {"game": game, "review": told})


@require_POST
def work_out_review(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = _reviewable_or_404(request, game_id)
    if not reviews.is_worked_out(game):
        count_coach_request(request)
        reviews.work_out(game)
    return redirect("records:review", game.pk)


@move_view
def delete_record(request: PlayerRequest, game: Game) -> HttpResponse:
    board = responses.visible_board(request, keeping.delete_record(game=game))
    return responses.whole_board(request, board, note=Status(_("The record is deleted.")))


def _reviewable_or_404(request: PlayerRequest, game_id: UUID) -> Game:
    game = past_game_or_404(request, game_id)
    if not game.can_be_reviewed:
        raise Http404
    return game
