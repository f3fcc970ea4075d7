"""What becomes of a player's seats when they sign in or are deleted.

The caller has locked their rooms with `lock_rooms_of`, and then the players.
"""

from collections import defaultdict
from typing import Any

from django.forms import model_to_dict

from games.models import Game, Player
from games.modes.rooms.locks import changing
from games.modes.rooms.models import Room, RoundEntry, Seat, SeatStatus
from games.modes.rooms.seating import vacate


def merge_seats(*, guest: Player, into: Player) -> None:
    """The seat follows the guest's games. If both have one, the guest's is given up."""
    for brought in list(Seat.objects.filter(player=guest).order_by("room")):
        with changing(brought.room_id, is_a_move=False) as room:
            own = room.seats.filter(player=into).first()
            if own:
                hosts_alone = room.host_id == brought.pk and own.status != SeatStatus.SEATED
                gives_way = own.status == SeatStatus.LEFT or hosts_alone
                kept, spare = (brought, own) if gives_way else (own, brought)
                if room.host_id == spare.pk:
                    room.host = kept
                _anonymise(room, spare)
                # Also those of a seat that was given up at an earlier sign-in.
                twice = RoundEntry.objects.filter(
                    round__in=kept.entries.values("round"), game__player__in=(guest, into)
                ).exclude(seat=kept)
                Game.objects.filter(pk__in=twice.values("game")).update(second_try=True)
            room.seats.filter(pk=brought.pk, player=guest).update(player=into)


def forget_seats(player: Player) -> None:
    for seat in list(Seat.objects.filter(player=player).order_by("room")):
        with changing(seat.room_id, is_a_move=False) as room:
            _anonymise(room, seat)


def seats_as_data(player: Player) -> list[dict[str, Any]]:
    """For the player's download. It holds nothing of a secret, or of anyone else."""
    seats = Seat.objects.of(player).select_related("room").order_by("seated_at")
    entries = RoundEntry.objects.filter(seat__in=seats).order_by("round")
    rounds = defaultdict(list)
    for seat, game, points in entries.values_list("seat", "game", "points"):
        rounds[seat].append({"game": game, "points": points})
    return [
        {
            "key": seat.room.key,
            **model_to_dict(seat, ["name", "status", "matches_won", "seated_at"]),
            "rounds": rounds[seat.pk],
        }
        for seat in seats
    ]


def _anonymise(room: Room, seat: Seat) -> None:
    """Its names go. Its rows and points stay, so that the others' results do."""
    if seat.status == SeatStatus.SEATED:
        vacate(room, seat, SeatStatus.LEFT)
    room.seats.filter(pk=seat.pk).update(player=None, name="")
    seat.entries.update(name="")
    room.rounds.filter(codemaker=seat).update(codemakers_name="")
