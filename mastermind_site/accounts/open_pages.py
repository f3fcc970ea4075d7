"""Pages that are open in other tabs go on working after a sign-in."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import CSRF_SECRET_LENGTH


def keep_csrf_token(*, request: HttpRequest, **signal: Any) -> None:
    """Receives `user_logged_in`, and undoes Django's change of token.

    That change guards against a token planted by a neighbouring site. So does Django's check of
    the Origin header, which every browser that can run this site sends with a form.
    """
    token = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    if len(token) == CSRF_SECRET_LENGTH:
        request.META["CSRF_COOKIE"] = token
