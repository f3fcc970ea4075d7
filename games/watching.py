"""What the sender of a challenge sees of the friends who play it."""

from typing import NamedTuple

from django.db.models import Count, Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import wording
from games.board import Board, still_of
from games.models import Challenge
from games.rules.state import Outcome
from games.wording import PegNames


class Friend(NamedTuple):
    name: str
    board: Board

    @property
    def news(self) -> str:
        board, values = self.board, {"name": self.name, "rows": self.board.rows_used}
        if board.outcome is Outcome.WON:
            text = ngettext(
                "%(name)s broke the code in %(rows)d row.",
                "%(name)s broke the code in %(rows)d rows.",
                board.rows_used,
            )
            return text % values
        if board.outcome:
            return _("%(name)s did not break the code.") % values
        if not board.rows_used:
            return _("%(name)s has started.") % values
        hint = wording.hint(board.rows[board.rows_used - 1].score)
        return _("%(name)s, row %(rows)d: %(hint)s.") % {**values, "hint": hint}

    @property
    def progress(self) -> int:
        return 1 + self.board.rows_used + bool(self.board.outcome)


def friends(challenge: Challenge, names: PegNames) -> list[Friend]:
    """In the order in which they started."""
    games = challenge.games.order_by("started_at")
    return [
        Friend(game.friend or _("Friend %(number)d") % {"number": number}, still_of(game, names))
        for number, game in enumerate(games, start=1)
    ]


def progress(challenge: Challenge) -> int:
    """The sum of the friends' `progress`, in one query. It grows with each start, row and end."""
    counts = challenge.games.aggregate(
        started=Count("*"), rows=Sum("rows_used", default=0), ended=Count("ended_at")
    )
    return int(sum(counts.values()))
