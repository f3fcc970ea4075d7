"""allauth keeps a copy of each email address, which must not outlive the one on the user."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F, QuerySet

from mastermind_site.accounts.models import User


def forget_after_change(*, instance: User, update_fields: Any, raw: bool, **signal: Any) -> None:
    """Receives a user's `post_save`, so that a change in the admin counts too."""
    if not raw and (update_fields is None or "email" in update_fields):
        _old().filter(user=instance).delete()


def forget_all() -> None:
    _old().delete()


def _old() -> QuerySet[Any]:
    old: QuerySet[Any] = EmailAddress.objects.exclude(email__iexact=F("user__email"))
    return old
