"""Making a player link, and what happens on the device that opens one."""

from http import HTTPStatus

from allauth.account.utils import perform_login
from django.contrib import auth, messages
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games import limits, moves, slow
from games.board import wording
from games.forms.pages import http_status, page_with_a_form, posted
from games.middleware.visitors import PlayerRequest
from games.models import Player, PlayerLink
from games.moves import devices
from games.views.access import count_if_newcomer
from mastermind_site.accounts import belongings, merging
from mastermind_site.accounts.models import User
from mastermind_site.players import links
from mastermind_site.players.forms import KeyForm


@require_POST
@never_cache
def make_link(request: PlayerRequest) -> HttpResponse:
    """It answers with the page itself: a redirect would have to store the key."""
    player = request.visitor.player
    if player.user_id:
        return redirect("account")
    if player.pk and player.devices.count() >= devices.MOST_DEVICES:
        messages.info(request, wording.reason(devices.TooManyDevices(most=devices.MOST_DEVICES)))
        return redirect("records:you")
    count_if_newcomer(request)
    limits.PLAYER_LINKS.spend(limits.client_address(request))
    request.visitor.player = moves.store_player(player=player)
    return link_page(request, request.visitor.player)


def link_page(request: HttpRequest, player: Player) -> HttpResponse:
    context = {"link": links.make(player), "minutes": links.MINUTES}
    return render(request, "players/links/made.html", context)


def sheet_page(request: HttpRequest) -> HttpResponse:
    made = links.make_sheet()
    context = {
        "links": made,
        "left_out": Player.objects.named_guests().count() - len(made),
        "minutes": links.MINUTES,
    }
    return render(request, "players/links/sheet.html", context)


@require_safe
@never_cache
def type_key(request: PlayerRequest) -> HttpResponse:
    form = KeyForm(request.GET if "key" in request.GET else None)
    if form.is_valid():
        return redirect("open_link", form.cleaned_data["key"])
    return render(request, "players/links/key.html", {"form": form}, status=http_status(form))


@page_with_a_form
@sensitive_post_parameters()
@never_cache
def open_link(request: PlayerRequest, key: str) -> HttpResponse:
    """Nothing changes until its button is pressed, so a chat's preview does not use it up."""
    response = _answer_link(request, key)
    response["Referrer-Policy"] = "strict-origin"  # A Referer can be stored, or logged by a proxy.
    return response


def _answer_link(request: PlayerRequest, key: str) -> HttpResponse:
    visitor = request.visitor
    visitor.is_guest = True  # Also while someone is signed in, the device needs its token.
    try:
        link = _find(request, key)
        if link.used_by == visitor.token_hash and link.player in visitor.guests:
            return _arrive(request, link.player)
        links.check(link, device_hash=visitor.token_hash)
        if link.player is None:
            return _open_sheet(request, link)
        if link.player.user:
            return _set_password(request, link, link.player, link.player.user)
        return _bring_guest(request, link, link.player)
    except links.LinkRefused as error:
        is_unknown = isinstance(error, links.UnknownLink)
        form = KeyForm(initial={"key": key if is_unknown else ""})
        status = HTTPStatus.NOT_FOUND if is_unknown else HTTPStatus.GONE
        context = {"form": form, "refusal": wording.reason(error)}
        return render(request, "players/links/key.html", context, status=status)


def _find(request: PlayerRequest, text: str) -> PlayerLink:
    """The try is counted first, and given back if it was right, so that tries at once all count."""
    address = limits.client_address(request)
    limits.WRONG_PLAYER_KEYS.spend(address)
    link = links.find(links.read_key(text) or "")
    limits.WRONG_PLAYER_KEYS.refund(address)
    return link


def _open_sheet(request: PlayerRequest, link: PlayerLink) -> HttpResponse:
    if request.method != "POST":
        return render(request, "players/links/open_sheet.html")
    slow.wait_for_turn(slow.BULK)
    with links.using(link, device_hash=request.visitor.token_hash):
        pass
    return sheet_page(request)


def _set_password(
    request: PlayerRequest, link: PlayerLink, player: Player, user: User
) -> HttpResponse:
    same, context = _ask_if_the_same(request, player)
    form = SetPasswordForm(user, posted(request))
    if not form.is_valid():
        context |= {"form": form, "account": user}
        return render(request, "players/links/password.html", context, status=http_status(form))
    slow.wait_for_turn(slow.PASSWORDS)
    password = form.cleaned_data["new_password1"]
    if not user.check_password(password):  # A second press must not end the first one's session.
        user.set_password(password)
    with links.using(link, device_hash=request.visitor.token_hash):
        user.save(update_fields=["password"])
    response: HttpResponse = perform_login(request, user, signal_kwargs={"guest": same})
    return response


def _bring_guest(request: PlayerRequest, link: PlayerLink, guest: Player) -> HttpResponse:
    visitor = request.visitor
    same, context = _ask_if_the_same(request, guest)
    if request.method != "POST":
        return render(request, "players/links/open.html", context)
    if same:
        slow.wait_for_turn(slow.BULK)
    try:
        with links.using(link, device_hash=visitor.token_hash):
            devices.put_on_device(device_hash=visitor.token_hash, player=guest, replaces=same)
    except devices.DeviceFull as error:
        context["refusal"] = wording.reason(error)
        return render(request, "players/links/open.html", context, status=HTTPStatus.CONFLICT)
    try:
        if same and merging.merge(guest=same, into=guest):
            messages.info(request, _("Your other game waits until you finish this one."))
    except Player.DoesNotExist as error:  # Deleted in this very moment.
        raise links.UnknownLink from error
    return _arrive(request, guest)


def _ask_if_the_same(
    request: PlayerRequest, player: Player
) -> tuple[Player | None, dict[str, object]]:
    """The guest playing here, if they are to be merged into the link's player; and the question.

    One who has other devices too is surely someone else.
    """
    here = request.visitor.player
    if not here.pk or here.user_id or here == player or here.devices.count() != 1:
        return None, {"guest": player}
    things = belongings.of(here)
    is_answered = request.method == "POST"
    is_ticked = request.POST.get("same_as") == str(here.pk) if is_answered else not here.name
    is_nobody = not (here.name or things)
    question = {"guest": player, "here": here, "things": things, "is_ticked": is_ticked}
    return here if is_ticked or is_nobody else None, question


def _arrive(request: PlayerRequest, guest: Player) -> HttpResponse:
    if request.method == "POST":
        if request.user.is_authenticated:
            auth.logout(request)
        request.visitor.switch_to(guest)
    return redirect("games:board")
