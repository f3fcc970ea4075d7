"""Choosing the rules of a new game, and changing preferences."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from games import moves
from games.forms.moves import require_valid
from games.forms.setup import NO_PLAYER, NewGameForm, PreferencesForm
from games.scoreboard import scoreboard_of
from games.views.access import count_if_newcomer, count_new_game
from games.visitors import PlayerRequest


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_game(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    if request.method != "POST":
        game = player.game_in_hand()
        initial = NewGameForm.choices_for(game.rules)
        if game.match:
            initial |= {"players": 2, **game.match.lineup._asdict()}
        elif game.state.computer_guesses:
            initial["players"] = NO_PLAYER
        asked = NewGameForm(request.GET)
        if asked.is_valid() and asked.cleaned_data["abandon"] == game.pk:
            is_free = game.state.computer_guesses
            return _new_game_page(request, asked, abandon=game.pk, abandon_is_free=is_free)
        return _new_game_page(request, NewGameForm(initial=initial), match=scoreboard_of(game))

    form = NewGameForm(request.POST)
    if not form.is_valid():
        response = _new_game_page(request, form)
        response.status_code = HTTPStatus.BAD_REQUEST
        return response
    count_new_game(request)
    try:
        moves.start_game(
            player=player,
            rules=form.rules(),
            lineup=form.lineup(),
            kind=form.kind(),
            abandon=form.cleaned_data["abandon"],
            preferences=form.preferences(),
        )
    except moves.GameInProgress:
        # The question gets an address of its own, because Back cannot return to a POST.
        choices = {name: value for name in form.fields if (value := request.POST.get(name))}
        question = {**choices, "abandon": str(player.game_in_hand().pk)}
        return redirect(reverse("games:new", query=question))
    if form.cleaned_data["classico"]:
        messages.info(request, _("Classico: hints are now on the right, and dragging copies."))
    return redirect("games:board")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    if request.method != "POST":
        context = {"form": PreferencesForm(instance=player), "focus": request.GET.get("chosen")}
        return render(request, "games/settings.html", context)

    form = PreferencesForm(request.POST)
    require_valid(form)
    count_if_newcomer(request)
    moves.set_preferences(player=player, preferences=form.cleaned_data)
    if not request.htmx:
        return redirect("games:board")
    language = form.cleaned_data["language"]
    if language != player.language:
        return HttpResponseClientRedirect(reverse("games:settings", query={"chosen": language}))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _new_game_page(request: PlayerRequest, form: NewGameForm, **context: object) -> HttpResponse:
    return render(request, "games/new.html", {"form": form, **context})
