"""What a template may see of a game.

Templates get a `Board` and never a `Game`, so this module is the secret's only way out.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.board import teaching, wording
from games.board.ending import Ending
from games.board.wording import PegNames
from games.models import Game
from games.rules import EMPTY, Code, Pin, Row, Rules, Score, play, read_code, write_row
from games.rules.codes import open_row, write_peg
from games.rules.findings import Mark
from games.rules.state import SECRET_ROW, Outcome, Phase, State, Turn
from games.rules.steps import Told

if TYPE_CHECKING:
    from games.kind import Kind

_NEXT_PIN: dict[str, str] = {Pin.NONE: Pin.BLACK, Pin.BLACK: Pin.WHITE, Pin.WHITE: Pin.NONE}


class Peg(NamedTuple):
    sign: str
    name: str


class Secret(NamedTuple):
    label: str
    pegs: str = ""  # stays empty while the shield is shut
    holes: tuple[Peg, ...] = ()  # while the codemaker places it


class BoardRow(NamedTuple):
    number: int
    look: str  # scored, unscored, current or ahead
    pegs: str
    pins: tuple[Pin, ...]
    label: str = ""  # of a confirmed row
    holes: tuple[Peg, ...] = ()  # of the current row, each with its button's name
    mark: Mark | None = None

    @property
    def score(self) -> Score:
        return Score.of(self.pins)

    def marked(self, mark: Mark | None) -> "BoardRow":
        if mark is None or mark is Mark.NONE:
            return self
        return self._replace(mark=mark, label=f"{self.label}. {wording.MARKS[mark]}")


class TrayHole(NamedTuple):
    pin: Pin
    label: str = ""
    tapped: str = ""  # all the pins as a tap on this hole would leave them


@dataclass(frozen=True, slots=True)
class Draft:
    phase: Phase
    row: int
    pegs: str
    locked: str
    pins: str
    stamp: int


@dataclass(frozen=True, slots=True)
class StoredDraft(Draft):
    """The unconfirmed row as it is stored, which the board's form and scripts start from."""

    game_id: UUID
    notes: str  # as JSON
    two_players: bool
    may_be_refused: bool  # for a reason that the page cannot know
    address: str  # of the page that shows this game, which may change as the game ends


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    kind: "Kind"
    draft: StoredDraft
    secret: Secret
    rows: list[BoardRow]
    palette: tuple[Peg, ...]
    rows_used: int
    outcome: Outcome | None
    helped: bool  # and so sets no record
    guesser_had_help: bool
    coached: bool
    ranked: bool
    players: int
    pins_by_hole: bool
    can_be_sent: bool
    can_be_reviewed: bool
    counts_codes: bool  # once the coach has been asked
    told: Told  # by the coach
    read_details: Callable[[], Any]
    ending: Ending | None = None

    @property
    def details(self) -> Any:
        """What its kind's presenter adds. It is read when first wanted: most rows need none."""
        return self.read_details()

    def templates_for(self, part: str) -> list[str]:
        """The mode's own template for that part, if it has one, or else the shared one."""
        folders = filter(None, (self.kind.template_folder, "games/board"))
        return [f"{folder}/{part}.html" for folder in folders]

    @property
    def phase(self) -> Phase:
        return self.draft.phase

    @property
    def rules_name(self) -> str:
        name = self.rules_in_full
        return f"{self.kind.label} · {name}" if self.kind.has_own_board else name

    @property
    def rules_in_full(self) -> str:
        return wording.rules_in_full(self.rules)

    @property
    def own_rows(self) -> int:
        return self.rows_used - self.rules.head_start

    @property
    def free_rows(self) -> int:
        """Those at the top that hold no guess and take none now."""
        return self.rules.last_row - self.rows_used - (self.outcome is None)

    @property
    def has_room_for_a_card(self) -> bool:
        return self.free_rows >= max(3, 0.4 * self.rules.last_row)

    @property
    def has_a_result(self) -> bool:
        """A series has its score to share, even if this game had no row."""
        return self.ending is not None and bool(self.own_rows or self.ending.shared_lines)

    @property
    def last_row(self) -> BoardRow | None:
        return self.rows[self.rows_used - 1] if self.rows_used else None

    @property
    def hint_in_words(self) -> list[teaching.Meaning]:
        if self.last_row is None:
            return []
        names = dict(self.palette)
        colours = [names[sign] for sign in self.last_row.pegs]
        return teaching.hint_in_words(colours, self.last_row.pins, self.rules)

    @property
    def same_as_draft(self) -> BoardRow | None:
        played = self.rows[: self.rows_used] if self.phase is Phase.GUESSING else []
        guess = self.draft.pegs.replace(write_peg(None), write_peg(EMPTY))
        return next((row for row in played if row.pegs == guess), None)

    @property
    def in_play(self) -> bool:
        return self.phase in (Phase.GUESSING, Phase.SCORING) and self.kind.player_guesses

    @property
    def takes_pegs(self) -> bool:
        return self.phase in (Phase.PLACING, Phase.GUESSING)

    @property
    def unscored(self) -> BoardRow | None:
        return next((row for row in self.rows if row.look == "unscored"), None)

    @property
    def tray(self) -> list[TrayHole]:
        return tray_of(self.draft.pins, holes=self.rules.pegs, by_hole=self.pins_by_hole)


def board_of(game: Game, names: PegNames) -> Board:
    """The board for the player whose game it is."""
    state = game.state
    if state.over and not game.secret_is_out:
        state = replace(state, shield_open=False)
    board = _board(game, state, draft_of(game), names)
    if marks := game.kind.presenter.marks_on(board):
        board = replace(board, rows=[row.marked(marks.get(row.number)) for row in board.rows])
    if not state.over:
        return board
    return replace(board, ending=game.kind.presenter.ending_of(game, board, names))


