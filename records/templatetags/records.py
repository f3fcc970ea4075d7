from typing import NamedTuple

from django import template

from games.board.board import Board
from games.models import Player
from records.models import Record

register = template.Library()


class Marker(NamedTuple):
    row: int
    previous_row: int | None
    codebreaker: str
    is_new: bool
    can_be_deleted: bool


@register.simple_tag
def record_marker(board: Board, player: Player) -> Marker | None:
    if not (board.kind.sets_records and player.pk):
        return None
    own = Record.objects.filter(player=player.pk, rules_key=board.rules.key, players=board.players)
    if (record := own.first()) is None:
        return None
    return Marker(
        record.rows,
        record.previous_rows,
        record.codebreaker,
        is_new=record.game_id == board.draft.game_id,
        can_be_deleted=not (board.rows_used or board.unscored),
    )
