"""What the sender of a challenge sees of the friends who play it."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import wording
from games.board import Board, still_of
from games.models import Challenge, Game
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


def friends(challenge: Challenge, names: PegNames) -> list[Friend]:
    return [
        Friend(game.friend or _("Friend %(number)d") % {"number": number}, still_of(game, names))
        for number, game in enumerate(_tries(challenge), start=1)
    ]


def progress(challenge: Challenge) -> list[str]:
    """A mark for each friend, which changes with each row and with the end. One query."""
    tries = _tries(challenge).values_list("rows_used", "outcome")
    return [f"{rows}{'e' if outcome else ''}" for rows, outcome in tries]


def _tries(challenge: Challenge) -> QuerySet[Game]:
    return challenge.games.filter(second_try=False).order_by("started_at")
