"""What a seat does to its room. Most of it is for the host."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.board import wording
from games.forms.moves import require_valid
from games.forms.pages import http_status, page_with_a_form, posted
from games.middleware.visitors import PlayerRequest
from games.modes.rooms import emoji, errors, moves, seating
from games.modes.rooms.forms import (
    AdmissionForm,
    EmojiSwitchForm,
    GameForm,
    OtherSeatForm,
    RoomNameForm,
    SeatForm,
    StepForm,
)
from games.modes.rooms.locks import require_host
from games.modes.rooms.models import Seat
from games.modes.rooms.scene import Scene
from games.modes.rooms.views.access import seat_view
from games.views.access import count_new_game


def _at_a_step(move: Callable[..., None]) -> Callable[..., HttpResponse]:
    @require_POST
    @seat_view
    def view(request: PlayerRequest, seat: Seat) -> None:
        form = StepForm(request.POST)
        require_valid(form)
        count_new_game(request)
        move(seat=seat, step=form.cleaned_data["step"])

    return view


def _on_another_seat(move: Callable[..., None]) -> Callable[..., HttpResponse]:
    @require_POST
    @seat_view
    def view(request: PlayerRequest, seat: Seat) -> None:
        form = OtherSeatForm(request.POST)
        require_valid(form)
        move(seat=seat, other=form.cleaned_data["seat"])

    return view


start_round = _at_a_step(moves.start_round)
end_round = _at_a_step(moves.end_round)
pass_the_turn = _at_a_step(moves.pass_the_turn)
draw_the_secret = _at_a_step(moves.draw_the_secret)
remove = _on_another_seat(seating.remove)
let_back = _on_another_seat(seating.let_back)
make_host = _on_another_seat(seating.make_host)


@require_safe
@seat_view
def about(request: PlayerRequest, seat: Seat) -> HttpResponse:
    """For someone in mid-round, whom the room's own page would send to their board."""
    scene = Scene(seat.room, seat, request.visitor.player.marks)
    return render(request, "games/modes/rooms/players.html", {"scene": scene, "own_seat": seat})


@require_POST
@seat_view
def add_computer(request: PlayerRequest, seat: Seat) -> None:
    seating.add_computer(seat=seat)


@require_POST
@seat_view
def leave(request: PlayerRequest, seat: Seat) -> HttpResponse:
    seating.leave(seat=seat)
    return redirect("games:together")


@require_POST
@seat_view
def open_again(request: PlayerRequest, seat: Seat) -> None:
    moves.open_again(seat=seat)


@require_POST
@seat_view
def delete(request: PlayerRequest, seat: Seat) -> HttpResponse:
    moves.delete_room(seat=seat)
    messages.success(request, _("The room is deleted."))
    return redirect("games:together")


@page_with_a_form
@seat_view
def choose_game(request: PlayerRequest, seat: Seat) -> HttpResponse | None:
    room, sent = seat.room, posted(request)
    require_host(room, seat)
    form = GameForm(sent, initial=GameForm.choices_of(room))
    admission = AdmissionForm(sent, initial=model_to_dict(room, list(AdmissionForm.base_fields)))
    naming = RoomNameForm(sent, initial={"room_name": room.name})
    cheers = EmojiSwitchForm(sent, initial={"has_no_emoji": room.has_no_emoji})
    if all(one.is_valid() for one in (form, admission, naming, cheers)):
        try:
            moves.choose_game(seat=seat, **form.game())
        except errors.RoundIsOn as error:
            form.add_error(None, wording.reason(error))
        else:
            seating.set_admission(seat=seat, **admission.cleaned_data)
            if cheers.has_changed():
                emoji.switch(seat=seat, **cheers.cleaned_data)
            if "room_name" in request.POST:
                seating.name_the_room(seat=seat, name=naming.cleaned_data["room_name"])
            return None
    context = {"form": form, "admission": admission, "key": room.key, "stage": room.stage}
    context |= {"naming": None if room.is_solo else naming, "name": room.name, "own_seat": seat}
    context["cheers"] = cheers
    status = max(http_status(form), http_status(naming))
    return render(request, "games/modes/rooms/settings.html", context, status=status)


@page_with_a_form
@seat_view
def change_seat(request: PlayerRequest, seat: Seat, number: int) -> HttpResponse | None:
    room, is_host = seat.room, seat.room.host_id == seat.pk
    other = next((one for one in room.seats.members() if one.pk == number), None)
    if other is None:
        raise errors.NoSuchSeat
    if not (is_host or other == seat):
        raise errors.NotTheHost
    initial = model_to_dict(other, list(SeatForm.base_fields))
    form = SeatForm(posted(request), initial=initial)
    if other.is_named_by_host and not is_host:
        form.show_name_as_fixed()
    if form.is_valid():
        try:
            seating.change_seat(seat=seat, other=other.pk, **form.cleaned_data)
        except (errors.NameInUse, errors.NameNotMadeUp, errors.NamedByHost) as error:
            form.add_error("name", wording.reason(error))
        else:
            return None
    context = {"form": form, "key": room.key, "other": other, "is_host": is_host, "own_seat": seat}
    context |= {"is_own": other == seat, "round_is_on": room.unfinished_round is not None}
    return render(request, "games/modes/rooms/seat.html", context, status=http_status(form))
