"""What becomes of a player's seats when they are merged into another player, or deleted.

The caller has locked their rooms with `lock_rooms_of`, and then the players.
"""

from collections import defaultdict
from typing import Any

from django.db.models import Q
from django.forms import model_to_dict

from games.models import Game, Player
from games.modes.rooms import moves, seating
from games.modes.rooms.locks import changing
from games.modes.rooms.models import (
    FAIR_FIELDS,
    Claim,
    MatchResult,
    Room,
    Round,
    RoundEntry,
    Seat,
    SeatStatus,
)
from games.modes.rooms.team import turns


def merge_seats(*, guest: Player, into: Player) -> None:
    """The seat follows the guest's games. If both have one, the two become one."""
    for brought in list(Seat.objects.filter(player=guest).order_by("room")):
        with changing(brought.room_id, is_a_move=False) as room:
            if own := room.seats.filter(player=into).first():
                kept, spare = (brought, own) if _gives_way(room, own, brought) else (own, brought)
                seating.combine(room, kept=kept, spare=spare)
                # Also those of a seat that was given up at an earlier sign-in.
                twice = RoundEntry.objects.filter(
                    round__in=kept.entries.values("round"), game__player__in=(guest, into)
                ).exclude(seat=kept)
                Game.objects.filter(pk__in=twice.values("game")).update(second_try=True)
            room.seats.filter(pk=brought.pk, player=guest).update(player=into)
            room.claims.filter(player=into).delete()
    for claim in list(Claim.objects.filter(player=guest).order_by("room")):
        with changing(claim.room_id, is_a_move=False) as room:
            if not (room.seats.of(into).exists() or room.claims.filter(player=into).exists()):
                room.claims.filter(player=guest).update(player=into)
            room.claims.filter(player=guest).delete()


def _gives_way(room: Room, own: Seat, brought: Seat) -> bool:
    if own.status == SeatStatus.REMOVED:
        return room.host_id == brought.pk
    if own.status == SeatStatus.LEFT:
        return brought.is_member or room.host_id != own.pk
    is_needed = brought.is_member and _is_in_the_round(room, brought)
    return is_needed and not _is_in_the_round(room, own)


def _is_in_the_round(room: Room, seat: Seat) -> bool:
    played = room.unfinished_round
    if played is None:
        return False
    return played.codemaker_id == seat.pk or played.entries.filter(seat=seat).exists()


def forget_seats(player: Player) -> None:
    """A room goes with the last person who could come back to it."""
    entries = RoundEntry.objects.filter(game__player=player)
    hidden = Round.objects.filter(codemakers_game__player=player)
    rooms = {
        *player.seats.values_list("room", flat=True),
        *player.claims.values_list("room", flat=True),
        *entries.values_list("round__room", flat=True),
        *hidden.values_list("room", flat=True),
    }
    for room_id in sorted(rooms):
        with changing(room_id, is_a_move=False) as room:
            room.claims.filter(player=player).delete()
            # These may be of a seat that someone else has claimed since.
            entries.filter(round__room=room).update(name="")
            hidden.filter(room=room).update(codemakers_name="")
            played_from = Q(pk__in=entries.values("seat")) | Q(pk__in=hidden.values("codemaker"))
            for unclaimed in room.seats.filter(played_from, player=None):
                seating.anonymise(room, unclaimed)
            if seat := room.seats.filter(player=player).first():
                _give_up(room, seat)
        if room.host is None:
            moves.delete_rooms(Room.objects.filter(pk=room_id))


def _give_up(room: Room, seat: Seat) -> None:
    if room.host_id == seat.pk:
        room.host, room.name = _next_host(room), ""  # The room's name may hold theirs.
        room.claims.filter(Q(seat=room.host) | Q(player__seats=room.host_id or 0)).delete()
    if seat.status == SeatStatus.SEATED:
        seating.vacate(room, seat, SeatStatus.LEFT)
    else:
        turns.keep_a_chooser(room)
    seating.anonymise(room, seat)


def _next_host(room: Room) -> Seat | None:
    """The person seated longest, if possible one who is here."""
    others = room.seats.members().exclude(player=None).exclude(pk=room.host_id or 0)
    return others.people().present().first() or others.people().first() or others.first()


def seats_as_data(player: Player) -> list[dict[str, Any]]:
    """For the player's download. It holds nothing of a secret, or of anyone else."""
    seats = Seat.objects.of(player).select_related("room").order_by("seated_at")
    entries = RoundEntry.objects.filter(seat__in=seats).order_by("round")
    rounds, matches = defaultdict(list), defaultdict(list)
    for seat, game, owner, points in entries.values_list("seat", "game", "game__player", "points"):
        rounds[seat].append({"game": game if owner == player.pk else None, "points": points})
    for result in MatchResult.objects.filter(seat__in=seats).order_by("match"):
        matches[result.seat_id].append(model_to_dict(result, exclude=["id", "seat"]))
    own = ["name", "face", "animal", "status", *FAIR_FIELDS, "matches_won", "seated_at"]
    return [
        {
            "key": seat.room.key,
            "room_name": seat.room.name,
            "is_host": seat.room.host_id == seat.pk,
            **model_to_dict(seat, own),
            "rounds": rounds[seat.pk],
            "matches": matches[seat.pk],
        }
        for seat in seats
    ]


def claims_as_data(player: Player) -> list[dict[str, Any]]:
    claims = Claim.objects.filter(player=player.lookup_id).select_related("room").order_by("pk")
    return [{"key": claim.room.key, "asked_at": claim.asked_at} for claim in claims]
