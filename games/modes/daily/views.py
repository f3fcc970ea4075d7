"""The day's games, and afterwards the day's results."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.board import wording
from games.forms.pages import http_status, page_with_a_form, posted
from games.middleware.localising import ZONE_COOKIE, zone_named
from games.middleware.visitors import REMEMBERED_FOR, PlayerRequest
from games.models import Game
from games.modes.daily import moves
from games.modes.daily.forms import DailyForm
from games.modes.daily.results import by_name, day_of, results
from games.views.access import count_new_game, past_game_or_404
from games.views.responses import visible_board


@page_with_a_form
@never_cache
def today(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    form = DailyForm(posted(request))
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
        "today": day_of(player, day),
        "unfinished": own.unfinished().exclude(daily__day=day),
    }
    return render(request, "games/modes/daily/today.html", context, status=http_status(form))


@require_safe
@never_cache
def day_results(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = past_game_or_404(request, game_id)
    player = game.player
    if game.daily_id is None:
        raise Http404
    if game.second_try:
        game = player.games.counted().get(daily=game.daily_id)
        if game.ended_at is None:
            return redirect(game)
    context = {
        "game": game,
        "board": visible_board(request, game),
        "results": results(game),
        "by_name": by_name(game),
    }
    return render(request, "games/modes/daily/results.html", context)


def _start(request: PlayerRequest, form: DailyForm) -> HttpResponse:
    count_new_game(request)
    game_type = form.cleaned_data["type"]
    game = moves.start(player=request.visitor.player, game_type=game_type, day=form.day())
    if game.ended_at is None:
        return redirect(game)
    text = _("You have played today’s %(type)s. There is a new one at midnight.")
    messages.info(request, text % {"type": wording.TYPES[game_type]})
    return redirect("games:day_results", game.pk)
