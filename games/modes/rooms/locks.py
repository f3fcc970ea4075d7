"""A room is locked before any player, and its lock covers its seats, rounds and their games."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Game, Player
from games.modes.rooms import errors
from games.modes.rooms.models import Claim, Room, Round, RoundEntry, Seat, rounds_of
from games.modes.rooms.versions import tell_of_a_change


@contextmanager
def changing(
    room_id: int, *, is_a_move: bool = True, changes_layout: bool = True
) -> Iterator[Room]:
    """The room as it stands, locked. It is saved with a new version, so that pages hear of it."""
    with transaction.atomic():
        room = Room.objects.select_for_update().get(pk=room_id)
        with changing_locked(room, is_a_move=is_a_move, changes_layout=changes_layout):
            yield room


@contextmanager
def changing_locked(
    room: Room, *, is_a_move: bool = True, changes_layout: bool = True
) -> Iterator[Room]:
    """The same for a room that was read under its lock, as a move on one of its boards has it."""
    before = dict(vars(room))
    room.is_closed = not room.is_open  # A move alone does not open it again.
    room.version += 1
    room.layout += changes_layout
    yield room
    if is_a_move:
        room.last_move_at = timezone.now()
    room.save(update_fields=[name for name in before if getattr(room, name) != before[name]])
    tell_of_a_change()


def unless_deleted() -> AbstractContextManager[None]:
    """For a change that nobody asked for, to a room that may have gone since it was read."""
    return suppress(Room.DoesNotExist)


def seat_in(room: Room, seat: Seat) -> Seat:
    """The seat as it stands, now that its room is locked."""
    try:
        return room.seats.seated().get(pk=seat.pk)
    except Seat.DoesNotExist as error:
        raise errors.NotSeated from error


def require_host(room: Room, seat: Seat) -> None:
    if seat_in(room, seat).pk != room.host_id:
        raise errors.NotTheHost


def require_leader(room: Room, seat: Seat) -> None:
    if not room.may_be_led_by(seat_in(room, seat)):
        raise errors.NotTheHost


def lock_room_of(game: Game) -> None:
    _lock(Q(pk__in=rounds_of(game).values("room")))


def lock_rooms_of(players: QuerySet[Player]) -> None:
    """A game outlasts its seat, if that was claimed, or two seats became one at a sign-in."""
    seated = Seat.objects.filter(player__in=players).values("room")
    played = RoundEntry.objects.filter(game__player__in=players).values("round__room")
    placing = Round.objects.filter(codemakers_game__player__in=players).values("room")
    asking = Claim.objects.filter(player__in=players).values("room")
    _lock(Q(pk__in=seated.union(played, placing, asking)))


def _lock(rooms: Q) -> None:
    if connection.features.has_select_for_update:  # SQLite locks all as a transaction begins.
        list(Room.objects.select_for_update().filter(rooms).order_by("pk").values_list("pk"))
