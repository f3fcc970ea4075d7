from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.forms.moves import require_valid
from games.forms.pages import page_with_a_form
from games.middleware.visitors import PlayerRequest
from games.modes.rooms import spotlight
from games.modes.rooms.forms import LARGEST_NUMBER
from games.modes.rooms.locks import require_host
from games.modes.rooms.models import Seat
from games.modes.rooms.views.access import seat_view


class ShowForm(forms.Form):
    entry = forms.IntegerField(min_value=1, max_value=LARGEST_NUMBER, required=False)
    row = forms.IntegerField(min_value=1, max_value=LARGEST_NUMBER, required=False)


@page_with_a_form
@seat_view
def show_a_board(request: PlayerRequest, seat: Seat) -> HttpResponse | None:
    """The host's remote control for the big screen."""
    room = seat.room
    require_host(room, seat)
    if request.method == "POST":
        form = ShowForm(request.POST)
        require_valid(form)
        entry = form.cleaned_data["entry"]
        spotlight.show(seat=seat, entry=entry, row=form.cleaned_data["row"] or 1)
        return redirect("games:room_show", room.key) if entry else None
    context = {"key": room.key, "own_seat": seat, "row": room.shown_row}
    context |= {"choices": spotlight.choices_in(room), "shown": spotlight.shown_in(room)}
    return render(request, "games/modes/rooms/show.html", context)
