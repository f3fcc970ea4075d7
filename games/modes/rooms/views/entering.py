"""Opening, finding, joining and showing a room."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.board import wording
from games.forms.moves import require_valid
from games.forms.pages import http_status, page_with_a_form
from games.limits import client_address
from games.middleware.visitors import PlayerRequest
from games.models import Game, Player, get_or_none
from games.models import names as any_names
from games.modes.rooms import claims, errors, limits, names, seating, solo
from games.modes.rooms.forms import JoinForm, KeyForm, OpeningForm, RivalForm
from games.modes.rooms.models import Room, Seat, SeatStatus, Stage
from games.modes.rooms.scene import Scene
from games.modes.rooms.snapshots import snapshot_of
from games.modes.rooms.views.access import find_page, room_view
from games.rules import Refusal
from games.views.access import count_new_game


@page_with_a_form
@never_cache
def open_or_find(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        return _open(request)
    form = KeyForm(request.GET if "key" in request.GET else None)
    if form.is_valid():
        return redirect("games:room", form.cleaned_data["key"])
    text = _("The room is deleted.") if "deleted" in request.GET else ""
    return find_page(request, {"form": form, "text": text}, http_status(form))


def _open(request: PlayerRequest) -> HttpResponse:
    form, rival = OpeningForm(request.POST), RivalForm(request.POST)
    require_valid(rival)
    is_solo = "computer" in request.POST or bool(rival.cleaned_data["strength"])
    context: dict[str, object] = {"form": form, "is_solo": is_solo}
    player, status = request.visitor.player, http_status(form)
    if form.is_valid():
        limits.ROOMS.spend(client_address(request))
        name = form.cleaned_data["name"]
        if is_solo:
            return redirect(solo.race_the_computer(player=player, name=name, **rival.cleaned_data))
        try:
            return redirect(seating.open_room(player=player, name=name))
        except errors.TooManyRooms as error:
            rooms = Room.objects.hosted_by(player.pk).with_its_state().order_by("last_move_at")
            context |= {"refusal": wording.reason(error), "rooms": rooms}
            status = HTTPStatus.CONFLICT
    return render(request, "games/modes/rooms/opening.html", context, status=status)


@page_with_a_form
@room_view
def show(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if seat is None or seat.status != SeatStatus.SEATED:
        return _join_page(request, room, seat)
    if request.method == "POST" or request.path != room.get_absolute_url():
        return redirect(room)
    if game := board_to_play(room, seat):
        return redirect(game)
    scene = Scene(room, seat, request.visitor.player.marks)
    return render(request, "games/modes/rooms/room.html", {"scene": scene, "own_seat": seat})


@require_safe
@room_view
def big_screen(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if room.is_closed_to(seat):
        return _closed_door(request, room, leads_to="screen")
    scene = Scene(room, None, request.visitor.player.marks)
    return render(request, "games/modes/rooms/screen.html", {"scene": scene})


def board_to_play(room: Room, seat: Seat) -> Game | None:
    own = Game.objects.unfinished().filter(player=seat.player_id)
    if room.stage is Stage.PLACING:
        return get_or_none(own.filter(placed_for=room.round_id))
    game_id = snapshot_of(room).game_in_play(seat)
    return get_or_none(own.filter(pk=game_id)) if game_id else None


def _closed_door(request: PlayerRequest, room: Room, *, leads_to: str = "room") -> HttpResponse:
    """It tells nothing of the room, or of who is in it."""
    context = {"key": room.key, "token": room.token, "leads_to": leads_to}
    context["refusal"] = wording.reason(errors.RoomClosed())
    status = HTTPStatus.CONFLICT if request.method == "POST" else HTTPStatus.OK
    return render(request, "games/modes/rooms/closed_door.html", context, status=status)


def _join_page(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if seat is None and not room.is_open:
        return _closed_door(request, room)
    player = request.visitor.player
    form = _join_form(request, room, seat)
    context: dict[str, object] = {"form": form, "scene": Scene(room, None, player.marks)}
    context["own_seat"] = seat if seat and seat.is_member else None
    free: list[Seat] = []
    status = None
    try:
        seating.require_admission(room, seat)
        free = _claimable(room, seat)
        context["claim"] = claims.of(player, room)
        seating.require_a_place(room, seat)
        if form.is_valid():
            count_new_game(request)
            _join(room, player, form)
            return redirect(room)
    except (errors.NameInUse, errors.NameNotMadeUp) as error:
        text, typed = wording.reason(error), any_names.key(form.cleaned_data["name"])
        if not room.unfinished_round and any(any_names.key(one.name) == typed for one in free):
            text = _("If that is you, press “That’s me” beside that name. If not, choose another.")
        form.add_error("name", text)
        form.fields["name"].widget.attrs["readonly"] = False
    except Refusal as error:
        context["refusal"] = wording.reason(error)
        context["is_removed"] = isinstance(error, errors.Removed)
        status = HTTPStatus.CONFLICT if form.is_bound else HTTPStatus.OK
    context |= {"free": free, "round_is_on": room.unfinished_round is not None}
    context["was_turned_down"] = "asked" in request.GET and not form.is_bound
    status = status or http_status(form)
    return render(request, "games/modes/rooms/join.html", context, status=status)


def _join_form(request: PlayerRequest, room: Room, seat: Seat | None) -> JoinForm:
    hosts_choice = seat.name if seat and seat.is_named_by_host else ""
    if request.method == "POST":
        form = JoinForm(request.POST)
    else:
        name = hosts_choice or seating.suggested_name(request.visitor.player, room)
        form = JoinForm(initial={"name": name, "offered": name})
    form.fields["name"].widget.attrs["readonly"] = room.made_up_names_only
    if hosts_choice:
        form.show_name_as_fixed()
    return form


def _claimable(room: Room, own: Seat | None) -> list[Seat]:
    if own and own.pk == room.host_id:
        return []
    others = room.seats.claimable().exclude(pk=own.pk if own else 0)
    return sorted(others, key=lambda seat: any_names.key(seat.name))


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
