"""Choosing the rules of a new game, and changing preferences."""

from dataclasses import asdict
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import moves
from games.forms import NewGameForm, PreferencesForm, require_valid
from games.rules.presets import PRESETS, SIZES
from games.visitors import PlayerRequest


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_game(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    if request.method != "POST":
        preset = PRESETS[player.game_in_hand().rules]
        return _new_game_page(request, NewGameForm(initial=asdict(preset)))

    form = NewGameForm(request.POST)
    require_valid(form)
    try:
        moves.start_game(
            player=player,
            rules=form.rules(),
            abandon=form.cleaned_data["abandon"],
            preferences=form.preferences(),
        )
    except moves.GameInProgress:
        return _new_game_page(request, form, abandon=player.game_in_hand().pk)
    if form.cleaned_data["classico"]:
        messages.info(request, _("Classico: hints are now on the right, and dragging copies."))
    return redirect("games:board")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    if request.method != "POST":
        return render(request, "games/settings.html", {"form": PreferencesForm(instance=player)})

    form = PreferencesForm(request.POST)
    require_valid(form)
    moves.set_preferences(player=player, preferences=form.cleaned_data)
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if request.htmx else redirect("games:board")


def _new_game_page(request: PlayerRequest, form: NewGameForm, **context: object) -> HttpResponse:
    types = zip(form["type"], SIZES.values(), strict=True)
    return render(request, "games/new.html", {"form": form, "types": list(types), **context})
