"""How the board gets its marker, without `games` importing this app."""

from typing import NamedTuple

from django import template

from games.board import Board
from games.models import Game
from games.visitors import PlayerRequest
from records.models import Record

register = template.Library()


class Marker(NamedTuple):
    row: int
    previous_row: int | None
    codebreaker: str
    is_new: bool
    can_be_deleted: bool


@register.simple_tag
def record_marker(request: PlayerRequest, board: Board) -> Marker | None:
    if board.kind is not Game.Kind.ORDINARY:
        return None
    record = Record.objects.filter(
        player_id=request.visitor.player.pk,
        rules_key=board.rules.key,
        players=2 if board.match else 1,
    ).first()
    if record is None:
        return None
    return Marker(
        row=record.rows,
        previous_row=record.previous_rows,
        codebreaker=record.codebreaker,
        is_new=record.game_id == board.hand.game_id,
        can_be_deleted=not (board.rows_used or board.unscored),
    )
