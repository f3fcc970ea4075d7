"""Who is in a room: opening it, joining and leaving, and what its host may do to a seat."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import NAME_LENGTH, Player
from games.models import names as any_names
from games.modes.rooms import errors, keys, names, rounds, tallies
from games.modes.rooms.locks import changing, require_host, seat_in
from games.modes.rooms.models import (
    MOST_ROOMS,
    MOST_SEATS,
    MOST_SEATS_KEPT,
    Room,
    Seat,
    SeatQuerySet,
    SeatStatus,
    Stage,
    Strength,
    Way,
)
from games.modes.rooms.team import turns
from games.moves.locks import lock_player
from games.rules.codes import DIGITS
from games.rules.race import End


@transaction.atomic
def open_room(*, player: Player, name: str = "", is_solo: bool = False, **choices: object) -> Room:
    """`name` is the host's. With none, one is chosen."""
    player = lock_player(player)
    if not (is_solo or _can_host_another(player.pk)):
        raise errors.TooManyRooms(most=MOST_ROOMS)
    key = keys.draw_key()
    while Room.objects.filter(key=key).exists():
        key = keys.draw_key()
    room = Room.objects.create(key=key, is_solo=is_solo, **choices)
    room.host = _seat(room, player, name or suggested_name(player))
    room.save()
    return room


def suggested_name(player: Player, room: Room | None = None) -> str:
    """That of their seat there, or their own, or the last that they used, or a made-up one."""
    seats = Seat.objects.of(player).order_by("-seen_at")
    own = seats.filter(room=room).first() if room else None
    wanted = own.name if own else player.own_name[:NAME_LENGTH].strip()
    wanted = wanted or getattr(seats.first(), "name", "")
    taken = _names_in(room, but=own) if room else []
    is_allowed = names.is_made_up(wanted) or not (room and room.made_up_names_only)
    is_free = any_names.key(wanted) not in map(any_names.key, taken)
    return wanted if wanted and is_allowed and is_free else names.made_up(taken)


def require_admission(room: Room, seat: Seat | None) -> None:
    """`seat` is the one that the player has had here, if any."""
    if seat and not seat.is_member:
        raise errors.Removed
    if room.is_closed_to(seat):
        raise errors.RoomClosed
    if room.is_locked and seat is None:
        raise errors.RoomLocked


def require_a_place(room: Room, seat: Seat | None) -> None:
    if not (seat and seat.pk == room.host_id):
        require_room_for_one_more(room)


def join(*, room: Room, player: Player, name: str = "") -> Seat:
    """One player has one seat, however often they ask. With no name, one is chosen."""
    with changing(room.pk) as room:
        player = lock_player(player)
        seat = room.seats.filter(player=player).first()
        if seat and seat.status == SeatStatus.SEATED:
            return seat
        require_admission(room, seat)
        require_a_place(room, seat)
        if seat and seat.is_named_by_host:
            name = names.numbered(seat.name, _names_in(room, but=seat))
        else:
            name = name or suggested_name(player, room)
            is_host = bool(seat and seat.pk == room.host_id)
            _require_allowed(room, name, _names_in(room, but=seat), by_host=is_host)
        if seat is None:
            _make_way_for_a_new_seat(room)
            if room.is_solo and room.host and not _can_host_another(room.host.player_id):
                raise errors.HostHasTooManyRooms(most=MOST_ROOMS)
            room.is_solo = False
        room.claims.filter(player=player).delete()
        return _seat(room, player, name, seat)


def leave(*, seat: Seat) -> None:
    with changing(seat.room_id) as room:
        vacate(room, seat_in(room, seat), SeatStatus.LEFT)


