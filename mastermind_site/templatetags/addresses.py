"""Addresses to give to other devices."""

from functools import lru_cache
from urllib.parse import urljoin

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from mastermind_site.serving import network

register = template.Library()


@register.simple_tag
def address_for_others(request: HttpRequest, path: str) -> str:
    """Never `localhost`, which on a friend's phone is that phone. Empty if there is no other."""
    if settings.SITE_URL:
        return settings.SITE_URL + path
    host, _port = split_domain_port(request.get_host())
    if not network.is_loopback(host):
        return request.build_absolute_uri(path)
    reachable = network.reachable_host(request.META["SERVER_NAME"])
    return urljoin(network.url(reachable, request.get_port()), path) if reachable else ""


@register.simple_tag
def full_address(request: HttpRequest, path: str) -> str:
    """The same, or else one that works on this computer at least."""
    return address_for_others(request, path) or request.build_absolute_uri(path)


@register.simple_tag
def public_address(request: HttpRequest, path: str) -> str:
    """For whoever is reading this very page."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


@register.simple_tag
def is_hidden_by_a_container(request: HttpRequest) -> bool:
    return network.is_in_a_container() and not network.is_loopback(request.META["SERVER_NAME"])


@register.filter
@lru_cache(maxsize=128)  # A lobby shows its own to everyone, each time that someone joins.
def qr_code(address: str) -> SafeString:
    return private_qr_code(address)


@register.filter
def private_qr_code(address: str) -> SafeString:
    """For one that is shown once, and that nothing should remember."""
    return mark_safe(segno.make_qr(address).svg_inline(omitsize=True, light="#fff"))
