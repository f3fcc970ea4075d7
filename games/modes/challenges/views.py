"""Sending a challenge, taking one up, and watching the friends play."""

import time
from http import HTTPStatus
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HTMX_STOP_POLLING, retarget

from games import kinds, limits
from games.board import wording
from games.board.wording import PegNames
from games.forms.moves import require_valid
from games.forms.rules import RulesForm
from games.middleware.visitors import PlayerRequest
from games.models import NAME_LENGTH, Game
from games.modes.challenges import live_boards, moves
from games.modes.challenges.forms import FriendForm, PollForm
from games.modes.challenges.models import Challenge
from games.views.access import NotFound, count_new_game, move_view

LISTED = 20
UNDER_WAY = (kinds.CHALLENGE.name, kinds.DRAFT.name)
QUIET_SECONDS = 30 * 60  # with no news, after which the sender's page stops asking


@require_http_methods(["GET", "HEAD", "POST"])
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
        return redirect(moves.draft(player=player, rules=form.rules()))

    sent = (
        Challenge.objects.sent()
        .filter(source__player_id=player.pk)
        .annotate(friends=Count("games"))
    )
    open_games = Game.objects.of(player).unfinished().filter(kind__in=UNDER_WAY)
    context = {
        "form": form,
        "levels": wording.LEVELS,
        "just_played": current.pk if current.can_be_sent else None,
        "sent": sent.order_by("-sent_at")[:LISTED],
        "unfinished": open_games.order_by("-started_at")[:LISTED],
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "games/modes/challenges/overview.html", context, status=status)


@move_view
def send(request: PlayerRequest, game: Game) -> HttpResponse:
    _count_challenge(request)
    return redirect(moves.send(game=game))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: PlayerRequest, token: str) -> HttpResponse:
    """The link itself: an invitation for a friend, and the friends' boards for the sender."""
    player, challenge = request.visitor.player, _challenge_or_404(token)
    if challenge.source.player_id == player.pk:
        context = _watch(request, challenge, live_boards.tries(challenge), shown=[])
        context["goes_on"] = context["goes_on"] or "wait" in request.GET
        return render(request, "games/modes/challenges/sent.html", context)
    if game := challenge.game_of(player):
        if game.ended_at:
            messages.info(request, _("You have had your one try at this challenge."))
        return redirect(game)

    if request.method == "POST":
        form = FriendForm(request.POST)
    else:
        form = FriendForm(initial={"name": request.user.get_username()[:NAME_LENGTH]})
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    if form.is_valid():
        count_new_game(request)
        try:
            name = form.cleaned_data["name"]
            return redirect(moves.accept(player=player, challenge=challenge, name=name))
        except moves.ChallengeFull as error:
            messages.info(request, wording.reason(error))
            status = HTTPStatus.CONFLICT
    context = {"form": form, "rules": challenge.source.rules}
    return render(request, "games/modes/challenges/invitation.html", context, status=status)


@require_safe
@never_cache
def poll(request: PlayerRequest, token: str) -> HttpResponse:
    challenge = _challenge_or_404(token)
    if challenge.source.player_id != request.visitor.player.pk:
        raise NotFound(_("Only the sender of a challenge can watch it."))
    form = PollForm(request.GET)
    require_valid(form)
    tries, shown = live_boards.tries(challenge), form.cleaned_data["progress"].split()
    checksum = form.cleaned_data["friends"]
    same_friends = checksum == live_boards.checksum(tries[: len(shown)])
    has_news = [one.mark for one in tries] != shown or bool(checksum and not same_friends)
    if not has_news and time.time() - form.cleaned_data["shown_at"] < QUIET_SECONDS:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    context = _watch(request, challenge, tries, shown, only_changes=same_friends)
    context["goes_on"] = context["goes_on"] and has_news
    status = HTTPStatus.OK if context["goes_on"] else HTMX_STOP_POLLING
    if same_friends:
        return render(request, "games/modes/challenges/changes.html", context, status=status)
    everyone = render(request, "games/modes/challenges/news.html", context, status=status)
    return retarget(everyone, "#friends")


def _watch(
    request: PlayerRequest,
    challenge: Challenge,
    tries: list[live_boards.Try],
    shown: list[str],
    *,
    only_changes: bool = False,
) -> dict[str, object]:
    """The tries are read before the boards, so that a row played meanwhile is news next time."""
    told = dict(enumerate(shown, start=1))
    changed = {one.number: one for one in tries if one.mark != told.get(one.number)}
    names = PegNames(request.visitor.player.marks)
    friends = live_boards.friends(list(changed.values()) if only_changes else tries, names)
    next_poll = {
        "progress": " ".join(one.mark for one in tries),
        "shown_at": int(time.time()),
        "friends": live_boards.checksum(tries),
    }
    return {
        "token": challenge.pk,
        "rules": challenge.source.rules,
        "friends": friends,
        "has_friends": bool(tries),
        "already_shown": len(shown),
        "news": [friend.news for friend in friends if friend.number in changed],
        "poll_query": urlencode(next_poll),
        "goes_on": not (tries and all(one.is_over for one in tries)),
    }


def _count_challenge(request: PlayerRequest) -> None:
    limits.CHALLENGES.spend(limits.client_address(request))


def _challenge_or_404(token: str) -> Challenge:
    try:
        return Challenge.objects.sent().get(pk=token)
    except (Challenge.DoesNotExist, ValidationError) as error:
        message = _(
            "There is no such challenge. Check that the link is whole, or ask for a new one."
        )
        raise NotFound(message) from error
