"""The status line: what the board says aloud. Which line a game gets is up to its presenter."""

from typing import NamedTuple, Self

from django.contrib.messages.storage.base import Message
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import coach
from games.board import wording
from games.board.board import Board, BoardRow
from games.models import Game
from games.rules import Refusal, Row, Rules
from games.rules.steps import Explained, Told

# The tone of what holds only until the draft row is changed.
ABOUT_THE_ROW = "about-the-row"


class Status(NamedTuple):
    text: str
    tone: str = "plain"
    # Read out before and after the text, and not shown: the board shows it already.
    before: str = ""
    after: str = ""
    rows: tuple[int, ...] = ()  # which the board lights while this is shown
    # For an explained step: the numbers of those that can be asked for from it, or 0.
    previous_step: int = 0
    next_step: int = 0
    rest_at: str = ""  # the page fetches the rest afterwards, so that no move waits for the solver

    @property
    def tags(self) -> str:
        """All that a message needs to carry besides the text, across a redirect."""
        return f"{self.tone} {self.previous_step} {self.next_step}"

    @classmethod
    def from_message(cls, message: Message) -> Self:
        tone, *steps = (message.extra_tags or "").split(" ")
        previous, following = map(int, steps) if len(steps) == 2 else (0, 0)
        return cls(str(message), tone, previous_step=previous, next_step=following)

    def among_steps(self, explained: Explained, told: Told) -> Self:
        number = explained.told.steps
        following = told.step_after(number) if explained.step else 0
        return self._replace(previous_step=told.step_before(number), next_step=following)


def refusal(error: Refusal) -> Status:
    return Status(wording.reason(error), tone="refusal")


def refusal_after_hint(error: Refusal, board: Board) -> Status:
    """For what is most likely a second press of Enter, which should not wipe out the hint."""
    return Status(f"{last_hint(board)}. {wording.reason(error)}", tone="refusal")


def verdict(pegs: Row, *, ruled_out_by: int | None) -> Status:
    """A row with open holes may fit each hint by itself, and still not fit them all."""
    is_full = None not in pegs
    if ruled_out_by is None and is_full:
        text = _("Your row fits every hint: it could be the code.")
    elif ruled_out_by is None:
        text = _("The pegs that you have placed could all be right.")
    elif ruled_out_by == 0:
        text = _("Your row repeats a colour, and this code does not.")
    elif is_full or ruled_out_by == 1:
        text = _("Your row cannot be the code: it does not fit the pins of row %(row)d.")
    else:
        text = _(
            "The pegs that you have placed cannot all be right: rows 1 to %(row)d rule that out."
        )
    return Status(text % {"row": ruled_out_by}, tone=ABOUT_THE_ROW)


def codes_left(game: Game, *, rows: int) -> str:
    codes = coach.codes_left(game.rules, game.state.turns[:rows])
    text = ngettext("%(codes)s code left.", "%(codes)s codes left.", codes)
    return text % {"codes": wording.number(codes)}


def with_codes_left(line: Status, game: Game) -> Status:
    """The line of a coached game, for a request that may wait for the solver."""
    if not line.rest_at:
        return line
    text = f"{line.text} {codes_left(game, rows=game.rows_used)}"
    return line._replace(text=text.strip(), rest_at="")


def last_hint(board: Board) -> str:
    return hint_of(board.rows[board.rows_used - 1])


def hint_of(row: BoardRow) -> str:
    return _("Row %(row)d: %(hint)s") % {"row": row.number, "hint": wording.hint(row.score)}


def last_places(board: Board) -> str:
    return places_of(board.last_row, board.rules) if board.last_row else ""


def places_of(row: BoardRow, rules: Rules) -> str:
    return ". ".join(wording.places(row.pins)) if rules.aligned else ""
