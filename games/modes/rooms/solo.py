"""Race the computer: a room for one, which starts at once and is in no list."""

from itertools import pairwise

from django.db import transaction
from django.forms import model_to_dict

from games.models import Player
from games.modes.rooms import moves, seating, standings
from games.modes.rooms.models import FAIR_FIELDS, Room, RoomQuerySet, Seat, Stage, Strength

_STRONGER: dict[str, Strength] = dict(pairwise(Strength))


def race_the_computer(*, player: Player, name: str = "", strength: str = "") -> Room:
    """It takes the place of the player's last race, whose rules, seat and rival it keeps."""
    last = last_race(player)
    choices = model_to_dict(last, ["rules_key", "rounds_wanted", "clock"]) if last else {}
    rival = last and last.seats.seated().exclude(strength="").first()
    with transaction.atomic():
        room = seating.open_room(player=player, name=name, is_solo=True, **choices)
        if last and last.host:
            room.seats.update(**model_to_dict(last.host, FAIR_FIELDS))
        seat = room.seats.get()
        strength = strength or (rival.strength if rival else Strength.CAREFUL)
        seating.add_computer(seat=seat, strength=strength)
    moves.start_round(seat=seat, step=room.step)
    moves.delete_rooms(_races_of(player).filter(pk__lt=room.pk))
    return room


def last_race(player: Player) -> Room | None:
    return _races_of(player).with_its_state().order_by("pk").last()


def stronger_rival(room: Room | None) -> Strength | None:
    """The strength to offer next, if this is a race that its player has won."""
    if not (room and room.is_solo and room.stage is Stage.PODIUM):
        return None
    rows = standings.of_match(room)
    has_won = any(row.is_first and not row.seat.strength for row in rows)
    rivals = [row.seat.strength for row in rows if row.seat.strength]
    return _STRONGER.get(max(rivals, key=Strength.values.index)) if has_won and rivals else None


def _races_of(player: Player) -> RoomQuerySet:
    return Room.objects.filter(is_solo=True, pk__in=Seat.objects.of(player).values("room"))
