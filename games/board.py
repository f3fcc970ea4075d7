"""What a template may see of a game.

Templates get a `Board` and never a `Game`, so `_secret` below is the secret's only way out.
"""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games import wording
from games.models import Game
from games.rules import Pin, Rules, Score, write_row
from games.rules.codes import write_peg
from games.rules.state import Outcome, Phase, State
from games.wording import PegNames


class Peg(NamedTuple):
    sign: str
    name: str


class Secret(NamedTuple):
    label: str
    pegs: str = ""  # stays empty while the shield is shut


class BoardRow(NamedTuple):
    number: int
    pegs: str
    pins: tuple[Pin, ...]
    label: str = ""  # of a confirmed row
    holes: tuple[Peg, ...] = ()  # of the current row, each with its button's name

    @property
    def score(self) -> Score:
        return Score.of(self.pins)


@dataclass(frozen=True, slots=True)
class Hand:
    """The row in hand as it is stored, which the board's form and scripts start from."""

    game_id: UUID
    phase: Phase
    row: int
    pegs: str
    pinned: str
    stamp: int


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    hand: Hand
    secret: Secret
    rows: list[BoardRow]
    palette: list[Peg]
    outcome: Outcome | None
    helped: bool

    @property
    def rules_name(self) -> str:
        return wording.rules_name(self.rules)

    @property
    def rules_options(self) -> list[str]:
        return wording.rules_options(self.rules)

    @property
    def rows_used(self) -> int:
        return self.hand.row - 1

    @property
    def rows_left(self) -> int:
        return self.rules.rows - self.rows_used


def board_of(game: Game, names: PegNames) -> Board:
    state = game.state
    return Board(
        rules=state.rules,
        hand=hand_of(game),
        secret=_secret(state, names),
        rows=[_row(state, number, names) for number in range(1, state.rules.rows + 1)],
        palette=[Peg(write_peg(peg), names.peg(peg)) for peg in state.rules.palette],
        outcome=state.outcome,
        helped=state.helped,
    )


def hand_of(game: Game) -> Hand:
    state = game.state
    return Hand(
        game_id=game.pk,
        phase=state.phase,
        row=state.row,
        pegs=write_row(state.hand.pegs),
        pinned=write_row(state.hand.pinned),
        stamp=state.hand.stamp,
    )


def _row(state: State, number: int, names: PegNames) -> BoardRow:
    if number < state.row:
        turn = state.turns[number - 1]
        label = _("Row %(row)d: %(pegs)s. %(hint)s") % {
            "row": number,
            "pegs": names.row(turn.guess),
            "hint": wording.hint(turn.score),
        }
        return BoardRow(number, write_row(turn.guess), turn.pins, label=label)

    no_pins = (Pin.NONE,) * state.rules.pegs
    if number > state.row or state.over:
        return BoardRow(number, write_row(state.hand.pinned), no_pins)

    label = wording.hole_label()
    holes = tuple(
        Peg(write_peg(peg), label % {"row": number, "hole": hole, "peg": names.peg(peg)})
        for hole, peg in enumerate(state.hand.pegs, start=1)
    )
    return BoardRow(number, write_row(state.hand.pegs), no_pins, holes=holes)


def _secret(state: State, names: PegNames) -> Secret:
    if not state.shield_open:
        return Secret(_("Secret code: hidden"))
    label = _("Secret code: %(pegs)s") % {"pegs": names.row(state.secret)}
    return Secret(label, write_row(state.secret))
