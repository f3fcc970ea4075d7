"""Tickets, with which a page's request for news waits until there is some.

A view gives a ticket with its answer, and the page sends it back with its next request. Under
`serve`, that request waits before it reaches Django, in `mastermind_site/serving/waiting.py`.
Any other server gives no tickets, and pages then ask at intervals.

A ticket can also say who its page's viewer is. `games/middleware/tickets.py` then spares a room of
forty from looking each of them up again for every row.
"""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.core import signing
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

WAIT_HEADER = "Mastermind-Wait"
MAY_WAIT = "mastermind.may_wait"  # in a request's META, and true while the server has a place
WAITED = "mastermind.waited"  # there too: the ticket that waited, with the latest version in it
# Proxies give up after 60 seconds, and some after 30. `watching.js` has this number too.
LONGEST_WAIT_SECONDS = 25

# Sent by a `Source`. It spares this worker's requests the time until the next look.
changed = Signal()


class Source(NamedTuple):
    """What a mode's pages can wait for. Each thing has a key, and a version."""

    name: str
    versions_of: Callable[[Collection[str]], Mapping[str, str]]  # in one query
    seconds_between_looks: float


class Ticket(NamedTuple):
    source: str
    key: str
    version: str  # that the page has been shown, or in `WAITED` the latest
    until: float
    is_urgent: bool  # It does not wait for more news to gather.
    viewer: Sequence[Any]  # for `Mode.news_by_ticket`

    def signed(self) -> str:
        return _signer().sign_object(self)

    @classmethod
    def read(cls, signed: str) -> Self | None:
        try:
            return cls(*_signer().unsign_object(signed))
        except (signing.BadSignature, TypeError):
            return None


def give_ticket(
    request: HttpRequest,
    response: HttpResponse,
    source: Source,
    *,
    key: object,
    version: object,
    until: datetime | None = None,
    is_urgent: bool = False,
    viewer: Sequence[Any] = (),
) -> None:
    """`version` must have been read no later than what the response shows."""
    if request.META.get(MAY_WAIT):
        latest = time.time() + LONGEST_WAIT_SECONDS
        end = min(until.timestamp(), latest) if until else latest
        ticket = Ticket(source.name, str(key), str(version), end, is_urgent, viewer)
        response[WAIT_HEADER] = ticket.signed()


def _signer() -> signing.Signer:
    return signing.Signer(salt="games.news")
