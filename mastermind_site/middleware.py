"""Requests that are turned away at the door."""

from collections.abc import Callable
from http import HTTPStatus
from typing import TypeAlias

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext as _

from mastermind_site import network
from mastermind_site.errors import error_response

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


def check_host(get_response: Handler) -> Handler:
    """Answer only to this machine's names and to private addresses, against DNS rebinding."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if _host_is_ours(request):
            return get_response(request)
        message = _(
            "This site does not answer to that name. "
            "If it should, add the name to MASTERMIND_ALLOWED_HOSTS and start the site again."
        )
        return error_response(request, HTTPStatus.BAD_REQUEST, message)

    return middleware


def limit_body(get_response: Handler) -> Handler:
    """Refuse a large body unread. Django's own limit leaves uploaded files out of the count."""

    def middleware(request: HttpRequest) -> HttpResponse:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = request.headers.get("Content-Length", "")
        if not (length.isdecimal() and float(length) > limit):
            return get_response(request)
        message = _("That request is too large. The limit is %(size)d kB.") % {"size": limit / 1000}
        return error_response(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)

    return middleware


def _host_is_ours(request: HttpRequest) -> bool:
    try:
        host, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    names = [*network.own_names(), *settings.EXTRA_HOSTS]
    return validate_host(host, names) or network.is_private(host)
