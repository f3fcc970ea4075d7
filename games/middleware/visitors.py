"""Who is asking: a user, or one of the guests of a device.

A device has a random token in a cookie, which is stored only hashed.
"""

import hashlib
import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from operator import attrgetter

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.functional import SimpleLazyObject, cached_property
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from games.middleware import localising, visits
from games.models import Device, Game, Player

COOKIE = "mastermind_guest"
# Which of the device's guests is playing. It is there once one of them has a name.
PLAYER_COOKIE = "mastermind_player"
# `{% form_identity %}` adds this field, so that a form acts for the player whose page it was on.
# A room's pages put it in their addresses.
PLAYER_FIELD = "as_player"
NEWCOMER = "new"  # its value for a device's first guest, who is not stored yet
REMEMBERED_FOR = timedelta(days=365)

_TAKEN_OVER = "taken_over"  # in an account's session
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def name_in_forms(player: Player) -> str:
    """The value of `PLAYER_FIELD`."""
    return f"account-{player.user_id}" if player.user_id else str(player.pk or NEWCOMER)


class Visitor:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.token = request.COOKIES.get(COOKIE, "")
        self.is_new = self.is_guest = False
        self.chosen: Player | None = None  # the guest who is to play from now on
        if not _TOKEN.fullmatch(self.token):
            self._start_afresh()

    @property
    def token_hash(self) -> str:
        return hashlib.sha256(self.token.encode()).hexdigest()

    @cached_property
    def devices(self) -> list[Device]:
        """This browser, once for each of its guests, in the order that they came."""
        rows = Device.objects.filter(token_hash=self.token_hash).select_related("player")
        return [] if self.is_new else sorted(rows, key=attrgetter("pk"))

    @property
    def guests(self) -> list[Player]:
        """The device's own players. They are still there while someone is signed in."""
        return [device.player for device in self.devices]

    @cached_property
    def player(self) -> Player:
        """The stored player, or an unsaved one for someone who has not made a move."""
        request = self.request
        if request.user.is_authenticated:
            return getattr(request.user, "player", None) or Player(user=request.user)

        self.is_guest = True
        named = request.POST.get(PLAYER_FIELD) or request.GET.get(PLAYER_FIELD)
        if guest := self.guest(named) or self.present_guest:
            return guest
        first_game = Game.objects.filter(pk=Player(token_hash=self.token_hash).first_game().pk)
        if first_game.exclude(player__token_hash=self.token_hash).exists():
            self._start_afresh()  # This token's first player has been merged, or taken off.
        return Player(token_hash=self.token_hash)

    @property
    def present_guest(self) -> Player | None:
        return self.guest(self.request.COOKIES.get(PLAYER_COOKIE)) or next(iter(self.guests), None)

    @property
    def others(self) -> list[Player]:
        """Whom to switch to. An account on a device with no named guest is spared the query."""
        if self.player.user_id and PLAYER_COOKIE not in self.request.COOKIES:
            return []
        return [guest for guest in self.guests if guest != self.player]

    def guest(self, named: str | None) -> Player | None:
        """By a value of `PLAYER_FIELD`."""
        return next((guest for guest in self.guests if named in self._names_of(guest)), None)

    def _names_of(self, player: Player) -> list[str]:
        is_first = player.token_hash == self.token_hash
        return [name_in_forms(player), *([NEWCOMER] if is_first else [])]

    def take_over_pages_of(self, guest: Player | None) -> None:
        """As they sign in: their open pages are now the account's. None is a newcomer."""
        if guest or not self.guests:
            self.request.session[_TAKEN_OVER] = self._names_of(guest) if guest else [NEWCOMER]

    @property
    def sent_anothers_form(self) -> bool:
        """Whether the page showed someone for whom this browser can no longer act."""
        named = self.request.POST.get(PLAYER_FIELD)
        if not named or named in self._names_of(self.player):
            return False
        return named not in self.request.session.get(_TAKEN_OVER, ())

    def switch_to(self, guest: Player) -> None:
        self.player = self.chosen = guest
        self.is_guest = True

    @property
    def was_signed_out(self) -> bool:
        """Whether the browser's session has just ended, as when the password changes elsewhere."""
        request = self.request
        had_session = bool(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        return had_session and not request.user.is_authenticated and request.session.is_empty()

    def _start_afresh(self) -> None:
        self.token, self.is_new = secrets.token_urlsafe(32), True

    def reload(self) -> Player:
        """Read the player again: another request may have stored a newcomer meanwhile."""
        known = self.player
        same = Q(pk=known.pk) if known.pk else Q(token_hash=known.token_hash, user=known.user_id)
        stored = Player.objects.filter(same).first()
        self.player = stored or Player(token_hash=known.token_hash, user=known.user)
        return self.player


class PlayerRequest(HttpRequest):
    """A request as the middleware hands it to a view."""

    htmx: HtmxDetails
    visitor: Visitor


def recognise_visitor(
    get_response: Callable[[PlayerRequest], HttpResponse],
) -> Callable[[PlayerRequest], HttpResponse]:
    def middleware(request: PlayerRequest) -> HttpResponse:
        visitor = request.visitor = Visitor(request)
        was_signed_out = visitor.was_signed_out
        with localising.for_visitor(request):
            if was_signed_out:  # As a message, it waits for a page that can show it.
                messages.info(request, _("You were signed out."), extra_tags="signed-out")
            if request.method == "POST" and visitor.sent_anothers_form:
                response = _show_the_page_again(request)
            else:
                response = get_response(request)
        # Never on a refusal: a form posted from another site arrives without the cookie, and a
        # new token in the answer would cost the guest all their games.
        if response.status_code < HTTPStatus.BAD_REQUEST:
            _remember(request, response)
        return response

    return middleware


def _show_the_page_again(request: PlayerRequest) -> HttpResponse:
    messages.info(request, _("Someone else is playing now, so nothing was changed."))
    if request.htmx:
        return HttpResponseClientRefresh()
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    return HttpResponseRedirect(page if is_ours else "/")


def _remember(request: PlayerRequest, response: HttpResponse) -> None:
    visitor = request.visitor
    is_renewed = visits.renew(request, lambda: visitor.devices)
    has_acted = visitor.is_guest and (visitor.is_new or request.method == "POST")
    if has_acted or (is_renewed and visitor.guests):
        _keep(request, response, COOKIE, visitor.token, httponly=True)
    next_up = visitor.chosen or _whose_page_comes_next(request, response) if has_acted else None
    if is_renewed and PLAYER_COOKIE in request.COOKIES:
        next_up = next_up or visitor.present_guest
    if next_up:
        _keep(request, response, PLAYER_COOKIE, str(next_up.pk), httponly=False)


def _whose_page_comes_next(request: PlayerRequest, response: HttpResponse) -> Player | None:
    """A form leads to a new page, which must be of the player for whom the form was taken."""
    player = request.visitor.player
    has_a_choice = player.name or PLAYER_COOKIE in request.COOKIES
    leads_on = not request.htmx or "HX-Redirect" in response
    return player if has_a_choice and player.pk and leads_on else None


def _keep(
    request: HttpRequest, response: HttpResponse, name: str, value: str, *, httponly: bool
) -> None:
    secure = request.is_secure()
    response.set_cookie(
        name, value, max_age=REMEMBERED_FOR, secure=secure, httponly=httponly, samesite="Lax"
    )


def present_player(request: HttpRequest) -> dict[str, object]:
    """Context processor: every page shows who is playing, and follows their preferences."""
    visitor: Visitor | None = getattr(request, "visitor", None)
    if visitor is None:
        return {}
    is_read = "player" in vars(visitor)
    return {"player": visitor.player if is_read else SimpleLazyObject(lambda: visitor.player)}
