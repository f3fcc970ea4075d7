from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.kind import Kind
from games.mode import CalendarPart, Mode, Offer, Shortcut
from games.models import Game, Player
from games.modes.daily.models import LATE, ON_TIME
from games.modes.daily.presenter import DailyPresenter
from games.modes.daily.results import Day, Tile, best_by_day, day_of, tiles_of

OFFER = "games/modes/daily/offer.html"


class Offered(NamedTuple):
    today: Day
    to_play: Tile | None


class DailyGame(Kind):
    name = ON_TIME
    label = _("Daily game")
    presenter = DailyPresenter()
    template_folder = "games/modes/daily"
    shared_by = "daily"
    allows_coach = True
    counts_in_statistics = True
    shows_progress = True
    stands_alone = True


class LateDailyGame(DailyGame):
    """Begun after its date had ended everywhere. It is in no streak and no day's results."""

    name = LATE
    label = _("Daily game, played late")
    related = ("daily",)

    def subtitle(self, game: Game) -> str:
        return date_format(game.daily.day) if game.daily else ""


class DailyGames(Mode):
    kinds = (DailyGame(), LateDailyGame())
    offer = Offer("play", section=OFFER, tiles=f"{OFFER}#tiles")
    shortcuts = (Shortcut(DailyGame.label, "games:daily"),)
    related = ("daily",)

    def offer_to(self, player: Player) -> Offered:
        today = day_of(player, timezone.localdate())
        return Offered(today, _to_play(player, today.tiles))

    def next_step(self, details: Offered) -> str:
        return f"{OFFER}#next_step" if details.to_play else ""

    def on_calendar(self, player: Player, month: Sequence[date], chosen: date) -> CalendarPart:
        results, tiles = best_by_day(player, month), tiles_of(player, chosen)
        template = "games/modes/daily/on_calendar.html"
        return CalendarPart(str(_("Daily games")), "round", results, template, tiles)

    def game_as_data(self, game: Game) -> dict[str, Any]:
        return {"day": game.daily and game.daily.day, "is_late": game.kind_name == LATE}


def _to_play(player: Player, tiles: list[Tile]) -> Tile | None:
    """One that is begun. Or else the day's first, of the size that the player last played."""
    if any(tile.game for tile in tiles):
        return next((tile for tile in tiles if tile.game and not tile.game.ended_at), None)
    last = Game.objects.of(player).in_history().first()
    return next((tile for tile in tiles if last and len(tile.pegs) == last.rules.pegs), None)
