"""The one page of a finished game: its board, and what the coach makes of each row."""

from collections.abc import Mapping
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board.board import read_only_board
from games.board.wording import PegNames
from games.middleware.visitors import PlayerRequest
from games.models import Game, RowReview
from games.moves.reviews import review_rows
from games.rules.findings import Reviewed
from games.slow import LONG_SOLVER_WORK
from games.views.access import count_coach_request, past_game_or_404
from records.reviews import review_of


@require_safe
@never_cache
def show(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    """It never waits for the solver. If the rows have no marks yet, the page asks for them."""
    game = past_game_or_404(request, game_id)
    reviewed = RowReview.objects.by_row(game) if game.can_be_reviewed else {}
    return render(request, "records/game.html", _context(request, game, reviewed))


@require_safe
def kept_link(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    """Players have kept links to a game's review."""
    return redirect("records:game", past_game_or_404(request, game_id).pk)


@require_POST
def work_out_review(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = past_game_or_404(request, game_id)
    if not game.can_be_reviewed:
        raise Http404
    count_coach_request(request, LONG_SOLVER_WORK)
    reviewed = review_rows(game)
    if not request.htmx:
        return redirect("records:game", game.pk)
    return render(request, "records/game.html#review", _context(request, game, reviewed))


def _context(
    request: PlayerRequest, game: Game, reviewed: Mapping[int, Reviewed]
) -> dict[str, object]:
    names = PegNames(game.player.marks)
    board, used = read_only_board(game, names), game.rows_used
    review = review_of(game, reviewed, names) if reviewed else None
    asked = {str(row): row for row in range(1, used + 1)}.get(request.GET.get("row", "").strip())
    chosen = asked or (review.worst_row if review else used)
    marks = {row: one.mark for row, one in reviewed.items()}
    return {
        "game": game,
        "board": board,
        "rows": [row.marked(marks.get(row.number)) for row in board.rows[:used]],
        "given_rows": range(1, game.head_start + 1),
        "review": review,
        "chosen": chosen,
        # Stepping past either end goes round, so that the focus never sits on a dead link.
        "previous_row": chosen - 1 or used,
        "next_row": chosen + 1 if chosen < used else 1,
    }
