"""The day's games, and afterwards the day's results."""

from datetime import date
from http import HTTPStatus
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.board import wording
from games.board.board import read_only_board
from games.board.wording import PegNames
from games.middleware.localising import ZONE_COOKIE, zone_named
from games.middleware.visitors import REMEMBERED_FOR, PlayerRequest
from games.models import Game, Player
from games.modes.daily import moves
from games.modes.daily.forms import DailyForm
from games.modes.daily.results import Results, results, streak
from games.rules import Rules
from games.rules.presets import Type
from games.views.access import count_new_game


class Offer(NamedTuple):
    type: Type
    name: str
    rules: Rules
    game: Game | None
    results: Results | None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def today(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    form = DailyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        response = _start(request, form) if form.cleaned_data["type"] else redirect("games:daily")
        if zone := form.cleaned_data["zone"]:
            response.set_cookie(
                ZONE_COOKIE,
                zone.key,
                max_age=REMEMBERED_FOR,
                secure=request.is_secure(),
                samesite="Lax",
            )
        return response

    reported = request.COOKIES.get(ZONE_COOKIE)
    day = timezone.localdate()
    own = Game.objects.of(player).filter(daily__isnull=False).select_related("daily")
    context = {
        "form": form,
        "day": day,
        "zone_is_unknown": reported and not zone_named(reported),
        "streak": streak(player, day),
        "offers": _offers(player, day),
        "unfinished": own.unfinished().exclude(daily__day=day),
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "games/modes/daily/today.html", context, status=status)


@require_safe
@never_cache
def day_results(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    player = request.visitor.player
    game = get_object_or_404(Game.objects.of(player).in_history(), daily__isnull=False, pk=game_id)
    if game.second_try:
        game = player.games.counted().get(daily=game.daily_id)
        if game.ended_at is None:
            return redirect(game)
    context = {
        "game": game,
        "board": read_only_board(game, PegNames(player.marks)),
        "results": results(game),
        "streak": streak(player, timezone.localdate()),
    }
    return render(request, "games/modes/daily/results.html", context)


def _start(request: PlayerRequest, form: DailyForm) -> HttpResponse:
    count_new_game(request)
    game_type = form.cleaned_data["type"]
    game = moves.start(player=request.visitor.player, game_type=game_type, day=form.day())
    if game.ended_at is None:
        return redirect(game)
    text = _("You have had your one try at today’s %(type)s. There is a new one at midnight.")
    messages.info(request, text % {"type": wording.TYPES[game_type]})
    return redirect("games:day_results", game.pk)


def _offers(player: Player, day: date) -> list[Offer]:
    tries = Game.objects.of(player).counted().filter(daily__day=day)
    by_rules = {game.rules: game for game in tries}
    offers = []
    for game_type, rules in moves.RULES.items():
        game = by_rules.get(rules)
        outcome = results(game) if game and game.ended_at else None
        offers.append(Offer(game_type, str(wording.TYPES[game_type]), rules, game, outcome))
    return offers
