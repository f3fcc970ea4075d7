from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.board import wording
from games.forms.analysis import PositionForm, address_of
from games.forms.moves import require_valid
from games.limits import LimitReached
from games.middleware.visitors import PlayerRequest
from games.models import Game, RowReview
from games.modes.practice import blunders, moves
from games.modes.practice.mode import Practice
from games.modes.practice.presenter import comment_on
from games.moves.reviews import review_rows
from games.rules import Refusal
from games.slow import LONG_SOLVER_WORK, QueueIsFull
from games.views import responses
from games.views.access import (
    count_coach_request,
    count_new_game,
    own_game_or_404,
    past_game_or_404,
)


class RowForm(forms.Form):
    row = forms.IntegerField(min_value=1)


@require_POST
def try_again(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game, form = past_game_or_404(request, game_id), RowForm(request.POST)
    require_valid(form)
    is_own_row = game.head_start < form.cleaned_data["row"] <= game.rows_used
    if not (game.can_be_reviewed and is_own_row):
        raise Http404
    count_coach_request(request)
    count_new_game(request)
    return redirect(moves.try_again(game=game, row=form.cleaned_data["row"]))


@require_POST
def play_on(request: PlayerRequest) -> HttpResponse:
    form = PositionForm(request.POST)
    require_valid(form)
    count_coach_request(request)
    count_new_game(request)
    analysis, player = form.analysis(), request.visitor.player
    try:
        game = moves.play_on(
            player=player, rules=analysis.rules, turns=analysis.turns, symbols=analysis.symbols
        )
    except Refusal as error:
        messages.info(request, wording.reason(error), extra_tags="refusal")
        return redirect(address_of(analysis))
    return redirect(game)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def show_board(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = _practice_or_404(request, game_id)
    if not request.htmx:  # Without scripts, nothing would ask for the marks afterwards.
        with suppress(LimitReached, QueueIsFull):  # The game goes on unmarked.
            _mark_new_rows(request, game)
    return responses.present(request, game)


@require_safe
@never_cache
def marks(request: PlayerRequest, game_id: UUID, rows: int) -> HttpResponse:
    """What the status line asks for, once so many rows have been answered."""
    game = _practice_or_404(request, game_id)
    if not game.practice.given_rows < rows <= game.rows_used:
        raise Http404
    _mark_new_rows(request, game)
    board = responses.visible_board(request, game)
    comment = comment_on(board, rows) if rows in board.details.marked else ""
    return render(request, "games/modes/practice/marks.html", {"board": board, "comment": comment})


@require_POST
def find_blunders(request: PlayerRequest) -> HttpResponse:
    """The answer asks again until none of the latest games is left, or the disk is full."""
    count_coach_request(request, LONG_SOLVER_WORK)
    player = request.visitor.player
    is_stored = blunders.mark_one_more(player)
    if not request.htmx:
        return redirect("games:learn")
    context = {"offer": {"details": blunders.blunders_of(player)}, "is_stuck": not is_stored}
    return render(request, "games/modes/practice/offer.html", context)


def _mark_new_rows(request: PlayerRequest, game: Game) -> None:
    given = game.practice.given_rows
    if game.rows_used > max(RowReview.objects.by_row(game), default=given):
        count_coach_request(request)
        review_rows(game, skip=given)


def _practice_or_404(request: PlayerRequest, game_id: UUID) -> Game:
    game = own_game_or_404(request, game_id)
    if not isinstance(game.kind, Practice):
        raise Http404
    return game
