"""Who is in a room: opening it, joining and leaving, and what its host may do to a seat."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import NAME_LENGTH, Player
from games.models import names as any_names
from games.modes.rooms import errors, keys, names, rounds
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
def open_room(*, player: Player, **choices: object) -> Room:
    key = keys.draw_key()
    while Room.objects.filter(key=key).exists():
        key = keys.draw_key()
    room = Room.objects.create(key=key, **choices)
    room.host = _seat(room, lock_player(player), suggested_name(room, player))
    room.save()
    return room


def suggested_name(room: Room, player: Player) -> str:
    """The player's own, or the last that they used, or else a made-up one."""
    last_used = Seat.objects.of(player).order_by("-seated_at")
    wanted = player.own_name[:NAME_LENGTH].strip() or getattr(last_used.first(), "name", "")
    taken = _names_in(room)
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
        if seat and seat.is_named_by_host:
            name = names.numbered(seat.name, _names_in(room))
        else:
            name = name or suggested_name(room, player)
            _require_allowed(room, name, _names_in(room))
        room.is_solo = False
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
    """Anyone may rename themselves, until the host has. The rest is for the host."""
    with changing(seat.room_id) as room:
        is_host = seat_in(room, seat).pk == room.host_id
        changed = _other(room, other)
        if not is_host and changed.pk != seat.pk:
            raise errors.NotTheHost
        if name != changed.name:
            if changed.is_named_by_host and not is_host:
                raise errors.NamedByHost
            taken = list(room.seats.seated().exclude(pk=other).values_list("name", flat=True))
            _require_allowed(room, name, taken, by_host=is_host)
            changed.name, changed.is_named_by_host = name, changed.pk != seat.pk
        if is_host and changed.strength:
            changed.strength = strength or changed.strength
        elif is_host:
            changed.has_aligned_hints = has_aligned_hints
        changed.save()


def make_host(*, seat: Seat, other: int) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.host = room.seats.people().filter(pk=other).first()
        if room.host is None:
            raise errors.NoSuchSeat
        is_hosts_code = room.way == Way.CLASS and room.stage is Stage.PLACING
        if is_hosts_code and room.round and room.host != seat:
            rounds.ask_for_a_secret(room, room.round)


def _next_host(room: Room) -> Seat | None:
    """Who takes over if the host leaves: the person seated longest, if possible one who is here."""
    others = room.seats.people().exclude(pk=room.host_id or 0)
    return others.present().first() or others.first()


def remove(*, seat: Seat, other: int) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        removed = _other(room, other)
        if removed.pk == seat.pk:
            raise errors.HostCannotBeRemoved
        if removed.status != SeatStatus.REMOVED:
            vacate(room, removed, SeatStatus.REMOVED)


def let_back(*, seat: Seat, other: int) -> None:
    """Into the room, locked or not, and on with the board and the turns that they had."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        back = _other(room, other)
        if back.status != SeatStatus.REMOVED or back.player is None:
            return
        _require_room_for_one_more(room)
        rounds.close_if_overdue(room)
        back.name, back.status = names.numbered(back.name, _names_in(room)), SeatStatus.SEATED
        back.is_in_match |= _is_open_to_newcomers(room)
        back.seen_at, back.is_away = timezone.now(), False
        back.save()
        rounds.let_in(room, back)


def set_admission(*, seat: Seat, is_locked: bool, made_up_names_only: bool) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        if made_up_names_only and not room.made_up_names_only:
            rounds.close_if_overdue(room)
            for other in room.seats.filter(strength="").exclude(pk=seat.pk).exclude(name=""):
                if not names.is_made_up(other.name):
                    other.name, other.is_named_by_host = names.made_up(_names_in(room)), False
                    other.save()
        room.is_locked, room.made_up_names_only = is_locked, made_up_names_only


def vacate(room: Room, seat: Seat, status: SeatStatus) -> None:
    """The caller holds the room's lock, and saves the room. Its last host keeps its results."""
    rounds.close_if_overdue(room)
    room.seats.filter(pk=seat.pk).update(status=status)
    if room.host_id == seat.pk and room.stage is not Stage.CLOSED:
        room.host = _next_host(room) or room.host
    played = room.unfinished_round
    if played and played.starts_at:
        cause = End.REMOVED if status == SeatStatus.REMOVED else End.LEFT
        rounds.cut_off(room, played.entries.filter(seat=seat), at=timezone.now(), cause=cause)
        rounds.end_if_finished(room, played)
    elif played and (played.codemaker_id == seat.pk or room.seats.people_in_match().count() < 2):
        rounds.ask_for_a_secret(room, played)
    rounds.update_match(room)
    if seat.strength and not seat.entries.exists():
        room.seats.filter(pk=seat.pk).delete()
    room.is_closed = room.is_closed or room.host_id == seat.pk


def _seat(room: Room, player: Player, name: str) -> Seat:
    now = timezone.now()
    face = player.face if player.own_name else DIGITS[(room.seats.count() + 1) % 9]
    fields = {"status": SeatStatus.SEATED, "seated_at": now, "seen_at": now, "is_away": False}
    seat, _created = room.seats.update_or_create(
        player=player,
        defaults={**fields, "name": name, "face": face, "is_in_match": _is_open_to_newcomers(room)},
    )
    rounds.close_if_overdue(room)
    rounds.let_in(room, seat)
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


def _names_in(room: Room) -> list[str]:
    return list(room.seats.seated().values_list("name", flat=True))


def _other(room: Room, seat_id: int) -> Seat:
    try:
        return room.seats.get(pk=seat_id)
    except Seat.DoesNotExist as error:
        raise errors.NoSuchSeat from error
