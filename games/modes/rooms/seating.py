"""Who is in a room: opening it, joining and leaving, and what its host may do to a seat."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import NAME_LENGTH, Player
from games.models import names as any_names
from games.modes.rooms import errors, keys, names, presence, rounds
from games.modes.rooms.locks import changing, require_host, seat_in
from games.modes.rooms.models import (
    MOST_SEATS,
    Room,
    Seat,
    SeatStatus,
    Stage,
    Strength,
    Way,
)
from games.moves.locks import lock_player
from games.rules.codes import DIGITS
from games.rules.race import End


@transaction.atomic
def open_room(*, player: Player, with_computer: bool = False) -> Room:
    key = keys.draw_key()
    while Room.objects.filter(key=key).exists():
        key = keys.draw_key()
    room = Room.objects.create(key=key)
    room.host = _seat(room, lock_player(player), suggested_name(room, player))
    room.save()
    if with_computer:
        add_computer(seat=room.host)
    return room


def suggested_name(room: Room, player: Player) -> str:
    """The player's own, or the last that they used, or else a made-up one."""
    last_used = Seat.objects.of(player).order_by("-seated_at")
    wanted = player.own_name[:NAME_LENGTH].strip() or getattr(last_used.first(), "name", "")
    taken = _names_in(room, but=player)
    is_allowed = names.is_made_up(wanted) or not room.made_up_names_only
    is_free = any_names.key(wanted) not in map(any_names.key, taken)
    return wanted if wanted and is_allowed and is_free else names.made_up(taken)


def require_a_place(room: Room, seat: Seat | None) -> None:
    """`seat` is the one that the player has had here, if any."""
    if room.stage is Stage.CLOSED:
        raise errors.RoomClosed
    if seat and seat.status == SeatStatus.REMOVED:
        raise errors.Removed
    if room.is_locked:
        raise errors.RoomLocked
    _require_room_for_one_more(room)


def join(*, room: Room, player: Player, name: str = "") -> Seat:
    """One player has one seat, however often they ask. With no name, one is chosen."""
    with changing(room.pk) as room:
        player = lock_player(player)
        seat = room.seats.filter(player=player).first()
        if seat and seat.status == SeatStatus.SEATED and room.stage is not Stage.CLOSED:
            return seat
        require_a_place(room, seat)
        name = name or suggested_name(room, player)
        _require_allowed(room, name, _names_in(room, but=player))
        return _seat(room, player, name)


def leave(*, seat: Seat) -> None:
    with changing(seat.room_id) as room:
        vacate(room, seat_in(room, seat), SeatStatus.LEFT)


def add_computer(*, seat: Seat, strength: str = Strength.CAREFUL) -> None:
    """It plays from the next round."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        _require_room_for_one_more(room)
        name = names.numbered(_("Computer"), _names_in(room))
        fields = {"name": name, "face": "0", "is_in_match": _is_open_to_newcomers(room)}
        room.seats.create(strength=strength, **fields)


def change_seat(
    *, seat: Seat, other: int, name: str, has_aligned_hints: bool, strength: str
) -> None:
    """Anyone may rename themselves. The rest is for the host."""
    with changing(seat.room_id) as room:
        is_host = seat_in(room, seat).pk == room.host_id
        changed = _other(room, other)
        if not is_host and changed.pk != seat.pk:
            raise errors.NotTheHost
        if name != changed.name:
            taken = list(room.seats.exclude(pk=other).values_list("name", flat=True))
            _require_allowed(room, name, taken, by_host=is_host)
        changed.name = name
        if is_host and changed.strength:
            changed.strength = strength or changed.strength
        elif is_host:
            is_playing = changed.entries.filter(round=room.unfinished_round).exists()
            if is_playing and changed.has_aligned_hints and not has_aligned_hints:
                raise errors.RoundIsOn  # The board would keep them, and lose its mark.
            changed.has_aligned_hints = has_aligned_hints
        changed.save()


def remove(*, seat: Seat, other: int) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        removed = _other(room, other)
        if removed.pk == seat.pk:
            raise errors.HostCannotBeRemoved
        if removed.status != SeatStatus.REMOVED:
            vacate(room, removed, SeatStatus.REMOVED)


def let_back(*, seat: Seat, other: int) -> None:
    """They can then join again."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.seats.filter(pk=_other(room, other).pk, status=SeatStatus.REMOVED).update(
            status=SeatStatus.LEFT
        )


def set_admission(*, seat: Seat, is_locked: bool, made_up_names_only: bool) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        if made_up_names_only and not room.made_up_names_only:
            for other in room.seats.filter(strength="").exclude(pk=seat.pk).exclude(name=""):
                if not names.is_made_up(other.name):
                    other.name = names.made_up(_names_in(room))
                    other.save()
        room.is_locked, room.made_up_names_only = is_locked, made_up_names_only


def vacate(room: Room, seat: Seat, status: SeatStatus) -> None:
    """The caller holds the room's lock, and saves the room."""
    rounds.close_if_overdue(room)
    room.seats.filter(pk=seat.pk).update(status=status, turns_left=0)
    if room.host_id == seat.pk:
        presence.choose_host(room)
    played = room.unfinished_round
    if played and played.starts_at:
        rounds.cut_off(room, played.entries.filter(seat=seat), at=timezone.now(), cause=End.LEFT)
        rounds.end_if_finished(room, played)
    elif played and (played.codemaker_id == seat.pk or room.seats.people_in_match().count() < 2):
        rounds.ask_for_a_secret(room, played)
    rounds.update_match(room)
    if seat.strength and not seat.entries.exists():
        room.seats.filter(pk=seat.pk).delete()
    room.is_closed = room.is_closed or room.host is None


def _seat(room: Room, player: Player, name: str) -> Seat:
    now = timezone.now()
    face = player.face if player.own_name else DIGITS[(room.seats.count() + 1) % 9]
    fields = {"status": SeatStatus.SEATED, "seated_at": now, "seen_at": now, "is_away": False}
    seat, _created = room.seats.update_or_create(
        player=player,
        defaults={**fields, "name": name, "face": face, "is_in_match": _is_open_to_newcomers(room)},
    )
    rounds.close_if_overdue(room)
    played = room.unfinished_round
    is_on = played and played.starts_at and seat.is_in_match and played.codemaker_id != seat.pk
    if played and is_on and not played.entries.filter(seat=seat).exists():
        rounds.create_boards(room, played, seat)
    return seat


def _is_open_to_newcomers(room: Room) -> bool:
    return room.way != Way.TURNS or room.round is None


def _require_room_for_one_more(room: Room) -> None:
    if room.seats.seated().count() >= MOST_SEATS:
        raise errors.RoomFull(most=MOST_SEATS)


def _require_allowed(room: Room, name: str, taken: list[str], *, by_host: bool = False) -> None:
    if room.made_up_names_only and not (by_host or names.is_made_up(name)):
        raise errors.NameNotMadeUp
    if any_names.key(name) in map(any_names.key, taken):
        raise errors.NameInUse


def _names_in(room: Room, *, but: Player | None = None) -> list[str]:
    """Those who have left keep theirs, since the standings may still show them."""
    seats = room.seats.exclude(player=but) if but and but.pk else room.seats.all()
    return list(seats.values_list("name", flat=True))


def _other(room: Room, seat_id: int) -> Seat:
    try:
        return room.seats.get(pk=seat_id)
    except Seat.DoesNotExist as error:
        raise errors.NoSuchSeat from error
