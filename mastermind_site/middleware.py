"""Requests that are turned away at the door, or that cannot be served just now."""

from collections.abc import Callable
from http import HTTPStatus
from typing import TypeAlias

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from mastermind_site.errors import error_response, expected_failure
from mastermind_site.serving import network, static_files

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

CAME_TOO_LATE = "mastermind.late"  # `serving.front` adds this key to such a request's META.


def check_request(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        return _refuse_host(request) or _refuse_input(request) or get_response(request)

    return middleware


def reload_older_pages(get_response: Handler) -> Handler:
    """After an upgrade, an open page's scripts and styles may not fit what htmx would swap in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        from_a_page = "HX-Current-URL" in request.headers
        is_older = request.headers.get("Mastermind-Version", "") != static_files.version()
        if from_a_page and is_older and response.status_code < HTTPStatus.MULTIPLE_CHOICES:
            response["HX-Refresh"] = "true"
        return response

    return middleware


class ExpectedFailures(MiddlewareMixin):
    """A limit or an outage is no bug, and gets a clear answer and one line in the log."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return expected_failure(request, error)


def _refuse_host(request: HttpRequest) -> HttpResponse | None:
    # A load balancer asks for the health of each server by its address.
    if _host_is_ours(request) or request.path == "/healthz":
        return None
    message = _(
        "This site does not answer to that name. "
        "If it should, add the name to MASTERMIND_ALLOWED_HOSTS and start the site again."
    )
    return error_response(request, HTTPStatus.BAD_REQUEST, message)


def _refuse_input(request: HttpRequest) -> HttpResponse | None:
    if CAME_TOO_LATE in request.META:
        text, status = _("The request could not be read."), HTTPStatus.REQUEST_TIMEOUT
        return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
    # Django's own limit leaves uploaded files out of the count.
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and float(length) > limit:
        message = _("That request is too large. The limit is %(size)d kB.") % {"size": limit / 1000}
        return error_response(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
    # PostgreSQL cannot even look for text with a NUL in it. Form fields refuse it themselves.
    if "%00" in request.get_full_path():
        return error_response(request, HTTPStatus.BAD_REQUEST, _("The request could not be read."))
    return None


def _host_is_ours(request: HttpRequest) -> bool:
    """The site's names and, at home, this machine's and private addresses."""
    try:
        host, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    if validate_host(host, settings.EXTRA_HOSTS):
        return True
    at_home = validate_host(host, network.own_names()) or network.is_private(host)
    return at_home and not settings.HOSTED
