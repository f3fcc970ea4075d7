from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.kind import Kind
from games.mode import Mode, Offer
from games.models import Game, Player
from games.modes.practice.blunders import Blunders, blunders_of
from games.modes.practice.models import PracticeGame
from games.modes.practice.presenter import PracticePresenter

OFFER = "games/modes/practice/offer.html"


class Practice(Kind):
    """The admin sees no rows, since they may be those of a secret that others can still play."""

    name = "practice"
    label = _("Practice")
    presenter = PracticePresenter()
    template_folder = "games/modes/practice"
    is_in_history = False
    stands_alone = True

    def address_of(self, game: Game) -> str:
        return reverse("games:practice", args=[game.pk])


class Practising(Mode):
    kinds = (Practice(),)
    offer = Offer("learn", section=OFFER)
    board_views = ("games:practice",)
    related = ("practice__retries",)

    def offer_to(self, player: Player) -> Blunders:
        return blunders_of(player)

    def next_step(self, details: Blunders) -> str:
        return f"{OFFER}#next_step" if details.to_mend else ""

    def belongings_of(self, player: Player) -> list[str]:
        count = PracticeGame.objects.filter(game__player=player.lookup_id).count()
        words = ngettext("%(count)d practice game", "%(count)d practice games", count)
        return [words % {"count": count}] if count else []

    def game_as_data(self, game: Game) -> dict[str, Any]:
        if not isinstance(game.kind, Practice):
            return {"practice": None}
        practice = game.practice
        return {
            "practice": {
                "given_rows": practice.given_rows,
                "from_game": practice.retries and practice.retries.game_id,
                "symbols": practice.symbols,
            }
        }