def add_computer(*, seat: Seat, strength: str = Strength.CAREFUL) -> None:
    """It plays from the next round."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        require_room_for_one_more(room)
        _make_way_for_a_new_seat(room)
        name = names.numbered(_("Computer"), _names_in(room))
        fields = {"name": name, "face": "0", "is_in_match": _is_open_to_newcomers(room)}
        room.seats.create(strength=strength, **fields)


def change_seat(
    *,
    seat: Seat,
    other: int,
    name: str,
    has_aligned_hints: bool,
    strength: str,
    head_start_rows: int = 0,
    has_no_clock: bool = False,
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
            _require_allowed(room, name, _names_in(room, but=changed), by_host=is_host)
            _rename(changed, name)
            changed.is_named_by_host = changed.pk != seat.pk
        if is_host and changed.strength:
            changed.strength = strength or changed.strength
        elif is_host:
            changed.has_aligned_hints = has_aligned_hints
            changed.head_start_rows, changed.has_no_clock = head_start_rows, has_no_clock
        changed.save()


def make_host(*, seat: Seat, other: int) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.host = room.seats.people().filter(pk=other).first()
        if room.host is None:
            raise errors.NoSuchSeat
        if room.host != seat and not _can_host_another(room.host.player_id):
            raise errors.HostHasTooManyRooms(most=MOST_ROOMS)
        room.claims.filter(seat=room.host).delete()
        turns.keep_a_chooser(room)
        is_hosts_code = room.way == Way.CLASS and room.stage is Stage.PLACING
        if is_hosts_code and room.round and room.host != seat:
            rounds.ask_for_a_secret(room, room.round)


def remove(*, seat: Seat, other: int) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        removed = _other(room, other)
        if removed.pk == seat.pk:
            raise errors.HostCannotBeRemoved
        if removed.status != SeatStatus.REMOVED:
            room.claims.filter(Q(seat=removed) | Q(player=removed.player_id or 0)).delete()
            vacate(room, removed, SeatStatus.REMOVED)


def let_back(*, seat: Seat, other: int) -> None:
    """Into the room, locked or not, and on with the board and the turns that they had."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        back = _other(room, other)
        if back.status != SeatStatus.REMOVED or back.player is None:
            return
        require_room_for_one_more(room)
        bring_back(room, back)


def bring_back(room: Room, seat: Seat) -> None:
    rounds.close_if_overdue(room)
    seat.name = names.numbered(seat.name, _names_in(room, but=seat))
    seat.status, seat.seen_at, seat.is_away = SeatStatus.SEATED, timezone.now(), False
    seat.is_in_match |= _is_open_to_newcomers(room)
    seat.save(update_fields=["player", "name", "status", "seen_at", "is_away", "is_in_match"])
    rounds.let_in(room, seat)


def name_the_room(*, seat: Seat, name: str) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.name = name


def set_admission(*, seat: Seat, is_locked: bool, made_up_names_only: bool) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        if made_up_names_only and not room.made_up_names_only:
            rounds.close_if_overdue(room)
            for other in room.seats.filter(strength="").exclude(pk=seat.pk).exclude(name=""):
                if not names.is_made_up(other.name):
                    _rename(other, names.made_up(room.seats.values_list("name", flat=True)))
                    other.is_named_by_host = False
                    other.save()
        room.is_locked, room.made_up_names_only = is_locked, made_up_names_only


def vacate(room: Room, seat: Seat, status: SeatStatus) -> None:
    """The caller holds the room's lock, and saves the room. A host stays the host."""
    rounds.close_if_overdue(room)
    room.seats.filter(pk=seat.pk).update(status=status)
    played = room.unfinished_round
    if played and played.starts_at:
        cause = End.REMOVED if status == SeatStatus.REMOVED else End.LEFT
        rounds.cut_off(room, played.entries.filter(seat=seat), at=timezone.now(), cause=cause)
        rounds.end_if_finished(room, played)
        turns.keep_a_chooser(room)
    elif played and (played.codemaker_id == seat.pk or room.seats.people_in_match().count() < 2):
        rounds.ask_for_a_secret(room, played)
    rounds.update_match(room)
    if seat.strength and not seat.entries.exists():
        room.seats.filter(pk=seat.pk).delete()
    room.is_closed = room.is_closed or not room.seats.people().exists()


