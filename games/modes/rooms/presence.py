"""Who in a room is away, and how those who are here look."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.full_disk import saved_if_possible, unless_full
from games.models import Player
from games.modes.rooms import names, rounds
from games.modes.rooms.locks import changing, unless_deleted
from games.modes.rooms.models import Seat
from games.modes.rooms.team import turns


def next_due(seat: Seat) -> datetime:
    """When its page must ask again to show that it is here. On a full disk that is always past."""
    return max(seat.seen_at + seat.room.presence_every, timezone.now() + timedelta(seconds=1))


def note_presence(seat: Seat) -> bool:
    """It also tells the others who is away, and gives whoever comes late a board.

    Returns whether the room may have changed, which is rare, and only then takes its lock.
    """
    was_present = seat.is_present
    now = seat.seen_at = timezone.now()
    with unless_full():
        Seat.objects.filter(pk=seat.pk).update(seen_at=now)
    since = now - seat.room.away_after
    is_told_wrongly = Q(is_away=True, seen_at__gt=since) | Q(is_away=False, seen_at__lte=since)
    told_wrongly = Seat.objects.people().filter(is_told_wrongly, room=seat.room_id)
    if was_present and not told_wrongly.exists():
        return False
    with saved_if_possible(), unless_deleted(), changing(seat.room_id, is_a_move=False) as room:
        rounds.close_if_overdue(room)
        for back in rounds.note_who_is_here(room):
            rounds.let_in(room, back)
        turns.keep_a_chooser(room)
    return True


def note_face(seat: Seat, player: Player) -> bool:
    """A seat follows a named player's face, but for the animal of a name that was made up for it.

    Returns whether it has changed.
    """
    if not player.own_name:
        return False
    has_its_own = seat.name != player.own_name and names.emoji_of(seat.name)
    face, animal = player.face, "" if has_its_own else player.animal
    if (seat.face, seat.animal) == (face, animal):
        return False
    with saved_if_possible(), unless_deleted(), changing(seat.room_id, is_a_move=False) as room:
        room.seats.filter(pk=seat.pk, player=player).update(face=face, animal=animal)
    return True
