"""Rooms, to list and to close. Their rounds, which hold secrets, have no page."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.admin import confirming
from games.admin.base import ReadOnlyAdmin
from games.modes.rooms import moves
from games.modes.rooms.models import Room

COLUMNS = ("key", "name", "host_name", "way", "rules_in_full", "is_open", "last_move_at")


@admin.register(Room)
class RoomAdmin(ReadOnlyAdmin):
    list_display = COLUMNS
    list_select_related = ["host", "round"]
    fields = [*COLUMNS, "players", "is_locked", "opened_at"]
    search_fields = ["key", "name"]
    ordering = ["-last_move_at"]
    actions = ["close"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.listed()

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.close_room")

    @admin.display(description=_("host"))
    def host_name(self, room: Room) -> str:
        return str(room.host or "-")

    @admin.display(description=_("players"))
    def players(self, room: Room) -> str:
        return ", ".join(map(str, room.seats.seated()))

    @admin.display(description=_("open"), boolean=True)
    def is_open(self, room: Room) -> bool:
        return room.is_open

    @admin.action(description=_("Close these rooms"), permissions=["close"])
    def close(self, request: HttpRequest, selected: QuerySet[Room]) -> HttpResponse | None:
        if not confirming.has_agreed(request):
            count = selected.count()
            title = ngettext("Close %(count)d room?", "Close %(count)d rooms?", count)
            return confirming.ask(
                self,
                request,
                selected,
                action="close",
                title=title % {"count": count},
                text=gettext(
                    "Unfinished games count for nothing. Only those who have a seat get in, "
                    "until the host opens the room again."
                ),
                agree=gettext("Yes, close"),
                names=[room.key for room in selected[: confirming.MOST_NAMED]],
                count=count,
            )

        def close(rooms: QuerySet[Room]) -> None:
            for room in rooms:
                moves.close_room(room.pk)
                self.log_change(request, room, gettext("Closed."))

        count = confirming.act_in_batches(confirming.asked_about(request, selected), 1, close)
        text = ngettext("Closed %(count)d room.", "Closed %(count)d rooms.", count)
        self.message_user(request, text % {"count": count})
        return None
