"""Checking passwords, within the limits on wrong ones."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import limits
from mastermind_site.accounts import names
from mastermind_site.accounts.models import User

SHORTEST = 8
LONGEST = 256

logger = logging.getLogger(__name__)


def check_within_limits(request: HttpRequest, name: str, check: Callable[[], Any]) -> Any:
    """Count the try first and refund it if it was right, so that tries at once all count."""
    address, key = limits.client_address(request), names.key(name)
    counted = {
        limits.WRONG_PASSWORDS: address,
        limits.WRONG_PASSWORDS_HERE: f"{address} {key}",
        limits.WRONG_PASSWORDS_ANYWHERE: key,
    }
    with transaction.atomic():
        for limit, who in counted.items():
            limit.spend(who)
    result = check()
    if result:
        for limit, who in counted.items():
            limit.refund(who)
    else:
        # Without the name: people type their password into that field.
        logger.warning("Wrong name or password from %s", address)
    return result


class LimitedBackend(AllowAllUsersModelBackend):
    """Every sign-in comes through here, the admin's too.

    It knows the password of an account that is switched off, so that allauth can say what is so.
    """

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> Any:
        check = partial(super().authenticate, request, username, password, **credentials)
        return check_within_limits(request, username or "", check) if request else check()

    def get_user(self, user_id: Any) -> User | None:
        """With the player, whom every request needs, in the same query."""
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()


class LengthValidator:
    """Django's own has no upper limit, and no translation of its message."""

    def validate(self, password: str, user: Any = None) -> None:
        if not SHORTEST <= len(password) <= LONGEST:
            raise ValidationError(self.get_help_text())

    def get_help_text(self) -> str:
        text = _("A password has %(least)d to %(most)d characters.")
        return text % {"least": SHORTEST, "most": LONGEST}
