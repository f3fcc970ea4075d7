"""What the sender of a challenge sees of the friends who play it."""

import zlib
from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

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
    answer: UUID | None  # the challenge that this friend has sent back

    @property
    def mark(self) -> str:
        """It changes with each row, with the end and with an answer."""
        return f"{self.rows_used}{'e' if self.is_over else ''}{'a' if self.answer else ''}"


class Friend(NamedTuple):
    number: int
    name: str
    board: Board
    answer: UUID | None
    news: str
    rank: str  # sorts as text, here and on the page


def tries(challenge: Challenge) -> list[Try]:
    """One query."""
    answers = Challenge.objects.sent().filter(answers=OuterRef("pk"), is_withdrawn=False)
    games = challenge.tries().annotate(
        answer=Subquery(answers.order_by("-sent_at").values("pk")[:1])
    )
    stored = games.order_by("started_at", "pk").values_list("pk", "rows_used", "outcome", "answer")
    return [
        Try(number, pk, rows_used, bool(outcome), answer)
        for number, (pk, rows_used, outcome, answer) in enumerate(stored, start=1)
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
            board = read_only_board(game, names, shield_shut=True)
            news = _news(game, board, name, has_answered=bool(one.answer))
            found.append(Friend(one.number, name, board, one.answer, news, _rank(game)))
    return found


def _news(game: Game, board: Board, name: str, *, has_answered: bool) -> str:
    if has_answered:
        return _("%(name)s has sent one back.") % {"name": name}
    if game.ended_at:
        return wording.result_of(game, name)
    if board.last_row is None:
        return _("%(name)s has started.") % {"name": name}
    values = {"name": name, "rows": board.rows_used, "hint": wording.hint(board.last_row.score)}
    return _("%(name)s, row %(rows)d: %(hint)s.") % values


def _rank(game: Game) -> str:
    """Wins by rows, then wins with help, those who play on, and the rest. Ties go by time."""
    if game.outcome == Outcome.WON:
        group, rows = int(game.helped), game.rows_used
    else:
        group, rows = 3 if game.ended_at else 2, 0
    return f"{group} {rows:02} {game.ended_at or game.started_at:%Y%m%d%H%M%S%f}"
