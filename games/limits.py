"""Rate limits. They are counted in the database, so that all workers and servers share them."""

import hashlib
import math
from contextlib import nullcontext
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from games.full_disk import unless_full
from games.models import RateLimitCount


class LimitReached(Exception):
    def __init__(self, limit: "Limit", *, seconds: int) -> None:
        super().__init__(limit.name)
        self.seconds = seconds


class Limit(NamedTuple):
    """So many times in a period, which starts with the first of them."""

    name: str
    times: int
    minutes: int
    is_on_reading: bool = False  # Then a full disk leaves the try uncounted, and the page opens.

    def spend(self, who: str) -> None:
        with unless_full() if self.is_on_reading else nullcontext():
            # Usually one statement does, and SQLite's lock is held for no longer than that.
            with_some_left = RateLimitCount.objects.filter(
                key=self._key(who), count__lt=self.times, ends_at__gt=timezone.now()
            )
            if not with_some_left.update(count=F("count") + 1):
                self._count_under_a_lock(who)

    @transaction.atomic
    def _count_under_a_lock(self, who: str) -> None:
        now = timezone.now()
        ends_at = now + timedelta(minutes=self.minutes)
        counted, _created = RateLimitCount.objects.select_for_update().get_or_create(
            key=self._key(who), defaults={"ends_at": ends_at}
        )
        if counted.ends_at <= now:
            counted.count, counted.ends_at = 0, ends_at
        if counted.count >= self.times:
            raise LimitReached(self, seconds=math.ceil((counted.ends_at - now).total_seconds()))
        counted.count += 1
        counted.save()

    def check(self, who: str) -> None:
        """Refuse if it is used up, but count nothing."""
        now = timezone.now()
        used_up = RateLimitCount.objects.filter(
            key=self._key(who), count__gte=self.times, ends_at__gt=now
        )
        if counted := used_up.first():
            raise LimitReached(self, seconds=math.ceil((counted.ends_at - now).total_seconds()))

    def refund(self, who: str) -> None:
        RateLimitCount.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)

    def _key(self, who: str) -> str:
        return hashlib.sha256(f"{self.name} {who}".encode()).hexdigest()


# Each of those by address, here and in a mode's limits.py, allows for a class of 30 on one.
NEW_GAMES = Limit("new games from one address", times=900, minutes=5)
COACH_REQUESTS = Limit("coach requests from one address", times=1800, minutes=5, is_on_reading=True)
SIGN_UPS = Limit("sign-ups from one address", times=100, minutes=60)
WRONG_PASSWORDS = Limit("wrong passwords from one address", times=300, minutes=10)
WRONG_PASSWORDS_HERE = Limit("wrong passwords for one name from one address", times=20, minutes=15)
WRONG_PASSWORDS_ANYWHERE = Limit("wrong passwords for one name", times=200, minutes=60)
WRONG_PLAYER_KEYS = Limit("wrong player keys from one address", times=300, minutes=10)
PLAYER_LINKS = Limit("player links made from one address", times=300, minutes=10)
RESETS = Limit("password resets from one address", times=100, minutes=60)
RESET_MAILS = Limit("password resets for one email address", times=5, minutes=60)


def client_address(request: HttpRequest) -> str:
    """Each of our proxies adds one address to X-Forwarded-For. Any before those may be forged."""
    peer = request.META.get("REMOTE_ADDR", "")
    chain = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    try:
        address = ip_address(chain[-1 - settings.PROXY_COUNT].strip())
    except (IndexError, ValueError):
        return str(peer)
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64 to choose from.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
