"""Finding a room by its key, and the visitor's seat in it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.board import wording
from games.limits import client_address
from games.middleware.visitors import PlayerRequest
from games.models import Player, get_or_none
from games.modes.rooms import errors, limits, moves, presence
from games.modes.rooms.forms import KeyForm
from games.modes.rooms.keys import read_key
from games.modes.rooms.models import Room, Seat, SeatStatus
from games.rules import Refusal
from games.views.access import NotFound


def seat_of(player: Player, *, key: str = "", token: UUID | None = None) -> Seat | None:
    """With its room brought up to date. Asking for it is what shows that the player is here."""
    own = Seat.objects.of(player).select_related("room__round", "room__host")
    seats = own.filter(room__token=token) if token else own.filter(room__key=key)
    seat = get_or_none(seats) if player.pk else None
    if seat is None:
        return None
    has_changed = moves.catch_up(seat.room)
    is_due = timezone.now() - seat.seen_at >= seat.room.presence_every
    if seat.status == SeatStatus.SEATED and is_due:
        has_changed |= presence.note_presence(seat)
        has_changed |= presence.note_face(seat, player)
    if not has_changed:
        return seat
    if again := get_or_none(seats):
        again.room.read_at = seat.room.read_at
    return again


def up_to_date_room(**lookup: object) -> Room | None:
    rooms = Room.objects.with_its_state().filter(**lookup)
    room = get_or_none(rooms)
    if room is None or not moves.catch_up(room):
        return room
    if again := get_or_none(rooms):
        again.read_at = room.read_at
    return again


def room_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the room, and the seat that the visitor has had in it or None."""

    @never_cache
    @wraps(view)
    def found(request: PlayerRequest, key: str, **route: object) -> HttpResponse:
        key = read_key(key) or ""
        seat = seat_of(request.visitor.player, key=key)
        if seat is None:
            # A right key is refused too, or guessing could go on. Whoever has a seat is not.
            limits.WRONG_KEYS.check(client_address(request))
        room = seat.room if seat else up_to_date_room(key=key)
        if room is None:
            limits.WRONG_KEYS.spend(client_address(request))
            text = _("There is no room with that key. Check it, or ask for the link.")
            context = {"text": text, "form": KeyForm(initial={"key": key})}
            return find_page(request, context, HTTPStatus.NOT_FOUND)
        try:
            return view(request, room, seat, **route)
        except Room.DoesNotExist as error:
            raise NotFound(_("The room is deleted.")) from error

    return found


def seat_view(view: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """For those who have a seat. It leads back to the room, which shows any refusal."""

    @room_view
    @wraps(view)
    def checked(
        request: PlayerRequest, room: Room, seat: Seat | None, **route: object
    ) -> HttpResponse:
        try:
            if seat is None or seat.status != SeatStatus.SEATED:
                raise errors.NotSeated
            return view(request, seat, **route) or redirect(room)
        except Refusal as error:
            return refused(request, room, error)

    return checked


def refused(request: PlayerRequest, room: Room, error: Refusal) -> HttpResponse:
    messages.info(request, wording.reason(error), extra_tags="refusal")
    return redirect(room)


def find_page(request: PlayerRequest, context: dict[str, Any], status: int) -> HttpResponse:
    return render(request, "games/modes/rooms/find.html", context, status=status)
