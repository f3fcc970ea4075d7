"""A room's results, which outlast its closing."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.middleware.visitors import PlayerRequest
from games.modes.rooms import errors, export
from games.modes.rooms.models import Room, Seat
from games.modes.rooms.scene import Scene
from games.modes.rooms.views.access import any_room_view, refused


def of_a_closed_room(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    scene = Scene(room, seat, request.visitor.player.marks)
    return render(request, "games/modes/rooms/closed.html", {"scene": scene})


@require_safe
@any_room_view
def download(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if seat is None or seat.pk != room.host_id:
        return refused(request, room, errors.NotTheHost())
    return HttpResponse(
        export.csv_lines(room),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="room-{room.key}.csv"'},
    )
