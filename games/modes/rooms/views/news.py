"""What a room's pages keep asking for. No news is an empty answer, and news is what changed."""

from datetime import UTC, datetime
from http import HTTPStatus
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.middleware.visitors import PLAYER_FIELD, PlayerRequest
from games.modes.rooms import claims, moves, presence
from games.modes.rooms.models import Room, Seat, SeatStatus
from games.modes.rooms.scene import Scene
from games.modes.rooms.snapshots import lineup_of, room_as_of
from games.modes.rooms.versions import ROOMS
from games.modes.rooms.views.access import seat_of, up_to_date_room
from games.modes.rooms.views.entering import board_to_play
from games.news import Ticket, give_ticket
from games.views.access import NotFound
from games.views.watching import GO_HEADER, as_news

# The milliseconds until the round starts, and until it ends.
COUNTDOWN_HEADER = "Mastermind-Countdown"
CLOCK_HEADER = "Mastermind-Clock"
TEMPLATES = {
    "room": "games/modes/rooms/room.html#all_news",
    "screen": "games/modes/rooms/screen.html#news",
    "board": "games/modes/rooms/parts.html#board_news",
}
TEAMS_BOARD = "games/modes/rooms/team/parts.html#board_news"
PAGES = (*TEMPLATES, "door")


class Viewer(NamedTuple):
    """What a ticket says of its page."""

    token: str  # the room's
    page: str
    seat: int | None
    marks: str
    language: str


@require_safe
def news(request: PlayerRequest, token: UUID) -> HttpResponse:
    """`page` is which asks, `seen` what it was last told, and `game` the board that it shows."""
    page, player = request.GET.get("page", ""), request.visitor.player
    # Also for the big screen, which may be all that its host has in view.
    seat = seat_of(player, token=token)
    room = seat.room if seat else up_to_date_room(token=token)
    if room is None or page not in PAGES:
        raise NotFound(_("The room is deleted."))
    response = _answer(request, page, room, seat)
    if GO_HEADER not in response:
        is_seated = seat and seat.status == SeatStatus.SEATED
        due = presence.next_due(seat) if seat and is_seated else None
        seat_id = seat.pk if seat and page != "screen" else None
        viewer = Viewer(str(token), page, seat_id, player.marks, translation.get_language())
        _give_ticket(request, response, room, viewer, until=due)
    return response


def news_by_ticket(request: HttpRequest, ticket: Ticket) -> HttpResponse | None:
    """The same answer, if only boards, proposals and emoji have changed, or a board is in play.

    The next ticket ends no later than this one, so `news` soon looks at the viewer's cookie again.
    """
    viewer = Viewer(*ticket.viewer)
    room = room_as_of(UUID(viewer.token), ticket.version) if viewer.page != "door" else None
    if room is None or moves.is_behind(room) or not room.is_open:
        return None
    due = room.next_change_at(on_a_board=viewer.page == "board")
    if due and due <= timezone.now():
        return None
    seat = lineup_of(room).seated.get(viewer.seat) if viewer.seat else None
    scene = Scene(room, seat, viewer.marks, on_a_board=viewer.page == "board")
    if viewer.seat and seat is None:
        return None
    with translation.override(viewer.language):
        response = _from_the_scene(request, scene, viewer.page)
    if response:
        until = datetime.fromtimestamp(ticket.until, UTC)
        _give_ticket(request, response, room, viewer, until=until)
    elif viewer.page == "room" and scene.own_game_id:
        return _go_to(reverse("games:own_board", args=[scene.own_game_id]))
    return response


def _give_ticket(
    request: HttpRequest,
    response: HttpResponse,
    room: Room,
    viewer: Viewer,
    *,
    until: datetime | None,
) -> None:
    due = room.next_change_at(on_a_board=viewer.page == "board")
    give_ticket(
        request,
        response,
        ROOMS,
        key=room.pk,
        version=room.version,
        until=min(filter(None, (due, until)), default=None),
        is_urgent=viewer.page == "screen",
        viewer=viewer,
    )


def _answer(request: PlayerRequest, page: str, room: Room, seat: Seat | None) -> HttpResponse:
    if page == "door":
        return _at_the_door(request, room, seat)
    if page == "screen" and room.is_closed_to(seat):
        return _go_to(reverse("games:room_screen", args=[room.key]))
    if page != "screen" and (seat is None or seat.status != SeatStatus.SEATED):
        return _go_to(_address_of(request, room))
    seat = None if page == "screen" else seat
    scene = Scene(room, seat, request.visitor.player.marks, on_a_board=page == "board")
    if response := _from_the_scene(request, scene, page):
        return response
    if seat and (address := _where_to_be(request, page, room, seat)):
        return _go_to(address)
    return _news_of(scene, _everything(request, scene, page))


