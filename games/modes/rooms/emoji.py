"""Someone who has finished can send an emoji to the room. It is shown for a moment."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.modes.rooms import errors
from games.modes.rooms.locks import changing, require_host, seat_in
from games.modes.rooms.models import Room, Seat, Stage

EMOJI = {
    "👏": pgettext_lazy("emoji", "Applause"),
    "🎉": pgettext_lazy("emoji", "Hooray"),
    "💪": pgettext_lazy("emoji", "You can do it"),
    "😮": pgettext_lazy("emoji", "Wow"),
    "🤔": pgettext_lazy("emoji", "Hmm"),
    "😄": pgettext_lazy("emoji", "Laughter"),
}
STAGES = (Stage.OPEN, Stage.REVEAL, Stage.PODIUM)
MOST_KEPT = 12
NEWS_FOR_SECONDS = 5


class Sent(NamedTuple):
    version: int  # of the room
    seat: int
    emoji: str
    at: float


def send(*, seat: Seat, emoji: str) -> None:
    with changing(seat.room_id, is_a_move=False, changes_layout=False) as room:
        seat = seat_in(room, seat)
        if room.has_no_emoji:
            raise errors.EmojiAreOff
        if room.stage not in STAGES or seat.entries.filter(round=room.round_id, end="").exists():
            raise errors.NotFinishedYet
        sent = Sent(room.version, seat.pk, emoji, timezone.now().timestamp())
        room.latest_emoji = [*sent_since(room, version=0), sent][-MOST_KEPT:]


def sent_since(room: Room, *, version: int) -> list[Sent]:
    oldest = timezone.now().timestamp() - NEWS_FOR_SECONDS
    kept = map(Sent._make, room.latest_emoji)
    return [sent for sent in kept if sent.version > version and sent.at > oldest]


def switch(*, seat: Seat, has_no_emoji: bool) -> None:
    with changing(seat.room_id) as room:
        require_host(room, seat)
        room.has_no_emoji, room.latest_emoji = has_no_emoji, []
