from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.forms.rules import RulesForm
from games.limits import LimitReached
from games.middleware.visitors import PlayerRequest
from games.models import Player
from games.rules import Rules
from games.slow import LONG_SOLVER_WORK, QueueIsFull
from games.views.access import NotFound, count_coach_request
from records import filling_in, leaderboards, progress, ranking, strikes

BOARDS_IN_VIEW = 5  # The others are folded away.


@require_safe
@never_cache
def leaderboard(request: PlayerRequest) -> HttpResponse:
    player, boards = request.visitor.player, leaderboards.boards()
    form = RulesForm(request.GET if "type" in request.GET else None)
    rules = ranking.board_of(_asked_for(request, form) or _likeliest(player, boards))
    waiting = filling_in.waiting_entries()
    has_filled_in = waiting.exists() and _fill_in(request, rules)
    context = {
        "form": form,
        "rules": rules,
        "has_levels": len(ranking.keys_sharing(rules)) > 1,
        "boards": boards[:BOARDS_IN_VIEW] if boards != [rules] else [],
        "more_boards": boards[BOARDS_IN_VIEW:],
        "entries": leaderboards.top(rules, player),
        "own": leaderboards.own_place(rules, player),
        "coachs_average": progress.coachs_figure(rules),
        "is_waiting": waiting.filter(leaderboards.shown_to(player, rules)).exists(),
        "has_filled_in": has_filled_in,
        "strike": strikes.latest_on(rules, player),
        "opted_out": not player.on_leaderboards,
        "recent": ranking.RECENT_GAMES,
        "loss": ranking.LOSS,
        "fewest": leaderboards.FEWEST_GAMES,
        "days": leaderboards.DAYS_LISTED,
    }
    part = "#leaderboard" if request.htmx else ""
    return render(request, f"records/leaderboard.html{part}", context)


def _asked_for(request: PlayerRequest, form: RulesForm) -> Rules | None:
    """By their key, or by the fields of /new/, as in the links that players have kept."""
    if "rules" not in request.GET:
        return form.rules() if form.is_valid() else None
    try:
        return Rules.from_key(request.GET["rules"].strip().lower())
    except ValueError as error:
        raise NotFound(_("There is no such leaderboard.")) from error


def _likeliest(player: Player, boards: list[Rules]) -> Rules:
    """That of the game on their board, unless it has nothing to show and another has."""
    own = ranking.board_of(player.current_game().rules)
    if not boards or own in boards or leaderboards.entry_of(player, own).exists():
        return own
    return boards[0]


def _fill_in(request: PlayerRequest, rules: Rules) -> bool:
    """If the solver cannot be had, the page opens with the figures that there are."""
    try:
        count_coach_request(request, LONG_SOLVER_WORK)
    except (LimitReached, QueueIsFull):
        return False
    return filling_in.fill_in_entries(viewer=request.visitor.player, rules=rules)
