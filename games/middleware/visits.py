"""A day's first visit keeps everyone on the device for another year, whoever of them is playing."""

from collections.abc import Callable

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone

from games.models import Device, Player

RENEWED_ON = "renewed_on"  # in an account's session
# Words in a browser's description of itself, and what they mean. The first that is there decides.
_SYSTEMS = {
    **{"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook"},
    **{"Windows": "Windows", "Macintosh": "Mac", "Linux": "Linux"},
}
_BROWSERS = {
    **{"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "Samsung": "Samsung Internet"},
    **{"Chrome": "Chrome", "CriOS": "Chrome", "Safari": "Safari"},
}


def label_of(request: HttpRequest) -> str:
    """Just enough for a player to know their own devices by."""
    agent = request.headers.get("User-Agent", "")
    found = (
        [name for word, name in known.items() if word in agent] for known in (_SYSTEMS, _BROWSERS)
    )
    return ", ".join(names[0] for names in found if names)


def renew(request: HttpRequest, devices: Callable[[], list[Device]]) -> bool:
    """Returns whether this was that visit. Asking for `devices` costs an account a query."""
    today, user, session = timezone.localdate(), request.user, request.session
    if user.is_authenticated and session.get(RENEWED_ON, "") >= today.isoformat():
        return False
    label = label_of(request)
    unseen = [
        device
        for device in devices()
        if min(device.last_seen_on, device.player.last_seen_on) < today
        or (label and not device.label)
    ]
    try:
        for device in unseen:  # One at a time, as a move locks them.
            Player.objects.filter(pk=device.player_id).update(last_seen_on=today)
            Device.objects.filter(pk=device.pk).update(last_seen_on=today, label=label)
        if user.is_authenticated:
            Player.objects.filter(user=user).update(last_seen_on=today)
            session[RENEWED_ON] = today.isoformat()
            session.save()
    except (DatabaseError, UpdateError):  # Pages can still be read when the disk is full.
        session.modified = False
    return user.is_authenticated or bool(unseen)
