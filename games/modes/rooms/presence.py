"""Who in a room is away, and who takes over from a host who is."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import prepared
from games.modes.rooms.locks import changing
from games.modes.rooms.models import AWAY_AFTER, HOST_REPLACED_AFTER, Room, Seat


def note_presence(seat: Seat) -> bool:
    """It also tells the others who is away, and replaces a host who has been so for long.

    Returns whether the room has changed, which is rare, and only then takes its lock.
    """
    now = seat.seen_at = timezone.now()
    Seat.objects.filter(pk=seat.pk).update(seen_at=now)
    host = seat if seat.pk == seat.room.host_id else seat.room.host
    host_is_gone = host is not None and host.seen_at <= now - HOST_REPLACED_AFTER
    if not (host_is_gone or _stale_away_flags(room=seat.room_id, away_since=now - AWAY_AFTER)):
        return False
    with changing(seat.room_id, is_a_move=False) as room:
        people = room.seats.people()
        people.filter(is_away=True, seen_at__gt=now - AWAY_AFTER).update(is_away=False)
        people.filter(is_away=False, seen_at__lte=now - AWAY_AFTER).update(is_away=True)
        if room.host and room.host.seen_at <= now - HOST_REPLACED_AFTER:
            choose_host(room)
    return True


@prepared.Prepared
def _stale_away_flags() -> QuerySet[Seat, int]:
    since = prepared.moment("away_since")
    wrong = Q(is_away=True, seen_at__gt=since) | Q(is_away=False, seen_at__lte=since)
    people = Seat.objects.people().filter(wrong, room=prepared.number("room"))
    return people.values_list("pk", flat=True)


def choose_host(room: Room) -> None:
    """The person seated longest, of those who have not been away for long themselves."""
    people = room.seats.people()
    room.host = (
        people.filter(seen_at__gt=timezone.now() - HOST_REPLACED_AFTER).first() or people.first()
    )
