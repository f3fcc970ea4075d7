"""The fourth place: a player's progress, record and past games, for one set of rules at a time."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.board.statistics import Statistics, statistics_of
from games.middleware.visitors import PlayerRequest
from games.models import Game, GameQuerySet
from games.views.access import NotFound
from records.models import Record

GAMES_PER_PAGE = 10


@require_safe
@never_cache
def you(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    games = Game.objects.of(player).in_statistics()
    played = statistics_of(games)
    context: dict[str, object] = {"played": played}
    if played:
        totals = _chosen(request, played, games)
        own = games.played_with(totals.rules, players=totals.players)
        pages = Paginator(own.select_related("match", "record"), GAMES_PER_PAGE)
        records = Record.objects.filter(player=player, rules_key=totals.rules.key)
        context |= {
            "totals": totals,
            "record": records.filter(players=totals.players).first(),
            "page": pages.get_page(request.GET.get("page")),
        }
    else:
        context["has_other_games"] = Game.objects.of(player).in_history().exists()
    return render(request, "records/you.html", context)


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
