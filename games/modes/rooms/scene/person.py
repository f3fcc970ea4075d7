"""Whoever has a seat, as a plain value, so that a worker draws each once and remembers it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.modes.rooms.models import Room, Seat, SeatStatus, Strength


class Person(NamedTuple):
    """A computer player too."""

    pk: int
    own_name: str
    initial: str
    face: str
    has_aligned_hints: bool
    head_start_rows: int
    has_no_clock: bool
    is_own: bool
    about: str

    @classmethod
    def of(cls, seat: Seat, *, is_own: bool, about: Iterable[str]) -> "Person":
        looks = seat.own_name, seat.initial, seat.face
        helps = seat.has_aligned_hints, seat.head_start_rows, seat.has_no_clock
        return cls(seat.pk, *looks, *helps, is_own, " · ".join(about))


def person_in(room: Room, seat: Seat, *, viewer: Seat | None) -> Person:
    is_own = seat == viewer
    about = _about(seat, is_own=is_own, is_host=seat.pk == room.host_id)
    return Person.of(seat, is_own=is_own, about=about)


def is_here(seat: Seat) -> bool:
    return seat.status == SeatStatus.SEATED and not seat.is_away


def about_a_result(seat: Seat, *, is_own: bool, is_host: bool = False) -> Iterator[str]:
    if is_own:
        yield pgettext("in a list of players", "You")
    if is_host:
        yield _("Host")
    if seat.strength:
        yield str(Strength(seat.strength).label)
    if seat.has_aligned_hints:
        yield _("Aligned hints")
    if seat.head_start_rows:
        yield _("Head start")
    if seat.has_no_clock:
        yield _("No clock")


def _about(seat: Seat, *, is_own: bool, is_host: bool) -> Iterator[str]:
    yield from about_a_result(seat, is_own=is_own, is_host=is_host)
    if seat.status == SeatStatus.LEFT:
        yield _("Has left")
    elif seat.is_away:
        yield _("Away")
    if matches := seat.matches_won:
        text = ngettext("%(matches)s match won", "%(matches)s matches won", matches)
        yield text % {"matches": matches}
