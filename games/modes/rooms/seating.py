"""Who is in a room: opening it, joining and leaving, and what its host may do to a seat."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import NAME_LENGTH, Player, prepared
from games.models import names as any_names
from games.modes.rooms import errors, keys, names, rounds
from games.modes.rooms.locks import changing, require_host, seat_in
from games.modes.rooms.models import (
    AWAY_AFTER,
    HOST_REPLACED_AFTER,
    MOST_SEATS,
    Room,
    Seat,
    Stage,
    Status,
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
    last_used = Seat.objects.filter(player=player.pk or 0).order_by("-seated_at")
    wanted = player.own_name[:NAME_LENGTH].strip() or getattr(last_used.first(), "name", "")
    taken = _names_in(room, but=player)
    is_allowed = names.is_made_up(wanted) or not room.made_up_names_only
    is_free = any_names.key(wanted) not in map(any_names.key, taken)
    return wanted if wanted and is_allowed and is_free else names.made_up(taken)


def require_a_place(room: Room, seat: Seat | None) -> None:
    """`seat` is the one that the player has had here, if any."""
    if room.stage is Stage.CLOSED:
        raise errors.RoomClosed
    if seat and seat.status == Status.REMOVED:
        raise errors.Removed
    if room.is_locked:
        raise errors.RoomLocked
    _require_room_for_one_more(room)


def join(*, room: Room, player: Player, name: str = "") -> Seat:
    """One player has one seat, however often they ask. With no name, one is chosen."""
    with changing(room.pk) as room:
        player = lock_player(player)
        seat = room.seats.filter(player=player).first()
        if seat and seat.status == Status.SEATED and room.stage is not Stage.CLOSED:
            return seat
        require_a_place(room, seat)
        name = name or suggested_name(room, player)
        _require_allowed(room, name, _names_in(room, but=player))
        return _seat(room, player, name)


def leave(*, seat: Seat) -> None:
    with changing(seat.room_id) as room:
        vacate(room, seat_in(room, seat), Status.LEFT)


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
        if removed.status != Status.REMOVED:
            vacate(room, removed, Status.REMOVED)


def let_back(*, seat: Seat, other: int) -> None:
    """They can then join again."""
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.seats.filter(pk=_other(room, other).pk, status=Status.REMOVED).update(
            status=Status.LEFT
        )


def set_door(*, seat: Seat, is_locked: bool, made_up_names_only: bool) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        if made_up_names_only and not room.made_up_names_only:
            for other in room.seats.filter(strength="").exclude(pk=seat.pk).exclude(name=""):
                if not names.is_made_up(other.name):
                    other.name = names.made_up(_names_in(room))
                    other.save()
        room.is_locked, room.made_up_names_only = is_locked, made_up_names_only


def note_presence(seat: Seat) -> bool:
    """It also tells the others who is away, and replaces a host who has been so for long.

    Returns whether the room has changed, which is rare, and only then takes its lock.
    """
    now = seat.seen_at = timezone.now()
    Seat.objects.filter(pk=seat.pk).update(seen_at=now)
    host = seat if seat.pk == seat.room.host_id else seat.room.host
    is_due = host is not None and host.seen_at <= now - HOST_REPLACED_AFTER
    if not (is_due or _wrongly_shown(room=seat.room_id, away_since=now - AWAY_AFTER)):
        return False
    with changing(seat.room_id, is_a_move=False) as room:
        people = room.seats.people()
        people.filter(is_away=True, seen_at__gt=now - AWAY_AFTER).update(is_away=False)
        people.filter(is_away=False, seen_at__lte=now - AWAY_AFTER).update(is_away=True)
        if room.host and room.host.seen_at <= now - HOST_REPLACED_AFTER:
            _choose_host(room)
    return True


@prepared.Prepared
def _wrongly_shown() -> QuerySet[Seat, int]:
    since = prepared.moment("away_since")
    wrong = Q(is_away=True, seen_at__gt=since) | Q(is_away=False, seen_at__lte=since)
    people = Seat.objects.people().filter(wrong, room=prepared.number("room"))
    return people.values_list("pk", flat=True)


def vacate(room: Room, seat: Seat, status: Status) -> None:
    """The caller holds the room's lock, and saves the room."""
    rounds.close_if_overdue(room)
    room.seats.filter(pk=seat.pk).update(status=status, turns_left=0)
    if room.host_id == seat.pk:
        _choose_host(room)
    played = room.unfinished_round
    if played and played.starts_at:
        rounds.cut_off(room, played.entries.filter(seat=seat), at=timezone.now(), cause=End.LEFT)
        rounds.review(room, played)
    elif played and (
        played.codemaker_id == seat.pk or room.seats.people().filter(is_in_match=True).count() < 2
    ):
        rounds.ask_for_a_secret(room, played)
    rounds.count_rounds(room)
    if seat.strength and not seat.entries.exists():
        room.seats.filter(pk=seat.pk).delete()
    room.is_closed = room.is_closed or room.host is None


def _seat(room: Room, player: Player, name: str) -> Seat:
    now = timezone.now()
    face = player.face if player.own_name else DIGITS[(room.seats.count() + 1) % 9]
    fields = {"status": Status.SEATED, "seated_at": now, "seen_at": now, "is_away": False}
    seat, _created = room.seats.update_or_create(
        player=player,
        defaults={**fields, "name": name, "face": face, "is_in_match": _is_open_to_newcomers(room)},
    )
    rounds.close_if_overdue(room)
    played = room.unfinished_round
    is_on = played and played.starts_at and seat.is_in_match and played.codemaker_id != seat.pk
    if played and is_on and not played.entries.filter(seat=seat).exists():
        rounds.deal(room, played, seat)
    return seat


def _choose_host(room: Room) -> None:
    """The person seated longest, of those who have not been away for long themselves."""
    people = room.seats.people()
    room.host = (
        people.filter(seen_at__gt=timezone.now() - HOST_REPLACED_AFTER).first() or people.first()
    )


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
