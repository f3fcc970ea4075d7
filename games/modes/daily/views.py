"""The day's games, and afterwards the day's results."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import days
from games.board import wording
from games.forms.pages import http_status, page_with_a_form, posted
from games.middleware.localising import ZONE_COOKIE, zone_named
from games.middleware.visitors import REMEMBERED_FOR, PlayerRequest
from games.models import Game
from games.modes.daily import moves
from games.modes.daily.forms import DailyForm
from games.modes.daily.results import by_name, day_of, results, when_the_next_comes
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
    offered = day_of(player, day)
    has_played = any(tile.game and tile.game.ended_at for tile in offered.tiles)
    context = {
        "form": form,
        "day": day,
        "zone_is_unknown": reported and not zone_named(reported),
        "today": offered,
        "next_games": when_the_next_comes(day) if has_played else "",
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
    game_type, day = form.cleaned_data["type"], form.cleaned_data["day"] or form.today()
    if why_closed := days.why_closed(day, today=form.today()):
        messages.info(request, why_closed)
        return redirect(days.on_the_calendar(day))
    count_new_game(request)
    game = moves.start(player=request.visitor.player, game_type=game_type, day=day)
    if game.ended_at is None:
        return redirect(game)
    if day == form.today():
        text = _("You have played today’s %(type)s. There is a new one at midnight.")
    else:
        text = _("You have had your one try at that day’s %(type)s.")
    messages.info(request, text % {"type": wording.TYPES[game_type]})
    return redirect("games:day_results", game.pk)
