from django.utils.translation import gettext_lazy as _

from games.kind import Kind
from games.mode import Mode


class SoloGame(Kind):
    name = "ordinary"
    label = _("Ordinary")
    shows_label = False
    players_choice = (1, _("1 player"))
    has_own_board = False
    shield_can_open = True
    allows_coach = True
    can_be_sent = True
    sets_records = True
    is_ranked = True
    counts_in_statistics = True
    shows_progress = True
    stands_alone = True

    def hidden_from_admin(self) -> None:
        return None


class Solo(Mode):
    kinds = (SoloGame(),)
