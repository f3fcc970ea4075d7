"""News for a page whose ticket says who is watching. It needs no session and no visitor."""

import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error
from django.http import HttpRequest, HttpResponse

from games import registry
from games.news import WAITED, Ticket


def answer_by_ticket(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        return _news_for(request) or get_response(request)

    return middleware


def _news_for(request: HttpRequest) -> HttpResponse | None:
    ticket: Ticket | None = request.META.get(WAITED)
    if ticket is None or ticket.until <= time.time():
        return None
    mode = next(mode for mode in registry.modes if mode.news and mode.news.name == ticket.source)
    with suppress(Error):  # The view says that the database is down.
        return mode.news_by_ticket(request, ticket)
    return None
