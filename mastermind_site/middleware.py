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

from mastermind_site import network, static_files
from mastermind_site.errors import error_response, expected_failure

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


def check_host(get_response: Handler) -> Handler:
    """Answer only to the site's names and, at home, to this machine's and to private addresses."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A load balancer asks for the health of each server by its address.
        if _host_is_ours(request) or request.path == "/healthz":
            return get_response(request)
        message = _(
            "This site does not answer to that name. "
            "If it should, add the name to MASTERMIND_ALLOWED_HOSTS and start the site again."
        )
        return error_response(request, HTTPStatus.BAD_REQUEST, message)

    return middleware


def check_input(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Django's own limit leaves uploaded files out of the count.
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and float(length) > limit:
            message = _("That request is too large. The limit is %(size)d kB.")
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            return error_response(request, status, message % {"size": limit / 1000})
        # PostgreSQL cannot even look for text with a NUL in it. Form fields refuse it themselves.
        if "%00" in request.get_full_path():
            message = _("The request could not be read.")
            return error_response(request, HTTPStatus.BAD_REQUEST, message)
        return get_response(request)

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


def _host_is_ours(request: HttpRequest) -> bool:
    try:
        host, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    if validate_host(host, settings.EXTRA_HOSTS):
        return True
    at_home = validate_host(host, network.own_names()) or network.is_private(host)
    return at_home and not settings.HOSTED
