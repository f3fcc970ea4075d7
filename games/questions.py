"""What the site asks before a move that the player may regret."""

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
    # What holds in place of `text` while the browser has a confirmed row that is not answered yet.
    text_if_a_row_waits: str = ""
    field: str = ""  # sent with the move


def about_the_game(board: Board) -> list[Question]:
    return [_about_giving_up(board), _about_the_shield(board)]


def cost_of_leaving(board: Board) -> str:
    """What starting a new game over this one would do."""
    if board.computer_guesses:
        return _("The computer has not found your code yet.")
    if board.unscored:
        return _cost_if_a_row_waits()
    if board.outcome or not (board.rows_used or board.helped):
        return ""
    if board.rows_used:
        return _("You have played a row in it, so it will count as lost.")
    return _("You have had help in it, so it will count as lost.")


def _about_giving_up(board: Board) -> Question:
    if_a_row_waits = _cost_if_a_row_waits()
    cost = (
        if_a_row_waits if board.unscored else _("The shield opens, and this game counts as lost.")
    )
    return Question(
        *_move("give-up", board), _("Give up?"), cost, _("Yes, give up"), if_a_row_waits
    )


def _about_the_shield(board: Board) -> Question:
    field = ""
    if board.match and board.unscored:
        cost, field = (
            _("For the codemaker only. It costs no points, but this game will set no record."),
            "as_codemaker",
        )
    elif board.match:
        cost = _("The codemaker will then get all the points, and this game will set no record.")
    elif board.ranked:
        cost = _(
            "You can play on afterwards, but this game will set no record, and will count as lost "
            "on the leaderboards."
        )
    else:
        cost = _("You can play on afterwards, but this game will set no record.")
    words = _("Look at the secret?"), cost, _("Yes, open it")
    return Question(*_move("open-shield", board), *words, field=field)


def _cost_if_a_row_waits() -> str:
    return _("The row that waits is scored first. Unless it wins, this game counts as lost.")


def about_the_coach(board: Board) -> dict[str, Question]:
    """Each thing that the coach can do: its button's label, and the question for its first use."""
    if board.match:
        cost = _("The codemaker will then get all the points, and this game will set no record.")
    elif board.is_apart:
        cost = _("This game will then count as helped.")
    elif board.ranked:
        cost = _(
            "This game will then count as helped, set no record, and count as lost on the "
            "leaderboards."
        )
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
