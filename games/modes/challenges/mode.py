from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games import moves
from games.kind import Kind
from games.mode import Mode, Offer
from games.models import Game, Player
from games.modes.challenges.friends import CHALLENGES
from games.modes.challenges.models import Challenge
from games.modes.challenges.presenter import FriendPresenter, SenderPresenter
from games.rules import Row, Rules, codemaker
from games.rules.state import State


class FriendsGame(Kind):
    name = "challenge"
    label = _("Challenge")
    presenter = FriendPresenter()
    template_folder = "games/modes/challenges"
    shared_by = "challenge"
    allows_coach = True
    counts_in_statistics = True
    stands_alone = True

    def hidden_from_admin(self) -> Q:
        """A link never expires, so this is every try at one, and every game that was sent."""
        was_sent = Exists(Challenge.objects.filter(source=OuterRef("pk")))
        return Q(kind_name=self.name) | Q(was_sent)


class SendersCode(Kind):
    """The board on which a challenge's secret is placed."""

    name = "draft"
    label = _("New challenge")
    presenter = SenderPresenter()
    template_folder = "games/modes/challenges"
    stands_alone = True

    def start(self, rules: Rules) -> State:
        return codemaker.start(rules)

    def confirm_code(self, game: Game, pegs: Row) -> Game:
        return moves.make_move(game, lambda state: codemaker.send_code(state, pegs))

    def address_of(self, game: Game) -> str:
        return game.sent_as.get_absolute_url() if game.ended_at else super().address_of(game)


class Challenges(Mode):
    kinds = (FriendsGame(), SendersCode())
    offer = Offer("together", tiles="games/modes/challenges/offer.html")
    news = CHALLENGES
    related = ("sent_as",)

    def belongings_of(self, player: Player) -> list[str]:
        count = Challenge.objects.sent().filter(source__player=player.lookup_id).count()
        words = ngettext("%(count)d challenge", "%(count)d challenges", count)
        return [words % {"count": count}] if count else []

    def game_as_data(self, game: Game) -> dict[str, Any]:
        return {
            "challenge": game.challenge_id,
            "friend": game.friend,
            "sent_as": game.sent_as.pk if hasattr(game, "sent_as") else None,
        }