def anonymise(room: Room, seat: Seat) -> None:
    """Its names go. Its rows and points stay, so that the others' results do."""
    room.seats.filter(pk=seat.pk).update(player=None, name="", animal="")
    seat.entries.update(name="")
    seat.claims.all().delete()
    room.rounds.filter(codemaker=seat).update(codemakers_name="")


def combine(room: Room, *, kept: Seat, spare: Seat) -> None:
    """Two seats turn out to be one person's."""
    if room.host_id == spare.pk:
        room.host = kept
    if spare.status == SeatStatus.SEATED:
        vacate(room, spare, SeatStatus.LEFT)
    else:
        turns.keep_a_chooser(room)
    tallies.hand_over(room, spare=spare, kept=kept)
    anonymise(room, spare)
    _with_nothing_to_keep(room).filter(pk=spare.pk).delete()


def _seat(room: Room, player: Player, name: str, seat: Seat | None = None) -> Seat:
    """A seat that they come back to keeps its face and its settings."""
    rounds.close_if_overdue(room)
    if seat is None:
        face = player.face if player.own_name else DIGITS[(room.seats.count() + 1) % 9]
        seat = Seat(room=room, player=player, name=player.own_name, face=face, animal=player.animal)
    _rename(seat, name)
    seat.status, seat.is_away = SeatStatus.SEATED, False
    seat.seated_at = seat.seen_at = timezone.now()
    seat.is_in_match = _is_open_to_newcomers(room)
    if seat.pk:
        seat.refresh_from_db(fields=["matches_won"])
        seat.claims.all().delete()
    seat.save()
    rounds.let_in(room, seat)
    return seat


def _rename(seat: Seat, name: str) -> None:
    """A made-up name brings its own animal."""
    if name != seat.name and names.emoji_of(name):
        seat.animal = ""
    seat.name = name


def _can_host_another(player_id: int | None) -> bool:
    return Room.objects.hosted_by(player_id).count() < MOST_ROOMS


def _make_way_for_a_new_seat(room: Room) -> None:
    if room.seats.count() >= MOST_SEATS_KEPT:
        _with_nothing_to_keep(room).delete()
    if room.seats.count() >= MOST_SEATS_KEPT:
        raise errors.TooManySeatsKept(most=MOST_SEATS_KEPT)


def _with_nothing_to_keep(room: Room) -> SeatQuerySet:
    gone = room.seats.exclude(status=SeatStatus.SEATED).exclude(pk=room.host_id or 0)
    codemakers = room.rounds.exclude(codemaker=None).values("codemaker")
    return gone.filter(entries=None).exclude(pk__in=codemakers)


def _is_open_to_newcomers(room: Room) -> bool:
    return room.way != Way.TURNS or room.round is None


def require_room_for_one_more(room: Room) -> None:
    """A host who has left still holds one of the seats."""
    held = room.seats.filter(Q(status=SeatStatus.SEATED) | Q(pk=room.host_id or 0))
    if held.count() >= MOST_SEATS:
        raise errors.RoomFull(most=MOST_SEATS)


def _require_allowed(room: Room, name: str, taken: list[str], *, by_host: bool = False) -> None:
    if room.made_up_names_only and not (by_host or names.is_made_up(name)):
        raise errors.NameNotMadeUp
    if any_names.key(name) in map(any_names.key, taken):
        raise errors.NameInUse


def _names_in(room: Room, *, but: Seat | None = None) -> list[str]:
    """The name of someone who has left is free, unless they are the host."""
    holders = room.seats.filter(Q(status=SeatStatus.SEATED) | Q(pk=room.host_id or 0))
    others = holders.exclude(pk=but.pk if but else 0)
    return list(others.values_list("name", flat=True))


def _other(room: Room, seat_id: int) -> Seat:
    try:
        return room.seats.get(pk=seat_id)
    except Seat.DoesNotExist as error:
        raise errors.NoSuchSeat from error