def read_only_board(game: Game, names: PegNames, *, shield_shut: bool = False) -> Board:
    """A picture of the rows, for a review or an onlooker.

    It holds no draft, and the secret only once that is out.
    """
    state = replace(
        game.state,
        unscored=None,
        draft=play.fresh_draft(open_row(game.rules)),
        phase=Phase.OVER,
        shield_open=game.secret_is_out and not shield_shut,
    )
    draft = replace(draft_of(game), phase=Phase.OVER, pegs="", locked="", pins="", notes="")
    return _board(game, state, draft, names)


def secret_of(game: Game, names: PegNames) -> Secret:
    """For a list of games, whose rows are not read."""
    if not (game.secret_is_out and game.secret):
        return Secret(_("Secret code: hidden"))
    return shown_secret(read_code(game.secret, game.rules), names)


def draft_of(game: Game) -> StoredDraft:
    """From the game's own columns, so that answering a placement need not read the rows."""
    return StoredDraft(
        game_id=game.pk,
        phase=Phase(game.phase),
        row=SECRET_ROW if game.phase == Phase.PLACING else game.rows_used + 1,
        pegs=game.draft_pegs,
        locked=game.draft_locked,
        pins=game.draft_pins if game.pins_by_hole else game.draft_pins.rstrip(Pin.NONE),
        stamp=game.draft_stamp,
        notes=json.dumps(game.notes, separators=(",", ":")) if game.notes else "",
        two_players=game.players == 2,
        may_be_refused=game.rules.strict or game.kind.shares_its_rows,
        address=game.get_absolute_url(),
    )


def _board(game: Game, state: State, draft: StoredDraft, names: PegNames) -> Board:
    counts_codes = state.coached and state.phase is Phase.GUESSING
    return Board(
        rules=state.rules,
        kind=game.kind,
        draft=draft,
        secret=_secret(state, names),
        rows=[_row(state, number, names) for number in range(1, state.rules.last_row + 1)],
        palette=palette_of(state.rules, names),
        rows_used=len(state.turns),
        outcome=state.outcome,
        helped=state.helped,
        guesser_had_help=game.guesser_had_help,
        coached=state.coached,
        ranked=game.ranked,
        players=game.players,
        pins_by_hole=game.pins_by_hole,
        can_be_sent=game.can_be_sent,
        can_be_reviewed=game.can_be_reviewed,
        counts_codes=counts_codes,
        told=game.told if counts_codes else Told(),
        read_details=cache(partial(game.kind.presenter.details_of, game)),
    )


def _secret(state: State, names: PegNames) -> Secret:
    if state.phase is Phase.PLACING:
        return Secret(_("Secret code"), holes=holes_of(state.draft.pegs, SECRET_ROW, names))
    if not (state.shield_open and state.secret):
        return Secret(_("Secret code: hidden"))
    return shown_secret(state.secret, names)


def shown_secret(secret: Code, names: PegNames) -> Secret:
    return Secret(_("Secret code: %(pegs)s") % {"pegs": names.row(secret)}, write_row(secret))


def scored_row(number: int, turn: Turn, rules: Rules, names: PegNames) -> BoardRow:
    label = wording.row_label(number, names.row(turn.guess), wording.hint_of(turn.pins, rules))
    if number <= rules.head_start:
        label = f"{label}. {_('Head start')}"
    return BoardRow(number, "scored", write_row(turn.guess), turn.pins, label)


def palette_of(rules: Rules, names: PegNames) -> tuple[Peg, ...]:
    return tuple(Peg(write_peg(peg), names.peg(peg)) for peg in rules.palette)


def _row(state: State, number: int, names: PegNames) -> BoardRow:
    if number <= len(state.turns):
        return scored_row(number, state.turns[number - 1], state.rules, names)

    no_pins = (Pin.NONE,) * state.rules.pegs
    if number == len(state.turns) + 1 and state.unscored:
        label = wording.waiting_row_label(number, names.row(state.unscored))
        return BoardRow(number, "unscored", write_row(state.unscored), no_pins, label)
    if number == state.row and state.phase is Phase.GUESSING:
        holes = holes_of(state.draft.pegs, number, names)
        return BoardRow(number, "current", write_row(state.draft.pegs), no_pins, holes=holes)
    return BoardRow(number, "ahead", write_row(state.draft.locked), no_pins)


def holes_of(pegs: Row, row: int, names: PegNames) -> tuple[Peg, ...]:
    label = wording.hole_label(row)
    return tuple(
        Peg(write_peg(peg), label % {"row": row, "hole": hole, "peg": names.peg(peg)})
        for hole, peg in enumerate(pegs, start=1)
    )


def tray_of(pins: str, *, holes: int, by_hole: bool) -> list[TrayHole]:
    """Of the hint panel."""
    if by_hole:
        pins = pins.ljust(holes, Pin.NONE)
        return [
            TrayHole(
                Pin(pin),
                wording.pin_in_hole(Pin(pin), hole + 1),
                pins[:hole] + _NEXT_PIN[pin] + pins[hole + 1 :],
            )
            for hole, pin in enumerate(pins)
        ]
    placed = [
        TrayHole(Pin(pin), wording.pin_label(Pin(pin)), pins[:hole] + pins[hole + 1 :])
        for hole, pin in enumerate(pins)
    ]
    return placed + [TrayHole(Pin.NONE)] * (holes - len(pins))
