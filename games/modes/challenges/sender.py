"""The sender's own page of a challenge: watching the friends play, and looking after the link."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board.wording import PegNames
from games.forms.moves import require_valid
from games.forms.pages import http_status
from games.middleware.visitors import PlayerRequest
from games.modes.challenges import friends, moves
from games.modes.challenges.forms import LinkForm, PollForm, RemovalForm, SenderForm
from games.modes.challenges.models import Challenge
from games.news import give_ticket
from games.views.access import NotFound
from games.views.watching import as_news


def page(request: PlayerRequest, challenge: Challenge, form: SenderForm) -> HttpResponse:
    context = _watch(request, challenge, friends.tries(challenge), shown=[])
    asked = request.GET.get("remove")
    removing = next((one for one in context["friends"] if str(one.game_id) == asked), None)
    context |= {"form": form, "removing": removing, "news": []}
    return render(request, "games/modes/challenges/sent.html", context, status=http_status(form))


@require_safe
@never_cache
def poll(request: PlayerRequest, token: str) -> HttpResponse:
    challenge = _own_challenge_or_404(request, token)
    form = PollForm(request.GET)
    require_valid(form)
    tries, (checksum, shown) = friends.tries(challenge), form.shown()
    same_friends = checksum == friends.checksum(tries[: len(shown)])
    if [one.mark for one in tries] == shown and same_friends:
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    else:
        context = _watch(request, challenge, tries, shown, only_changes=same_friends)
        part = "changes" if same_friends else "friends"
        response = render(request, f"games/modes/challenges/sent.html#{part}", context)
    version = friends.version(tries)
    give_ticket(request, response, friends.CHALLENGES, key=challenge.pk, version=version)
    return as_news(response, seen=version)


@require_POST
def sign(request: PlayerRequest, token: str) -> HttpResponse:
    challenge, form = _own_challenge_or_404(request, token), SenderForm(request.POST)
    if not form.is_valid():
        return page(request, challenge, form)
    moves.change(challenge=challenge, sender_name=form.cleaned_data["name"])
    return redirect(challenge)


@require_POST
def withdraw(request: PlayerRequest, token: str) -> HttpResponse:
    challenge, form = _own_challenge_or_404(request, token), LinkForm(request.POST)
    require_valid(form)
    moves.change(challenge=challenge, **form.cleaned_data)
    return redirect(challenge)


@require_POST
def remove_friend(request: PlayerRequest, token: str) -> HttpResponse:
    challenge, form = _own_challenge_or_404(request, token), RemovalForm(request.POST)
    require_valid(form)
    moves.remove_friend(challenge=challenge, game_id=form.cleaned_data["friend"])
    return redirect(challenge)


def challenge_or_404(token: str) -> Challenge:
    try:
        return Challenge.objects.sent().get(pk=token)
    except (Challenge.DoesNotExist, ValidationError) as error:
        message = _(
            "There is no such challenge. Check that the link is whole, or ask for a new one."
        )
        raise NotFound(message) from error


def _own_challenge_or_404(request: PlayerRequest, token: str) -> Challenge:
    """As with a move, the sender's page goes on working when the device switches player."""
    visitor, challenge = request.visitor, challenge_or_404(token)
    if challenge.source.player_id != visitor.player.pk:
        sender = visitor.guest(str(challenge.source.player_id))
        if sender is None:
            raise NotFound(_("Only the sender of a challenge can do that."))
        visitor.player = sender
    return challenge


def _watch(
    request: PlayerRequest,
    challenge: Challenge,
    tries: list[friends.Try],
    shown: list[str],
    *,
    only_changes: bool = False,
) -> dict[str, Any]:
    """The tries are read before the boards, so that a row played meanwhile is news next time."""
    told = dict(enumerate(shown, start=1))
    changed = {one.number: one for one in tries if one.mark != told.get(one.number)}
    names = PegNames(request.visitor.player.marks)
    boards = friends.boards(list(changed.values()) if only_changes else tries, names)
    return {
        "challenge": challenge,
        "friends": sorted(boards, key=lambda friend: friend.board.rank),
        "has_friends": bool(tries),
        "news": [friend.news for friend in boards if friend.number in changed],
        "seen": friends.version(tries),
    }
