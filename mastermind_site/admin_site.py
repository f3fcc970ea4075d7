from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games import slow
from mastermind_site import __version__
from mastermind_site.serving import machine
from mastermind_site.storage import backups


class AdminSite(admin.AdminSite):
    site_header = site_title = _("Mastermind admin")

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """The site's own page signs people in, within its limits on wrong passwords."""
        from allauth.account.decorators import secure_admin_login  # It needs the models.

        if not settings.SITE_URL and not get_user_model().objects.filter(is_staff=True).exists():
            context = {"command": machine.command("createsuperuser")}
            return render(request, "site/no_admin.html", context, status=HTTPStatus.FORBIDDEN)
        return secure_admin_login(super().login)(request, extra_context)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        about = {
            "release": __version__,
            "last_backup_at": backups.last_made_at(),
            "backup_folder": backups.daily_folder(),
        }
        return super().index(request, about | (extra_context or {}))

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def in_turn(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            slow.wait_for_turn(slow.BULK)
            response: HttpResponse = view(request, *args, **kwargs)
            return response

        return super().admin_view(in_turn, cacheable)
