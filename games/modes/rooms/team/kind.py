from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.modes.rooms import errors
from games.modes.rooms.kinds import SeatsGame
from games.modes.rooms.models import TEAMS_GAME, entry_of
from games.modes.rooms.team import moves
from games.modes.rooms.team.presenter import TeamPresenter
from games.rules.errors import GameOver


class TeamsGame(SeatsGame):
    """One person's copy of the team's board, with a row of their own to propose or confirm."""

    name = TEAMS_GAME
    label = _("Team")
    presenter = TeamPresenter()
    template_folder = "games/modes/rooms/team"
    shares_its_rows = True
    counts_in_statistics = False

    def after_refused_row(self, game: Game, row: int) -> None:
        """If the round is over, the board says how it ended, and that is all there is to say."""
        if (entry := entry_of(game)) and entry.end:
            raise GameOver

    def after_move(self, game: Game) -> None:
        entry = entry_of(game)
        if entry is None or entry.end:
            return
        if game.rows_used > entry.rows_shown:
            moves.take_row(entry, game)
        elif game.ended_at:
            raise errors.TeamPlaysOn
