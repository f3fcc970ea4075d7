"""Opening, finding, joining and showing a room."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.board import wording
from games.forms.pages import http_status, page_with_a_form
from games.limits import client_address
from games.middleware.visitors import PlayerRequest
from games.models import Game, Player
from games.modes.rooms import errors, limits, names, seating, solo
from games.modes.rooms.forms import JoinForm, KeyForm
from games.modes.rooms.models import Room, Seat, SeatStatus, Stage
from games.modes.rooms.scene import Scene
from games.modes.rooms.views import results
from games.modes.rooms.views.access import any_room_view, room_view
from games.rules import Refusal
from games.views.access import count_new_game


@page_with_a_form
@never_cache
def open_or_find(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        limits.ROOMS.spend(client_address(request))
        open_room = solo.race_the_computer if "computer" in request.POST else seating.open_room
        return redirect(open_room(player=request.visitor.player))
    form = KeyForm(request.GET if "key" in request.GET else None)
    if form.is_valid():
        return redirect("games:room", form.cleaned_data["key"])
    return render(request, "games/modes/rooms/find.html", {"form": form}, status=http_status(form))


@page_with_a_form
@any_room_view
def show(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if room.stage is Stage.CLOSED:
        return results.of_a_closed_room(request, room, seat)
    if seat is None or seat.status != SeatStatus.SEATED:
        return _join_page(request, room, seat)
    if request.method == "POST" or request.path != room.get_absolute_url():
        return redirect(room)
    if game := board_to_play(room, seat):
        return redirect(game)
    scene = Scene(room, seat, request.visitor.player.marks)
    return render(request, "games/modes/rooms/room.html", {"scene": scene})


@require_safe
@room_view
def big_screen(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    scene = Scene(room, None, request.visitor.player.marks)
    return render(request, "games/modes/rooms/screen.html", {"scene": scene})


def board_to_play(room: Room, seat: Seat) -> Game | None:
    if room.stage not in (Stage.PLACING, Stage.COUNTDOWN, Stage.OPEN):
        return None
    own = Game.objects.unfinished().filter(player=seat.player_id)
    if room.stage is Stage.PLACING:
        return own.filter(placed_for=room.round_id).first()
    return own.filter(entry__round=room.round_id, entry__seat=seat).first()


def _join_page(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    player = request.visitor.player
    hosts_choice = seat.name if seat and seat.is_named_by_host else ""
    if request.method == "POST":
        form = JoinForm(request.POST)
    else:
        name = hosts_choice or seating.suggested_name(room, player)
        form = JoinForm(initial={"name": name, "offered": name})
    form.fields["name"].widget.attrs["readonly"] = room.made_up_names_only
    if hosts_choice:
        form.show_name_as_fixed()
    context: dict[str, object] = {"form": form, "scene": Scene(room, None, player.marks)}
    try:
        seating.require_a_place(room, seat)
        if form.is_valid():
            count_new_game(request)
            _join(room, player, form)
            return redirect(room)
    except (errors.NameInUse, errors.NameNotMadeUp) as error:
        form.add_error("name", wording.reason(error))
        form.fields["name"].widget.attrs["readonly"] = False
    except Refusal as error:
        context = {**context, "refusal": wording.reason(error)}
        context["is_removed"] = isinstance(error, errors.Removed)
        status = HTTPStatus.CONFLICT if form.is_bound else HTTPStatus.OK
        return render(request, "games/modes/rooms/join.html", context, status=status)
    return render(request, "games/modes/rooms/join.html", context, status=http_status(form))


def _join(room: Room, player: Player, form: JoinForm) -> None:
    """In a class, two may be offered the same made-up name at once. The later gets another."""
    name = form.cleaned_data["name"]
    try:
        seating.join(room=room, player=player, name=name)
    except (errors.NameInUse, errors.NameNotMadeUp) as error:
        was_ours = names.is_made_up(name) or isinstance(error, errors.NameNotMadeUp)
        if not (was_ours and name == form.cleaned_data["offered"]):
            raise
        seating.join(room=room, player=player)
