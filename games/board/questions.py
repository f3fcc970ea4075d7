"""What the board asks before a move that the player may regret."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board.board import Board
from games.board.presenter import cost_if_a_row_waits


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
    shield = [_about_the_shield(board)] if board.kind.shield_can_open else []
    # Strict rules refuse it, and that costs no row.
    same_guess = [] if board.rules.strict else [_about_the_same_guess(board)]
    return [_about_giving_up(board), *shield, *same_guess]


def _about_the_same_guess(board: Board) -> Question:
    _name, url = _move("confirm", board)
    title, text = _("Play the same guess again?"), _("It will get the same pins, and cost a row.")
    return Question("same-guess", url, title, text, _("Yes, play it"), field="again")


def _about_giving_up(board: Board) -> Question:
    if_a_row_waits = cost_if_a_row_waits()
    cost = if_a_row_waits if board.unscored else board.kind.presenter.cost_of_giving_up(board)
    return Question(
        *_move("give-up", board), _("Give up?"), cost, _("Yes, give up"), if_a_row_waits
    )


def _about_the_shield(board: Board) -> Question:
    words = _("Look at the code?"), board.kind.presenter.cost_of_looking(board), _("Yes, open it")
    field = "as_codemaker" if board.unscored else ""
    return Question(*_move("open-shield", board), *words, field=field)


def about_the_coach(board: Board) -> dict[str, Question]:
    """Each thing that the coach can do: its button's label, and the question for its first use."""
    words = _("Ask the coach?"), board.kind.presenter.cost_of_the_coach(board), _("Yes, ask")
    labels = {
        "codes-left": _("Codes left"),
        "check-row": _("Check my row"),
        "suggest": _("Suggest a guess"),
    }
    name, url = _move("explain-step", board)
    steps = {
        _("Explain a step"): board.told.steps + 1,
        _("Read the last step again"): board.told.last_step,
    }
    return {
        **{
            label: Question(name, f"{url}?step={number}", *words)
            for label, number in steps.items()
            if number
        },
        **{label: Question(*_move(name, board), *words) for name, label in labels.items()},
    }


def _move(name: str, board: Board) -> tuple[str, str]:
    return name, reverse(f"games:{name.replace('-', '_')}", args=[board.draft.game_id])
