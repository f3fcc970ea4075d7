"""Pages that belong to the site and not to the game."""

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Player
from mastermind_site import network


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    address = _address_for_other_devices(request)
    context = {"address": address}
    if address:
        context["qr_code"] = segno.make_qr(address).svg_inline(omitsize=True, light="#fff")
    return render(request, "site/join.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    Player.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon.png"))


def site_switches(request: HttpRequest) -> dict[str, bool]:
    """Context processor."""
    return {"signup_open": settings.SIGNUP_OPEN}


def _address_for_other_devices(request: HttpRequest) -> str | None:
    if settings.SITE_URL:
        return f"{settings.SITE_URL}/"
    host, _port = split_domain_port(request.get_host())
    if not network.is_loopback(host):
        return request.build_absolute_uri("/")
    reachable = network.reachable_host(request.META["SERVER_NAME"])
    return network.url(reachable, request.get_port()) if reachable else None
