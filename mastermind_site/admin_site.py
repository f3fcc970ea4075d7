from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games import slow


class AdminSite(admin.AdminSite):
    site_header = site_title = _("Mastermind admin")

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """The site's own page signs people in, within its limits on wrong passwords."""
        from allauth.account.decorators import secure_admin_login  # It needs the models.

        return secure_admin_login(super().login)(request, extra_context)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def in_turn(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            slow.wait_for_turn(slow.BULK)
            response: HttpResponse = view(request, *args, **kwargs)
            return response

        return super().admin_view(in_turn, cacheable)
