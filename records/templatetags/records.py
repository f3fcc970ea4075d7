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
    own = Record.objects.values_list("rows", "previous_rows", "codebreaker", "game")
    try:
        row, previous_row, codebreaker, game_id = own.get(
            player=request.visitor.player.pk,
            rules_key=board.rules.key,
            players=2 if board.match else 1,
        )
    except Record.DoesNotExist:
        return None
    return Marker(
        row,
        previous_row,
        codebreaker,
        is_new=game_id == board.hand.game_id,
        can_be_deleted=not (board.rows_used or board.unscored),
    )
