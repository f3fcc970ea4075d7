"""The part of an ending that needs the solver, which the page asks for once the rest is there."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import coach, slow
from games.board import teaching, wording
from games.board.ending import code_was_seen
from games.board.wording import PegNames
from games.middleware.visitors import PlayerRequest
from games.models import Game
from games.rules.findings import Mark
from games.rules.state import Outcome
from games.views.access import count_coach_request, own_game_or_404


@require_safe
@never_cache
def coachs_comment(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = own_game_or_404(request, game_id)
    if not (game.can_be_reviewed and game.own_rows):
        raise Http404
    text = _about_a_win(game) if game.outcome == Outcome.WON else _about_a_loss(request, game)
    return render(request, "games/board/ending.html#coachs_comment", {"text": text})


def _about_a_win(game: Game) -> str:
    if code_was_seen(game):
        return _("You had seen the code.")
    codes = coach.narrowing(game.rules, game.state.turns)[game.head_start : -1]
    return teaching.row_that_did_most(codes, first_row=game.head_start + 1)


def _about_a_loss(request: PlayerRequest, game: Game) -> str:
    rules, turns, fitted = game.rules, game.state.turns, _("Every row fitted the hints.")
    if any(teaching.misfits(rules, turns)[game.head_start :]):
        count_coach_request(request, slow.LAST_GAMES)
        marks = map(Mark.of, coach.rows_lost(rules, turns))
        own = list(enumerate(marks, start=1))[game.head_start :]
        poor = {row for row, mark in own if mark.is_a_mistake}
        names, fitted = PegNames(game.player.marks), ""
        if advice := teaching.one_thing_to_learn(rules, turns, names, among=poor):
            return advice
    codes = coach.narrowing(rules, turns)[-1]
    left = ngettext(
        "The hints left only this code.", "%(codes)s codes were still possible.", codes
    ) % {"codes": wording.number(codes)}
    return f"{fitted} {left}".strip()
