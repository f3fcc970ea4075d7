"""The part of an ending that needs the solver, which the page asks for once the rest is there."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import coach
from games.board import teaching, wording
from games.middleware.visitors import PlayerRequest
from games.rules.state import Outcome
from games.views.access import own_game_or_404


@require_safe
@never_cache
def figures(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = own_game_or_404(request, game_id)
    if not (game.can_be_reviewed and game.rows_used):
        raise Http404
    codes = coach.narrowing(game.rules, game.state.turns)
    if game.outcome == Outcome.WON:
        text = teaching.row_that_did_most(codes[:-1])
    else:
        text = ngettext(
            "Every row fitted the hints, and they left only this code.",
            "Every row fitted the hints. %(codes)s codes were still possible.",
            codes[-1],
        ) % {"codes": wording.number(codes[-1])}
    return render(request, "games/board/figures.html", {"text": text})
