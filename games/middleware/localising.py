"""Each request runs in the player's language and time zone."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse
from django.utils import timezone, translation

from games.middleware.visitors import PlayerRequest
from games.models.preferences import Language

# The page's script keeps the browser's time zone in this cookie.
ZONE_COOKIE = "mastermind_zone"


def zone_named(name: str) -> ZoneInfo | None:
    key = _zone_keys().get(name.casefold()) if name else None
    return ZoneInfo(key) if key else None


@cache
def _zone_keys() -> dict[str, str]:
    return {key.casefold(): key for key in available_timezones()}


def localise(
    get_response: Callable[[PlayerRequest], HttpResponse],
) -> Callable[[PlayerRequest], HttpResponse]:
    def middleware(request: PlayerRequest) -> HttpResponse:
        # If the database is down the view will say so, in the language of the browser.
        with suppress(DatabaseError, InterfaceError):
            if not request.visitor.is_new or request.user.is_authenticated:
                language = request.visitor.player.language
                if language != Language.BROWSER:
                    translation.activate(language)
        with timezone.override(zone_named(request.COOKIES.get(ZONE_COOKIE, ""))):
            return get_response(request)

    return middleware
