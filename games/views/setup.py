"""Choosing the rules of a new game, and changing preferences."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from games import moves
from games.forms.moves import require_valid
from games.forms.pages import page_with_a_form
from games.forms.setup import LinkForm, NewGameForm, PreferencesForm, offered
from games.middleware.visitors import PlayerRequest
from games.models import NAME_LENGTH, Game, Player
from games.views.access import board_to_return_to, count_if_newcomer, count_new_game
from games.views.responses import visible_board


@page_with_a_form
@never_cache
def new_game(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    if request.method != "POST":
        game = player.current_game()
        asked = NewGameForm(request.GET)
        if asked.is_valid() and asked.cleaned_data["abandon"] == game.pk:
            return _new_game_page(request, asked, leaving=_leaving(request, game))
        link = LinkForm(request.GET)
        form = NewGameForm(initial=_suggested_setups(request) | link.choices(game))
        return _new_game_page(request, form, link=link)

    form = NewGameForm(request.POST)
    if not form.is_valid():
        response = _new_game_page(request, form)
        response.status_code = HTTPStatus.BAD_REQUEST
        return response
    count_new_game(request)
    try:
        moves.start_game(
            player=player,
            kind=form.kind(),
            rules=form.rules(),
            setup=form.setup(),
            abandon=form.cleaned_data["abandon"],
            preferences=form.preferences(),
        )
    except moves.GameInProgress:
        # The question gets an address of its own, because Back cannot return to a POST.
        choices = {name: value for name in form.fields if (value := request.POST.get(name))}
        question = {**choices, "abandon": str(player.current_game().pk)}
        return redirect(reverse("games:new", query=question))
    if form.cleaned_data["classico"]:
        messages.info(
            request,
            _("Classico is laid out like the original: hints on the right, and dragging copies."),
        )
    return redirect("games:board")


@page_with_a_form
@never_cache
def settings(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    back = board_to_return_to(request.POST.get("back") or request.GET.get("back", ""))
    if request.method != "POST":
        form = PreferencesForm(instance=player)
        context = {"form": form, "focus": request.GET.get("chosen"), "back": back}
        return render(request, "games/settings.html", context)

    form = PreferencesForm(request.POST)
    require_valid(form)
    count_if_newcomer(request)
    moves.set_preferences(player=player, preferences=form.cleaned_data)
    if not request.htmx:
        return redirect(back)
    language = form.cleaned_data["language"]
    if language != player.language:
        query = {"chosen": language} | ({"back": back} if back != reverse("games:board") else {})
        return HttpResponseClientRedirect(reverse("games:settings", query=query))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _leaving(request: PlayerRequest, game: Game) -> dict[str, object] | None:
    """What the question says. There is none if the game has ended meanwhile, at no cost."""
    if not game.costs_to_leave:
        return None
    board = visible_board(request, game)
    return {
        "board": board,
        "cost": board.kind.presenter.cost_of_leaving(board),
        "is_in_progress": game.state.in_progress,
    }


def _named_players(request: PlayerRequest) -> list[Player]:
    visitor = request.visitor
    return [player for player in (visitor.player, *visitor.others) if player.own_name]


def _suggested_setups(request: PlayerRequest) -> dict[str, object]:
    names = [player.own_name[:NAME_LENGTH] for player in _named_players(request)]
    setups = (kind.suggested_setup(names) for kind in offered().values())
    return {field: value for setup in setups for field, value in setup.items()}


def _new_game_page(request: PlayerRequest, form: NewGameForm, **context: object) -> HttpResponse:
    return render(
        request, "games/new.html", {"form": form, "named": _named_players(request), **context}
    )
