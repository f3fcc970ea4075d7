"""What the board asks before a move that the player may regret."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board import Board


class Question(NamedTuple):
    name: str  # of its move
    url: str
    title: str
    text: str
    agree: str


def about_the_game(board: Board) -> list[Question]:
    if board.unscored:
        cost = _("The row that waits is scored first. Unless it wins, this game counts as lost.")
    else:
        cost = _("The shield opens, and this game counts as lost.")
    return [
        Question(*_move("give-up", board), _("Give up?"), cost, _("Yes, give up")),
        Question(
            *_move("open-shield", board),
            _("Look at the secret?"),
            _("You can play on afterwards, but this game will set no record."),
            _("Yes, open it"),
        ),
    ]


def about_the_coach(board: Board) -> dict[str, Question]:
    """Each thing that the coach can do: its button's label, and the question for its first use."""
    if board.match:
        cost = _("The codemaker will then get all the points, and this game will set no record.")
    elif board.is_apart:
        cost = _("This game will then count as helped.")
    else:
        cost = _("This game will then count as helped, and set no record.")
    words = _("Ask the coach?"), cost, _("Yes, ask")
    labels = {
        "codes-left": _("Codes left"),
        "check-row": _("Check my row"),
        "suggest": _("Suggest a guess"),
    }
    return {label: Question(*_move(name, board), *words) for name, label in labels.items()}


def _move(name: str, board: Board) -> tuple[str, str]:
    return name, reverse(f"games:{name.replace('-', '_')}", args=[board.hand.game_id])
