"""What this app puts into the two slots of a board. The setting `BOARD_SLOTS` names them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from games.board.board import Board
from games.models import Player, prepared
from records.models import Record


@dataclass(frozen=True)
class Marker:
    row: int
    previous_row: int | None
    codebreaker: str
    is_new: bool
    can_be_deleted: bool

    # The templates of its parts, which the board includes.
    star = "records/marker/star.html"
    badge = "records/marker/badge.html"
    announcement = "records/marker/announcement.html"
    summary = "records/marker/summary.html"
    question = "records/marker/question.html"


class Result(NamedTuple):
    address: str  # of the game in the history
    button: str  # a template


def marker(player: Player, board: Board) -> Marker | None:
    if not board.kind.sets_records:
        return None
    record = _record.first(player=player.pk, rules=board.rules.key, players=board.players)
    if record is None:
        return None
    row, previous_row, codebreaker, game_id = record
    return Marker(
        row,
        previous_row,
        codebreaker,
        is_new=game_id == board.hand.game_id,
        can_be_deleted=not (board.rows_used or board.unscored),
    )


@prepared.Prepared
def _record() -> QuerySet[Record, tuple[Any, ...]]:
    return Record.objects.filter(
        player=prepared.number("player"),
        rules_key=prepared.text("rules"),
        players=prepared.number("players"),
    ).values_list("rows", "previous_rows", "codebreaker", "game")


def result(player: Player, board: Board) -> Result:
    return Result(
        reverse("records:replay", args=[board.hand.game_id]), "records/review_button.html"
    )
