from dataclasses import replace
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from games.board.board import Board, BoardRow
from games.board.ending import Ending
from games.board.status import ABOUT_THE_ROW, Status, hint_of, places_of
from games.board.wording import PegNames
from games.models import Game
from games.modes.rooms.errors import NotYourTurn
from games.modes.rooms.models import TeamRound, entry_as_last_read
from games.modes.rooms.presenter import Details, RoomPresenter
from games.modes.rooms.team import wording
from games.rules import Refusal, Rules
from games.rules.errors import RowLocked

FEWEST_ROWS_SHOWN = 6


class Turn(NamedTuple):
    number: int
    is_own: bool
    in_words: str
    rows_shown: int  # The proposals take the room of those further ahead.
    verdict: str

    @classmethod
    def of(cls, team: TeamRound, rules: Rules, *, rows_used: int, is_own: bool) -> Self:
        others = f"{wording.who_chooses(team.chooser, rows_used + 1)}."
        return cls(
            number=team.turn,
            is_own=is_own,
            in_words=_("It is your turn to choose.") if is_own else others,
            rows_shown=min(rules.rows, max(FEWEST_ROWS_SHOWN, rows_used + 2)),
            verdict=wording.round_verdict(team.outcome) if team.outcome else "",
        )

    def status(self, last_row: BoardRow | None, rules: Rules) -> Status:
        hint = f"{hint_of(last_row)}. {places_of(last_row, rules)}" if last_row else ""
        return Status(self.in_words, before=hint)


def turn_in(game: Game) -> Turn | None:
    """None once its room has been deleted."""
    if (entry := entry_as_last_read(game)) is None:
        return None
    team = entry.round.team
    is_own = team.chooser is not None and team.chooser.player_id == game.player_id
    return Turn.of(team, game.rules, rows_used=game.rows_used, is_own=is_own)


def proposed(game: Game) -> Status:
    """Nothing but the status line says whose turn it is."""
    text, turn = _("Proposed."), turn_in(game)
    return Status(f"{text} {turn.in_words}" if turn else text, ABOUT_THE_ROW)


class TeamPresenter(RoomPresenter):
    def details_of(self, game: Game) -> Details | None:
        details = super().details_of(game)
        return details and details._replace(points=0, team=turn_in(game))

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        ending = super().ending_of(game, board, names)
        verdict = board.details.team.verdict if board.details else ""
        return ending and replace(ending, text=verdict, has_coachs_comment=False)

    def status(self, board: Board) -> Status:
        if board.outcome or board.details is None:
            return super().status(board)
        turn: Turn = board.details.team
        return turn.status(board.last_row, board.rules)

    def refusal(self, board: Board, error: Refusal) -> Status:
        """It is no mistake to be in mid-row when the team moves on, and the line says where to."""
        note = super().refusal(board, error)
        if not isinstance(error, (RowLocked, NotYourTurn)) or board.outcome:
            return note
        line = self.status(board)
        return line._replace(text=f"{note.text} {line.text}")
