"""Asking for an absent seat, and the host's answer."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.forms.moves import require_valid
from games.middleware.visitors import PlayerRequest
from games.modes.rooms import claims
from games.modes.rooms.forms import AnswerForm, OtherSeatForm
from games.modes.rooms.models import Room, Seat
from games.modes.rooms.views.access import refused, room_view, seat_view
from games.rules import Refusal
from games.views.access import count_new_game


@require_POST
@room_view
def ask(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    form = OtherSeatForm(request.POST)
    require_valid(form)
    count_new_game(request)
    try:
        claims.ask(room=room, player=request.visitor.player, seat_id=form.cleaned_data["seat"])
    except Refusal as error:
        return refused(request, room, error)
    return redirect(room)


@require_POST
@room_view
def withdraw(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    claims.withdraw(room=room, player=request.visitor.player)
    return redirect(room)


@require_POST
@seat_view
def answer(request: PlayerRequest, seat: Seat) -> None:
    form = AnswerForm(request.POST)
    require_valid(form)
    if claim_id := form.cleaned_data["grant"]:
        claims.grant(seat=seat, claim_id=claim_id)
    elif claim_id := form.cleaned_data["turn_down"]:
        claims.turn_down(seat=seat, claim_id=claim_id)
    else:
        claims.grant_all(seat=seat, claim_ids=form.cleaned_data["grant_all"])
