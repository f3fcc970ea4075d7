from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.forms.rules import RulesForm
from games.middleware.visitors import PlayerRequest
from records import leaderboards, strikes


@require_safe
@never_cache
def leaderboard(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    form = RulesForm(request.GET if "type" in request.GET else None)
    rules = form.rules() if form.is_valid() else player.current_game().rules
    context = {
        "form": form if form.errors else RulesForm(initial=RulesForm.choices_for(rules)),
        "rules": rules,
        "entries": leaderboards.top(rules, player),
        "own": leaderboards.own_place(rules, player),
        "strike": strikes.latest_on(rules, player),
        "opted_out": not player.on_leaderboards,
        "recent": leaderboards.RECENT_GAMES,
        "fewest": leaderboards.FEWEST_GAMES,
    }
    return render(request, "records/leaderboard.html", context)
