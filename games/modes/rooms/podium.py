"""Who is on the podium, and whose results the big screen shows."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.modes.rooms.models import Seat
from games.modes.rooms.standings import Standing

PLACES = 3


def on_the_podium(standings: Iterable[Standing]) -> list[Standing]:
    """All who have one of its places, which any number can share, but none with no points."""
    return [row for row in standings if row.points and row.place <= PLACES]


def leaders(standings: Sequence[Standing]) -> list[Standing]:
    """Those on the podium, but never a person who is last.

    Of three, the one who is left out would plainly be last, so the second is left out with them.
    """
    last = max((row.place for row in standings), default=1)
    a_person_is_last = any(row.place == last and not row.seat.strength for row in standings)
    if len(standings) == PLACES and a_person_is_last:
        return [row for row in standings if row.is_first]
    return [
        row
        for row in on_the_podium(standings)
        if row.place == 1 or row.place < last or row.seat.strength
    ]


def has_won_a_tie_with_a_computer(standings: Sequence[Standing]) -> bool:
    best = [row for row in standings if row.points and row.points == standings[0].points]
    return any(row.seat.strength and row.place > 1 for row in best)


def matches_won(seats: Iterable[Seat]) -> str:
    """Empty until more than one has been won."""
    winners = [seat for seat in seats if seat.matches_won and seat.is_member]
    if sum(seat.matches_won for seat in winners) < 2:
        return ""
    winners.sort(key=lambda seat: -seat.matches_won)
    # Each name is set apart, as <bdi> would, since it may be written from the right.
    names = (f"\u2068{seat.own_name}\u2069 {seat.matches_won}" for seat in winners[:PLACES])
    return _("Matches won in this room: %(names)s") % {"names": " · ".join(names)}
