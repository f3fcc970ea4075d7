"""A day's first visit keeps everyone on the device for another year, whoever of them is playing."""

from collections.abc import Callable

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone

from games.models import Player

RENEWED_ON = "renewed_on"  # in an account's session


def renew(request: HttpRequest, guests: Callable[[], list[Player]]) -> bool:
    """Returns whether this was that visit. Asking for `guests` costs an account a query."""
    today, user, session = timezone.localdate(), request.user, request.session
    if user.is_authenticated and session.get(RENEWED_ON, "") >= today.isoformat():
        return False
    unseen = [guest.pk for guest in guests() if guest.last_seen_on < today]
    try:
        for pk in unseen:  # One at a time, as a move locks them.
            Player.objects.filter(pk=pk).update(last_seen_on=today)
        if user.is_authenticated:
            Player.objects.filter(user=user).update(last_seen_on=today)
            session[RENEWED_ON] = today.isoformat()
            session.save()
    except (DatabaseError, UpdateError):  # Pages can still be read when the disk is full.
        session.modified = False
    return user.is_authenticated or bool(unseen)
