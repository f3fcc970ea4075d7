"""Sending a challenge, and taking one up."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.board import wording
from games.forms.pages import http_status, page_with_a_form, posted
from games.forms.rules import RulesForm
from games.limits import client_address
from games.middleware.visitors import PlayerRequest
from games.models import NAME_LENGTH, Game
from games.modes.challenges import limits, moves, sender
from games.modes.challenges.forms import FriendForm, SenderForm
from games.modes.challenges.models import Challenge
from games.views.access import NotFound, count_new_game, move_view, own_game_or_404

LISTED = 20


@page_with_a_form
@never_cache
def overview(request: PlayerRequest) -> HttpResponse:
    player = request.visitor.player
    current = player.current_game()
    if request.method == "POST":
        form = RulesForm(request.POST)
    else:
        form = RulesForm(initial=RulesForm.choices_for(current.rules))
    if form.is_valid():
        _count_challenge(request)
        return redirect(moves.start_placing(player=player, rules=form.rules()))

    sent = (
        Challenge.objects.sent()
        .filter(source__player_id=player.lookup_id)
        .annotate(friends=Count("games", filter=Q(games__second_try=False, games__removal=None)))
    )
    answers = Challenge.objects.sent().filter(answers__challenge__source__player=player.lookup_id)
    waiting = answers.filter(is_withdrawn=False, answers__removal=None).exclude(
        games__player=player.lookup_id
    )
    context = {
        "form": form,
        "sent_back": waiting.order_by("-sent_at")[:LISTED],
        "levels": wording.LEVELS,
        "just_played": current.pk if current.can_be_sent else None,
        "sent": sent.order_by("-sent_at")[:LISTED],
    }
    return render(
        request, "games/modes/challenges/overview.html", context, status=http_status(form)
    )


@move_view
def send(request: PlayerRequest, game: Game) -> HttpResponse:
    _count_challenge(request)
    return redirect(moves.send(game=game))


@move_view
def send_back(request: PlayerRequest, game: Game) -> HttpResponse:
    _count_challenge(request)
    return redirect(moves.send_back(game=game))


@page_with_a_form
@never_cache
def show(request: PlayerRequest, token: str) -> HttpResponse:
    """The link itself: an invitation for a friend, and the friends' boards for the sender."""
    player, challenge = request.visitor.player, sender.challenge_or_404(token)
    if challenge.source.player_id == player.pk:
        return sender.page(request, challenge, SenderForm(initial={"name": challenge.sender_name}))
    if game := challenge.game_of(player):
        if game.ended_at:
            messages.info(request, _("You have played this challenge already."))
        return redirect(game)
    if challenge.is_withdrawn:
        raise NotFound(wording.reason(moves.Withdrawn()))

    if request.method == "POST":
        form = FriendForm(request.POST)
    else:
        form = FriendForm(initial={"name": player.own_name[:NAME_LENGTH]})
    status = http_status(form)
    if form.is_valid():
        count_new_game(request)
        try:
            name = form.cleaned_data["name"]
            return redirect(moves.accept(player=player, challenge=challenge, name=name))
        except (moves.ChallengeFull, moves.Withdrawn) as error:
            messages.info(request, wording.reason(error))
            status = HTTPStatus.CONFLICT
    context = {"form": form, "challenge": challenge, "rules": challenge.source.rules}
    return render(request, "games/modes/challenges/invitation.html", context, status=status)


@page_with_a_form
@never_cache
def rename_friend(request: PlayerRequest, game_id: UUID) -> HttpResponse:
    game = own_game_or_404(request, game_id)
    if game.challenge is None:
        raise Http404
    form = FriendForm(posted(request), initial={"name": game.friend})
    if form.is_valid():
        moves.rename_friend(game=game, name=form.cleaned_data["name"])
        return redirect(game)
    context = {"form": form, "challenge": game.challenge, "back": game.get_absolute_url()}
    return render(request, "games/modes/challenges/name.html", context, status=http_status(form))


def _count_challenge(request: PlayerRequest) -> None:
    limits.CHALLENGES.spend(client_address(request))
