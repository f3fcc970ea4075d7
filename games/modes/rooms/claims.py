"""“That's me”: asking for an absent seat, and the host's answer.

A seat changes hands only between rounds, so no board and no secret goes with it. The games that
were played from it stay with whoever played them.
"""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable

from games.models import Player
from games.modes.rooms import errors, seating
from games.modes.rooms.locks import changing, require_host
from games.modes.rooms.models import MOST_CLAIMS, Claim, Room, Seat, SeatStatus
from games.moves.locks import lock_player
from games.rules import Refusal

NUMBERS = range(10, 100)


def ask(*, room: Room, player: Player, seat_id: int) -> None:
    """It takes the place of any other that they had made in this room."""
    with changing(room.pk, is_a_move=False) as room:
        player = lock_player(player)
        own = room.seats.filter(player=player).first()
        seating.require_admission(room, own)
        seat = _seat_for(room, own, seat_id)
        room.claims.exclude(pk__in=room.claims.waiting()).delete()
        if room.claims.filter(player=player, seat=seat).exists():
            return
        room.claims.filter(player=player).delete()
        in_use = set(room.claims.values_list("number", flat=True))
        if len(in_use) >= MOST_CLAIMS:
            raise errors.TooManyClaims(most=MOST_CLAIMS)
        number = secrets.choice([number for number in NUMBERS if number not in in_use])
        room.claims.create(seat=seat, player=player, number=number)


def withdraw(*, room: Room, player: Player) -> None:
    if of(player, room):
        with changing(room.pk, is_a_move=False) as room:
            room.claims.filter(player=player).delete()


def of(player: Player, room: Room) -> Claim | None:
    return room.claims.waiting().filter(player=player.lookup_id).select_related("seat").first()


def grant(*, seat: Seat, claim_id: int) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        claim = room.claims.waiting().filter(pk=claim_id).first()
        if claim is None:
            raise errors.ClaimIsGone
        _hand_over(room, claim)


def grant_all(*, seat: Seat, claim_ids: Collection[int]) -> None:
    """Those that the host was shown, except where two want the same seat by now."""
    refusals = []
    with changing(seat.room_id) as room:
        require_host(room, seat)
        for claim in uncontested(list(room.claims.waiting().order_by("pk"))):
            try:
                if claim.pk in claim_ids:
                    _hand_over(room, claim)
            except Refusal as error:
                refusals.append(error)
    if refusals:
        raise refusals[0]


def turn_down(*, seat: Seat, claim_id: int) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.claims.filter(pk=claim_id).delete()


def uncontested(claims: Collection[Claim]) -> Iterable[Claim]:
    wanted = Counter(claim.seat_id for claim in claims)
    return [claim for claim in claims if wanted[claim.seat_id] == 1]


def _hand_over(room: Room, claim: Claim) -> None:
    """It refuses before it changes anything."""
    own = room.seats.filter(player=claim.player_id).first()
    seat = _seat_for(room, own, claim.seat_id)
    if own and _rounds_of(room, own) & _rounds_of(room, seat):
        # They are two people's, as on a classmate's computer. The other can ask for theirs.
        room.seats.filter(pk=own.pk).update(player=None)
    elif own:
        seating.combine(room, kept=seat, spare=own)
    seat.claims.all().delete()
    seat.player_id = claim.player_id
    seating.bring_back(room, seat)


def _rounds_of(room: Room, seat: Seat) -> set[int]:
    hidden = room.rounds.filter(codemaker=seat).values_list("pk", flat=True)
    return {*hidden, *seat.entries.values_list("round", flat=True)}


def _seat_for(room: Room, own: Seat | None, seat_id: int) -> Seat:
    """`own` is any seat that the claimer has had. Only one that they have left is no bar."""
    if own and (own.status != SeatStatus.LEFT or own.pk in (room.host_id, seat_id)):
        raise errors.HasASeat
    if room.unfinished_round:
        raise errors.SeatsWaitForTheRound
    seat = room.seats.claimable().filter(pk=seat_id).first()
    if seat is None:
        raise errors.SeatNotFree
    if seat.status == SeatStatus.LEFT:
        seating.require_room_for_one_more(room)
    return seat
