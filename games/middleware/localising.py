"""Each request runs in the player's language and time zone."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo, available_timezones

from django.db import DatabaseError, InterfaceError
from django.utils import timezone, translation

from games.models.preferences import Language

if TYPE_CHECKING:
    from games.middleware.visitors import PlayerRequest

# The page's script keeps the browser's time zone in this cookie.
ZONE_COOKIE = "mastermind_zone"


def zone_named(name: str) -> ZoneInfo | None:
    key = _zone_keys().get(name.casefold()) if name else None
    return ZoneInfo(key) if key else None


@cache
def _zone_keys() -> dict[str, str]:
    return {key.casefold(): key for key in available_timezones()}


@contextmanager
def for_visitor(request: "PlayerRequest") -> Iterator[None]:
    # If the database is down the view will say so, in the language of the browser.
    with suppress(DatabaseError, InterfaceError):
        if not request.visitor.is_new or request.user.is_authenticated:
            language = request.visitor.player.language
            if language != Language.BROWSER:
                translation.activate(language)
    with timezone.override(zone_named(request.COOKIES.get(ZONE_COOKIE, ""))):
        yield
