"""A way to play: its kinds of game, where it is offered, and what becomes of its own data."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.days import DayResult
from games.kind import Kind
from games.models import Game, Player
from games.news import Source, Ticket
from games.registry import Milestone

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Offer(NamedTuple):
    """A mode's place, and its templates there."""

    place: Literal["play", "together", "learn"]
    section: str = ""
    tiles: str = ""


class Shortcut(NamedTuple):
    """In the menu of the icon on a phone's home screen."""

    label: "StrOrPromise"
    url_name: str


class CalendarPart(NamedTuple):
    """What a mode has once a day."""

    name: str
    shape: Literal["round", "square"]  # of its mark on each day
    results: Mapping[date, DayResult]
    template: str  # for the chosen day
    details: object  # what that gets as `part.details`


class Mode:
    """Each folder of games/modes/ has a subclass, which games/installed_modes.py lists."""

    kinds: Sequence[Kind] = ()
    offer: Offer | None = None
    shortcuts: Sequence[Shortcut] = ()
    board_views: Sequence[str] = ()  # the URL names of its boards, if they are not a game's
    news: Source | None = None  # what its pages can wait for
    related: Sequence[str] = ()  # what `game_as_data` reads, for `select_related`

    def offer_to(self, player: Player) -> object:
        """What the offer's templates get as `offer.details`."""
        return None

    def next_step(self, details: Any) -> str:
        """A template, if those details hold something to do now. A place shows the first."""
        return ""

    def on_calendar(
        self, player: Player, month: Sequence[date], chosen: date
    ) -> CalendarPart | None:
        return None

    def has_reached(self, player: Player, milestone: Milestone) -> bool:
        return False

    def news_by_ticket(self, request: HttpRequest, ticket: Ticket) -> HttpResponse | None:
        """The request has no visitor yet. With None, it goes on to its view."""
        return None

    # A player's own data. What points at a `Game` follows that game, and needs none of these.

    def belongings_of(self, player: Player) -> list[str]:
        """In words, for the questions about whose they are."""
        return []

    def lock_what_they_share(self, players: QuerySet[Player]) -> None:
        """For a merge or a deletion, before the players themselves are locked."""

    def merge(self, *, guest: Player, into: Player) -> None:
        """Both are locked. The guest is deleted afterwards, with all that still points at them."""

    def forget(self, player: Player) -> None:
        """The first step in deleting a player, who is locked: no trace of their name may stay."""

    def rows_to_delete(self, player: Player) -> list[QuerySet[Any]]:
        """The last step, after their games: what there may be too much of to delete at once."""
        return []

    def player_as_data(self, player: Player) -> dict[str, Any]:
        """Its keys in the download."""
        return {}

    def game_as_data(self, game: Game) -> dict[str, Any]:
        """Its keys in each game of the download, of whatever kind that is."""
        return {}

    # Looking after the site

    def prune(self) -> None:
        """Delete what has been kept for long enough."""

    def site_has_started(self) -> None:
        """When `serve` starts, before it answers anyone."""
