"""What the sender of a challenge sees of the friends who play it."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from games.board.live_boards import LiveBoard, live_board
from games.board.wording import PegNames
from games.models import Game, Guess
from games.models.games import STORED_ROW
from games.modes.challenges.models import Challenge
from games.news import Source


class Try(NamedTuple):
    number: int
    game_id: UUID
    rows_used: int
    is_over: bool
    answer: UUID | None  # the challenge that this friend has sent back
    name: str

    @property
    def mark(self) -> str:
        """It changes with each row, with the end and with an answer."""
        return f"{self.rows_used}{'e' if self.is_over else ''}{'a' if self.answer else ''}"


class Friend(NamedTuple):
    number: int
    game_id: UUID
    board: LiveBoard
    answer: UUID | None

    @property
    def news(self) -> str:
        if self.answer:
            return _("%(name)s has sent one back.") % {"name": self.board.name}
        return self.board.news


def tries(challenge: Challenge) -> list[Try]:
    """One query."""
    return _tries_by_challenge([str(challenge.pk)])[str(challenge.pk)]


def _tries_by_challenge(keys: Collection[str]) -> dict[str, list[Try]]:
    answers = Challenge.objects.sent().filter(answers=OuterRef("pk"), is_withdrawn=False)
    games = Game.objects.counted().filter(challenge__in=keys, removal=None)
    games = games.annotate(answer=Subquery(answers.order_by("-sent_at").values("pk")[:1]))
    columns = ("challenge", "pk", "rows_used", "outcome", "answer", "friend")
    stored = games.order_by("started_at", "pk").values_list(*columns)
    found: dict[str, list[Try]] = {key: [] for key in keys}
    for challenge, pk, rows_used, outcome, answer, name in stored:
        earlier = found[str(challenge)]
        earlier.append(Try(len(earlier) + 1, pk, rows_used, bool(outcome), answer, name))
    return found


def version(of: list[Try]) -> str:
    """It changes whenever the sender's list does."""
    return " ".join([checksum(of), *(one.mark for one in of)])


def _versions_of(keys: Collection[str]) -> dict[str, str]:
    return {key: version(found) for key, found in _tries_by_challenge(keys).items()}


# This query reads a row for each friend, and so runs less often than that for rooms.
CHALLENGES = Source("challenge", _versions_of, seconds_between_looks=0.25)


def checksum(of: list[Try]) -> str:
    """Tells whether a page shows these same friends: one may be gone, or have another name."""
    return f"{zlib.crc32(b''.join(one.game_id.bytes + one.name.encode() for one in of)):x}"


def boards(of: list[Try], names: PegNames) -> list[Friend]:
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
            board = live_board(
                game.friend or _("Friend %(number)d") % {"number": one.number},
                game.rules,
                game.state_with(rows[game.pk]).turns,
                names=names,
                is_over=game.ended_at is not None,
                since=game.ended_at or game.started_at,
                with_help=game.helped,
            )
            found.append(Friend(one.number, game.pk, board, one.answer))
    return found
