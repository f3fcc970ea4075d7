"""Error answers: a styled page for a browser, one sentence for the board's status line."""

import logging
import math
import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.full_disk import cannot_write
from games.limits import LimitReached, client_address
from games.slow import QueueIsFull
from games.views.access import NotFound, SignedOut

logger = logging.getLogger(__name__)

_TITLES = {
    HTTPStatus.BAD_REQUEST: gettext_lazy("That did not make sense"),
    HTTPStatus.FORBIDDEN: gettext_lazy("That is not allowed"),
    HTTPStatus.NOT_FOUND: gettext_lazy("Nothing here"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: gettext_lazy("That is too much"),
    HTTPStatus.INTERNAL_SERVER_ERROR: gettext_lazy("Something went wrong"),
    HTTPStatus.TOO_MANY_REQUESTS: gettext_lazy("Not so fast"),
    HTTPStatus.SERVICE_UNAVAILABLE: gettext_lazy("Back in a moment"),
}


class MailIsDown(Exception):
    pass


def error_response(
    request: HttpRequest, status: HTTPStatus, message: str, *, signed_out: bool = False
) -> HttpResponse:
    if request.headers.get("HX-Request"):
        response = HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
        # By this the board's scripts tell our answer from a proxy's.
        response["Mastermind-Error"] = "signed-out" if signed_out else "other"
    else:
        context = {
            "status": str(status.value),
            "title": _TITLES[status],
            "message": message,
            "signed_out": signed_out,
        }
        # The request brings the player's theme from the database, which may be what has failed.
        healthy = status < HTTPStatus.INTERNAL_SERVER_ERROR
        page = render_to_string("site/error.html", context, request if healthy else None)
        response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response


def expected_failure(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    status, seconds = HTTPStatus.SERVICE_UNAVAILABLE, 5
    if isinstance(error, LimitReached):
        status, seconds = HTTPStatus.TOO_MANY_REQUESTS, error.seconds
        minutes = math.ceil(seconds / 60)
        message = ngettext(
            "That was too many tries. Come back in %(minutes)d minute.",
            "That was too many tries. Come back in %(minutes)d minutes.",
            minutes,
        ) % {"minutes": minutes}
    elif cannot_write(error):
        message = _("The server cannot save: its disk is full or read-only. Nothing is harmed.")
    elif isinstance(error, OperationalError | InterfaceError):
        message = _("The database cannot be used just now. Nothing is lost; try again shortly.")
    elif isinstance(error, QueueIsFull):
        message = _("Too many people are waiting for this just now. Please try again shortly.")
    elif isinstance(error, MailIsDown):
        message = _("Mail cannot be sent just now. Try again later.")
    else:
        return None
    reason = str(error).partition("\n")[0]
    logger.warning("%s for %s: %s", type(error).__name__, client_address(request), reason)
    response = error_response(request, status, message)
    response["Retry-After"] = seconds
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # A BadRequest is worded for players; Django's own exceptions are worded for logs.
    worded = isinstance(exception, BadRequest)
    message = str(exception) if worded else _("The request could not be read.")
    return error_response(request, HTTPStatus.BAD_REQUEST, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, HTTPStatus.FORBIDDEN, _("You do not have the right to do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _is_from_an_older_page(request):
        return _offer_to_send_again(request)
    message = _("The page was out of date, or cookies are blocked. Please try again.")
    if reason.startswith("Origin checking failed") and request.headers["Origin"] != "null":
        message = _(
            "This was sent from an address that the site does not know as its own. "
            "If the site is behind a proxy, set MASTERMIND_URL to the address in the browser "
            "and start the site again."
        )
    return error_response(request, HTTPStatus.FORBIDDEN, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    worded = isinstance(exception, NotFound)
    message = str(exception) if worded else _("There is no such page or game, or it is not yours.")
    return error_response(
        request, HTTPStatus.NOT_FOUND, message, signed_out=isinstance(exception, SignedOut)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    # The database may fail outside a view, where no middleware is asked.
    if response := expected_failure(request, sys.exception()):
        return response
    message = _("The fault is ours. Your game is saved as it was; please try again.")
    return error_response(request, HTTPStatus.INTERNAL_SERVER_ERROR, message)


def _is_from_an_older_page(request: HttpRequest) -> bool:
    """Signing in changes the token. Scripts then send the new one, and a plain page cannot."""
    ours = (f"{request.scheme}://{request.get_host()}", settings.SITE_URL)
    is_a_form = "csrfmiddlewaretoken" in request.POST and "HX-Request" not in request.headers
    has_cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
    return is_a_form and has_cookies and request.headers.get("Origin") in ours


def _offer_to_send_again(request: HttpRequest) -> HttpResponse:
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    response = render(
        request, "site/send_again.html", {"fields": fields}, status=HTTPStatus.FORBIDDEN
    )
    add_never_cache_headers(response)
    return response
