from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.kind import Kind
from games.mode import Mode, Offer, Shortcut
from games.models import Game, Player
from games.modes.daily.presenter import DailyPresenter
from games.modes.daily.results import Day, day_of


class DailyGame(Kind):
    name = "daily"
    label = _("Daily game")
    presenter = DailyPresenter()
    template_folder = "games/modes/daily"
    shared_by = "daily"
    allows_coach = True
    counts_in_statistics = True
    shows_progress = True
    stands_alone = True

    def hidden_from_admin(self) -> Q:
        """Someone can still start on their secret, or has not finished it."""
        yesterday = timezone.now().date() - timedelta(days=1)  # in UTC; further west it is today
        unfinished = Game.objects.unfinished().filter(daily=OuterRef("daily"))
        return Q(kind_name=self.name) & (Q(daily__day__gte=yesterday) | Q(Exists(unfinished)))


class DailyGames(Mode):
    kinds = (DailyGame(),)
    offer = Offer("play", "section", "games/modes/daily/offer.html")
    shortcuts = (Shortcut(DailyGame.label, "games:daily"),)
    related = ("daily",)

    def offer_to(self, player: Player) -> Day:
        return day_of(player, timezone.localdate())

    def game_as_data(self, game: Game) -> dict[str, Any]:
        return {"day": game.daily and game.daily.day}