def _from_the_scene(request: HttpRequest, scene: Scene, page: str) -> HttpResponse | None:
    """What has changed, or all of a board that is still in play. None if it takes more to tell."""
    if (version := _version_seen(request, scene)) is not None:
        return _news_of(scene, _changes(scene, page, since=version))
    if page == "board" and scene.plays_on(request.GET.get("game", "")):
        return _news_of(scene, _everything(request, scene, page))
    return None


def _everything(request: HttpRequest, scene: Scene, page: str) -> str:
    """A board's news may come by ticket, and so must not depend on the request."""
    if page == "board":
        text = render_to_string(TEAMS_BOARD if scene.team else TEMPLATES[page], {"scene": scene})
    else:
        text = render_to_string(TEMPLATES[page], {"scene": scene}, request)
    version = _seen(request)[1]
    return text + ("" if version is None else _emoji(scene, since=version))


def _seen(request: HttpRequest) -> tuple[str, int | None]:
    layout, _colon, version = request.GET.get("seen", "").partition(":")
    is_known = version.isascii() and version.isdecimal() and len(version) < 16
    return layout, int(version) if is_known else None


def _version_seen(request: HttpRequest, scene: Scene) -> int | None:
    """None if the page needs everything afresh."""
    layout, version = _seen(request)
    fits = layout == scene.layout and version is not None and version <= scene.version
    return version if fits else None


def _changes(scene: Scene, page: str, *, since: int) -> str:
    if since == scene.version:
        return ""
    text = ""
    if scene.team:
        if page != "room":
            template = f"games/modes/rooms/team/parts.html#proposals_on_the_{page}"
            text = render_to_string(template, {"scene": scene})
    elif rivals := scene.race.rivals_since(since):
        context = {"scene": scene, "rivals": rivals, "page": page}
        text = render_to_string("games/modes/rooms/people.html#rivals", context)
    return text + _emoji(scene, since=since)


def _emoji(scene: Scene, *, since: int) -> str:
    sent = scene.emoji_since(since)
    return (
        render_to_string("games/modes/rooms/emoji.html#news", {"sent_emoji": sent}) if sent else ""
    )


def _news_of(scene: Scene, text: str) -> HttpResponse:
    response = HttpResponse(text, status=HTTPStatus.OK if text else HTTPStatus.NO_CONTENT)
    for header, left in zip((COUNTDOWN_HEADER, CLOCK_HEADER), scene.left, strict=True):
        if left is not None:
            response[header] = left
    return as_news(response, seen=f"{scene.layout}:{scene.version}")


def _at_the_door(request: PlayerRequest, room: Room, seat: Seat | None) -> HttpResponse:
    """Its page waits to be let back in, for the room to open, or for the answer to a claim."""
    no_news = as_news(HttpResponse(status=HTTPStatus.NO_CONTENT))
    if request.GET.get("leads_to") == "screen":
        screen = reverse("games:room_screen", args=[room.key])
        return no_news if room.is_closed_to(seat) else _go_to(screen)
    if seat and seat.status == SeatStatus.SEATED:
        return _go_to(_address_of(request, room))
    if "claim" in request.GET:
        is_waiting = claims.of(request.visitor.player, room) is not None
        return no_news if is_waiting else _go_to(_address_of(request, room, asked=1))
    is_kept_out = not seat.is_member if seat else not room.is_open
    return no_news if is_kept_out else _go_to(_address_of(request, room))


def _where_to_be(request: PlayerRequest, page: str, room: Room, seat: Seat) -> str | None:
    """None if the page that asks is the right one."""
    game, shown = board_to_play(room, seat), request.GET.get("game", "")
    if game:
        return None if page == "board" and str(game.pk) == shown else game.get_absolute_url()
    if page == "room":
        return None
    finished = seat.entries.filter(round=room.unfinished_round).values_list("game", flat=True)
    return None if shown in map(str, finished) else _address_of(request, room)


def _address_of(request: PlayerRequest, room: Room, **query: int) -> str:
    """A tab stays its player's when the device has switched to another."""
    visitor, address = request.visitor, room.get_absolute_url()
    has_switched = visitor.is_guest and visitor.guests and visitor.player != visitor.present_guest
    if has_switched:
        query[PLAYER_FIELD] = visitor.player.pk
    return f"{address}?{urlencode(query)}" if query else address


def _go_to(address: str) -> HttpResponse:
    return as_news(HttpResponse(status=HTTPStatus.NO_CONTENT, headers={GO_HEADER: address}))
