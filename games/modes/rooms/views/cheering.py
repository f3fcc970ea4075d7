"""Emoji and awards."""

from http import HTTPStatus
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.board import wording
from games.forms.moves import require_valid
from games.middleware.visitors import PlayerRequest
from games.modes.rooms import awards, emoji, errors, limits
from games.modes.rooms.models import Seat
from games.modes.rooms.views.access import seat_view, up_to_date_room
from games.views.access import NotFound


class EmojiForm(forms.Form):
    emoji = forms.ChoiceField(choices=emoji.EMOJI)


@require_POST
@seat_view
def send_emoji(request: PlayerRequest, seat: Seat) -> HttpResponse | None:
    form = EmojiForm(request.POST)
    require_valid(form)
    limits.EMOJI.spend(str(seat.pk))
    try:
        emoji.send(seat=seat, emoji=form.cleaned_data["emoji"])
    except (errors.EmojiAreOff, errors.NotFinishedYet) as error:
        if not request.htmx:
            raise
        return HttpResponse(
            wording.reason(error),
            content_type="text/plain; charset=utf-8",
            status=HTTPStatus.CONFLICT,
            headers={"Mastermind-Error": "other"},
        )
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if request.htmx else None


@require_safe
@never_cache
def work_on_awards(request: PlayerRequest, token: UUID) -> HttpResponse:
    """202 means that the page should ask again. The awards themselves come as news."""
    room = up_to_date_room(token=token)
    if room is None:
        raise NotFound(_("The room is deleted."))
    has_more = awards.work_on(room)
    return HttpResponse(status=HTTPStatus.ACCEPTED if has_more else HTTPStatus.NO_CONTENT)
