"""A room's results, for all who have a seat. The CSV is for its host."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import slow
from games.middleware.visitors import PlayerRequest
from games.modes.rooms import errors, export
from games.modes.rooms.models import Room, Seat
from games.modes.rooms.results import Results
from games.modes.rooms.views.access import refused, room_view


@require_safe
@room_view
def show(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if seat is None or not seat.is_member:
        return refused(request, room, errors.NotSeated())
    results = Results(room, seat, request.GET.get("page"))
    context = {"results": results, "key": room.key, "name": room.name, "own_seat": seat}
    return render(request, "games/modes/rooms/results.html", context)


@require_safe
@room_view
def download(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    if seat is None or seat.pk != room.host_id:
        return refused(request, room, errors.NotTheHost())
    slow.wait_for_turn(slow.BULK)
    return HttpResponse(
        export.csv_lines(room),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="room-{room.key}.csv"'},
    )
