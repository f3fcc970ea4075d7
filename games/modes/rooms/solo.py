"""Race the computer: a room for one, which starts at once and is in no list."""

from django.db import transaction
from django.forms import model_to_dict

from games.models import Player
from games.modes.rooms import moves, seating
from games.modes.rooms.models import Room, Seat, Strength


def race_the_computer(*, player: Player, name: str = "") -> Room:
    """It takes the place of the player's last race, whose rules and rival it keeps."""
    own = Room.objects.filter(is_solo=True, pk__in=Seat.objects.of(player).values("room"))
    last = own.order_by("pk").last()
    choices = model_to_dict(last, ["rules_key", "rounds_wanted", "clock"]) if last else {}
    rival = last and last.seats.seated().exclude(strength="").first()
    with transaction.atomic():
        room = seating.open_room(player=player, name=name, is_solo=True, **choices)
        seat = room.seats.get()
        seating.add_computer(seat=seat, strength=rival.strength if rival else Strength.CAREFUL)
    moves.start_round(seat=seat, step=room.step)
    moves.delete_rooms(own.filter(pk__lt=room.pk))
    return room
