"""Who is asking: a user, or a guest with a random token in a cookie, stored only hashed."""

import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from games.models import Game, Player

COOKIE = "mastermind_guest"
REMEMBERED_FOR = timedelta(days=365)

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


class Visitor:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.token = request.COOKIES.get(COOKIE, "")
        self.is_new = self.is_guest = False
        if not _TOKEN.fullmatch(self.token):
            self._start_afresh()

    @property
    def token_hash(self) -> str:
        return hashlib.sha256(self.token.encode()).hexdigest()

    @cached_property
    def player(self) -> Player:
        """The stored player, or an unsaved one for someone who has not made a move."""
        user = self.request.user
        if user.is_authenticated:
            return getattr(user, "player", None) or Player(user=user)

        self.is_guest = True
        with suppress(Player.DoesNotExist):
            return Player.objects.get(token_hash=self.token_hash)
        first_game = Game.objects.filter(pk=Player(token_hash=self.token_hash).first_game().pk)
        if first_game.filter(player__user__isnull=False).exists():
            self._start_afresh()  # This token's games have gone into an account.
        return Player(token_hash=self.token_hash)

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
        stored = Player.objects.filter(token_hash=known.token_hash, user=known.user_id).first()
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
        if visitor.was_signed_out:  # As a message, it waits for a page that can show it.
            messages.info(request, _("You were signed out."), extra_tags="signed-out")
        response = get_response(request)
        # Never on a refusal: a form posted from another site arrives without the cookie, and a
        # new token in the answer would cost the guest all their games.
        answered = visitor.is_guest and response.status_code < HTTPStatus.BAD_REQUEST
        if answered and (visitor.is_new or request.method == "POST"):
            response.set_cookie(
                COOKIE,
                visitor.token,
                max_age=REMEMBERED_FOR,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def preferences(request: HttpRequest) -> dict[str, object]:
    """Context processor: every page follows the player's preferences."""
    visitor: Visitor | None = getattr(request, "visitor", None)
    if visitor is None:
        return {}
    is_read = "player" in vars(visitor)
    return {"preferences": visitor.player if is_read else SimpleLazyObject(lambda: visitor.player)}
