"""The fourth place: a player's progress, record and past games, for one set of rules at a time."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board.statistics import Statistics, statistics_of
from games.middleware.visitors import PlayerRequest
from games.models import Device, Game, GameQuerySet
from games.rules import Rules
from games.slow import LONG_SOLVER_WORK
from games.views.access import NotFound, count_coach_request
from records import progress
from records.models import Record

LAST_GAMES = 5


@require_safe
@never_cache
def you(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    games = Game.objects.of(player).in_statistics()
    played = statistics_of(games)
    context: dict[str, object] = {
        "played": played,
        "last_game": Game.objects.of(player).in_history().first(),
        "devices": Device.objects.filter(player=player.lookup_id).order_by("pk"),
    }
    if played:
        totals = _chosen(request, played, games)
        own = games.played_with(totals.rules, players=totals.players)
        records = Record.objects.filter(player=player, rules_key=totals.rules.key)
        context |= {
            "totals": totals,
            "record": records.filter(players=totals.players).first(),
            "progress": progress.progress_of(player, totals.rules) if totals.players == 1 else None,
            "last_games": own.for_a_list().select_related("record")[:LAST_GAMES],
        }
    return render(request, "records/you.html", context)


@require_POST
def work_out_progress(request: PlayerRequest) -> HttpResponse:
    """A few games at a time. The answer asks again until none is missing."""
    try:
        rules = Rules.from_key(request.POST.get("rules", "").strip().lower())
    except ValueError as error:
        raise NotFound(_("You have not finished a game with those rules.")) from error
    count_coach_request(request, LONG_SOLVER_WORK)
    player = request.visitor.player
    progress.work_out_some(player, rules)
    if not request.htmx:
        return redirect(reverse("records:you", query={"rules": rules.key}))
    context = {"progress": progress.progress_of(player, rules)}
    return render(request, "records/you.html#progress", context)


def _chosen(request: PlayerRequest, played: list[Statistics], games: GameQuerySet) -> Statistics:
    """The rules that are asked for, or else those of the last game."""
    last = games.counted()[0]
    asked = last.rules_key, str(last.players)
    if "rules" in request.GET:
        asked = request.GET["rules"].strip().lower(), request.GET.get("players", "1").strip()
    for totals in played:
        if (totals.rules.key, str(totals.players)) == asked:
            return totals
    raise NotFound(_("You have not finished a game with those rules."))
