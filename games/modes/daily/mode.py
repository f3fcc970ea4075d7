from collections.abc import Sequence
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.kind import Kind
from games.mode import CalendarPart, Mode, Offer, Shortcut
from games.models import Game, Player
from games.modes.daily.models import LATE, ON_TIME
from games.modes.daily.presenter import DailyPresenter
from games.modes.daily.results import Day, best_by_day, day_of, tiles_of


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
    offer = Offer("play", "section", "games/modes/daily/offer.html")
    shortcuts = (Shortcut(DailyGame.label, "games:daily"),)
    related = ("daily",)

    def offer_to(self, player: Player) -> Day:
        return day_of(player, timezone.localdate())

    def on_calendar(self, player: Player, month: Sequence[date], chosen: date) -> CalendarPart:
        results, tiles = best_by_day(player, month), tiles_of(player, chosen)
        template = "games/modes/daily/on_calendar.html"
        return CalendarPart(str(_("Daily games")), "round", results, template, tiles)

    def game_as_data(self, game: Game) -> dict[str, Any]:
        return {"day": game.daily and game.daily.day, "is_late": game.kind_name == LATE}
