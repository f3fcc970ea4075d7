from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import ngettext

from games.mode import Mode, Offer
from games.models import Player
from games.modes.rooms import moves, owners, solo
from games.modes.rooms.forms import OpeningForm
from games.modes.rooms.kinds import CodemakersGame, SeatsGame
from games.modes.rooms.locks import lock_rooms_of
from games.modes.rooms.models import MatchResult, Room, Seat, SeatStatus, Strength, TeamRound
from games.modes.rooms.team.kind import TeamsGame
from games.modes.rooms.versions import ROOMS
from games.modes.rooms.views import news as news_views
from games.news import Ticket

OFFER = "games/modes/rooms/offer.html"
OWN_LISTED = 100
OTHERS_LISTED = 20


class Listed(NamedTuple):
    form: OpeningForm
    latest: Room | None  # It heads the page, and is in neither list.
    is_latest_own: bool
    own: list[Room]
    others: list[Room]  # only at home
    stronger_rival: Strength | None


class Rooms(Mode):
    kinds = (SeatsGame(), CodemakersGame(), TeamsGame())
    offer = Offer("together", section=OFFER)
    board_views = ("games:room",)  # It leads to the board, if a round is on.
    news = ROOMS

    def offer_to(self, player: Player) -> Listed:
        seated = Q(seats__status=SeatStatus.SEATED)
        rooms = Room.objects.listed().with_its_state().order_by("-last_move_at")
        rooms = rooms.annotate(players=Count("seats", filter=seated))
        has_played = Exists(MatchResult.objects.filter(seat=OuterRef("pk")))
        in_a_team = Exists(TeamRound.objects.filter(round__entries__seat=OuterRef("pk")))
        is_wanted = Q(status=SeatStatus.SEATED) | Q(room__host=F("pk")) | has_played | in_a_team
        own = Seat.objects.of(player).members().filter(is_wanted).values("room")
        others = rooms.none() if settings.SITE_URL else rooms.open().filter(is_locked=False)
        absent = Seat.objects.claimable().filter(room=OuterRef("pk"))
        others = others.exclude(pk__in=own).annotate(has_absent=Exists(absent))
        own_rooms = list(rooms.filter(pk__in=own)[:OWN_LISTED])
        other_rooms = list(others[:OTHERS_LISTED])
        latest = max([*own_rooms, *other_rooms], key=attrgetter("last_move_at"), default=None)
        return Listed(
            OpeningForm.for_player(player),
            latest,
            latest in own_rooms,
            [room for room in own_rooms if room != latest],
            [room for room in other_rooms if room != latest],
            solo.stronger_rival(solo.last_race(player)) if player.pk else None,
        )

    def next_step(self, details: Listed) -> str:
        return f"{OFFER}#next_step"

    def news_by_ticket(self, request: HttpRequest, ticket: Ticket) -> HttpResponse | None:
        return news_views.news_by_ticket(request, ticket)

    def belongings_of(self, player: Player) -> list[str]:
        count = Seat.objects.of(player).count()
        words = ngettext("%(count)d seat in a room", "%(count)d seats in rooms", count)
        return [words % {"count": count}] if count else []

    def lock_what_they_share(self, players: QuerySet[Player]) -> None:
        lock_rooms_of(players)

    def merge(self, *, guest: Player, into: Player) -> None:
        owners.merge_seats(guest=guest, into=into)

    def forget(self, player: Player) -> None:
        owners.forget_seats(player)

    def player_as_data(self, player: Player) -> dict[str, Any]:
        return {"rooms": owners.seats_as_data(player), "claims": owners.claims_as_data(player)}

    def prune(self) -> None:
        moves.prune()

    def site_has_started(self) -> None:
        moves.make_up_for_downtime()
