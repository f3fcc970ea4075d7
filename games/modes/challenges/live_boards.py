"""What the sender of a challenge sees of the friends who play it."""

import zlib
from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.board import Board, read_only_board
from games.board.wording import PegNames
from games.models import Game, Guess
from games.models.games import STORED_ROW
from games.modes.challenges.models import Challenge
from games.rules.state import Outcome


class Try(NamedTuple):
    number: int
    game_id: UUID
    rows_used: int
    is_over: bool

    @property
    def mark(self) -> str:
        """It changes with each row and with the end."""
        return f"{self.rows_used}{'e' if self.is_over else ''}"


class Friend(NamedTuple):
    number: int
    name: str
    board: Board

    @property
    def won_with_help(self) -> bool:
        return self.board.outcome is Outcome.WON and self.board.helped

    @property
    def news(self) -> str:
        board, values = self.board, {"name": self.name, "rows": self.board.rows_used}
        if self.won_with_help:
            text = ngettext(
                "%(name)s broke the code in %(rows)d row, with help.",
                "%(name)s broke the code in %(rows)d rows, with help.",
                board.rows_used,
            )
            return text % values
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


def tries(challenge: Challenge) -> list[Try]:
    """One query."""
    games = challenge.games.counted().order_by("started_at", "pk")
    stored = games.values_list("pk", "rows_used", "outcome")
    return [
        Try(number, pk, rows_used, bool(outcome))
        for number, (pk, rows_used, outcome) in enumerate(stored, start=1)
    ]


def checksum(of: list[Try]) -> str:
    """Tells whether a page shows these same friends: one may have deleted their account."""
    return f"{zlib.crc32(b''.join(one.game_id.bytes for one in of)):x}"


def friends(of: list[Try], names: PegNames) -> list[Friend]:
    """Two queries, however many there are."""
    games = Game.objects.in_bulk([one.game_id for one in of])
    rows = defaultdict(list)
    for game_id, *row in Guess.objects.filter(game__in=list(games)).values_list(
        "game", *STORED_ROW
    ):
        rows[game_id].append(row)
    found = []
    for one in of:
        if game := games.get(one.game_id):
            game.state = game.state_with(rows[game.pk])
            name = game.friend or _("Friend %(number)d") % {"number": one.number}
            found.append(Friend(one.number, name, read_only_board(game, names)))
    return found
