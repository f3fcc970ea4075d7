"""Who is asking. A browser is known by a random token in a cookie, which is stored only hashed."""

import hashlib
import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django_htmx.middleware import HtmxDetails

from games.models import Player

COOKIE = "mastermind_guest"
REMEMBERED_FOR = timedelta(days=365)

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


class Visitor:
    def __init__(self, cookie: str) -> None:
        self.is_new = not _TOKEN.fullmatch(cookie)
        self.token = secrets.token_urlsafe(32) if self.is_new else cookie
        self.was_seen = False

    @cached_property
    def player(self) -> Player:
        """The stored player, or an unsaved one for someone who has not made a move."""
        self.was_seen = True
        token_hash = hashlib.sha256(self.token.encode()).hexdigest()
        try:
            return Player.objects.get(token_hash=token_hash)
        except Player.DoesNotExist:
            return Player(token_hash=token_hash)

    def reload(self) -> Player:
        """Read the player again: another request may have stored a newcomer meanwhile."""
        del self.player
        return self.player


class PlayerRequest(HttpRequest):
    """A request as the middleware hands it to a view."""

    htmx: HtmxDetails
    visitor: Visitor


def recognise_visitor(
    get_response: Callable[[PlayerRequest], HttpResponse],
) -> Callable[[PlayerRequest], HttpResponse]:
    def middleware(request: PlayerRequest) -> HttpResponse:
        visitor = request.visitor = Visitor(request.COOKIES.get(COOKIE, ""))
        response = get_response(request)
        # Never on a refusal: a form posted from another site arrives without the cookie, and a
        # new token in the answer would cost the guest all their games.
        answered = visitor.was_seen and response.status_code < HTTPStatus.BAD_REQUEST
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
    return {"preferences": SimpleLazyObject(lambda: visitor.player)} if visitor else {}
