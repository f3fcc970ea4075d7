"""Pages that belong to the site and not to the game."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import registry
from games.models import Player
from mastermind_site.serving import static_files

BOARD_COLOUR = "#2b3245"


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    return render(request, "site/join.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "site/privacy.html")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to keep the game on its home screen."""
    icons = [
        {
            "src": static(f"site/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": "Mastermind",
        "description": _("Find the secret code of coloured pegs."),
        "start_url": reverse("games:board"),
        "display": "standalone",
        "background_color": BOARD_COLOUR,
        "theme_color": BOARD_COLOUR,
        "icons": icons,
        "shortcuts": [
            {"name": label, "url": reverse(url_name)}
            for mode in registry.modes
            for label, url_name in mode.shortcuts
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    Player.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon-192.png"))


def nowhere(request: HttpRequest, **route: str) -> HttpResponse:
    raise Http404


def site_switches(request: HttpRequest) -> dict[str, object]:
    """Context processor."""
    return {
        "signup_open": settings.SIGNUP_OPEN,
        "contact": settings.CONTACT,
        "at_home": not settings.SITE_URL,
        "version": static_files.version(),
    }
