"""Error answers: a styled page for a browser, one sentence for the board's status line."""

from http import HTTPStatus

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

_TITLES = {
    HTTPStatus.BAD_REQUEST: gettext_lazy("That did not make sense"),
    HTTPStatus.FORBIDDEN: gettext_lazy("That is not allowed"),
    HTTPStatus.NOT_FOUND: gettext_lazy("Nothing here"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: gettext_lazy("That is too much"),
    HTTPStatus.INTERNAL_SERVER_ERROR: gettext_lazy("Something went wrong"),
}


def error_response(request: HttpRequest, status: HTTPStatus, message: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        response = HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    else:
        context = {"status": str(status.value), "title": _TITLES[status], "message": message}
        # The request brings the player's theme from the database, which may be what has failed.
        healthy = status < HTTPStatus.INTERNAL_SERVER_ERROR
        page = render_to_string("site/error.html", context, request if healthy else None)
        response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # A BadRequest is worded for players; Django's own exceptions are worded for logs.
    worded = isinstance(exception, BadRequest)
    message = str(exception) if worded else _("The request could not be read.")
    return error_response(request, HTTPStatus.BAD_REQUEST, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, HTTPStatus.FORBIDDEN, _("You do not have the right to do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("The page was out of date, or cookies are blocked. Please try again.")
    return error_response(request, HTTPStatus.FORBIDDEN, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is no such page or game, or it is not yours.")
    return error_response(request, HTTPStatus.NOT_FOUND, message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("The fault is ours. Your game is saved as it was; please try again.")
    return error_response(request, HTTPStatus.INTERNAL_SERVER_ERROR, message)
