from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import wording
from games.board.board import Board
from games.board.ending import Ending
from games.board.presenter import Presenter
from games.board.status import Status
from games.board.wording import PegNames
from games.models import Game
from games.modes.match.scoreboard import Scoreboard, scoreboard_of
from games.rules.state import Outcome, Phase


class MatchPresenter(Presenter):
    def details_of(self, game: Game) -> Scoreboard:
        return scoreboard_of(game)

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        ending, match = super().ending_of(game, board, names), board.details
        if ending is None:
            return None
        first, second = match.sides
        score = f"{first.name} {first.points} – {second.points} {second.name}"
        this_game = wording.result_of(game, game.codebreaker)
        ending = replace(ending, has_coachs_comment=False, shared_lines=(score, this_game))
        if match.over:
            title, badge = _standing(match), _("Match over")
            return replace(ending, look="won", badge=badge, title=title, text=this_game)
        return replace(ending, title=this_game, text=_standing(match))

    def what_to_do(self, board: Board) -> str:
        text = {
            Phase.PLACING: _("%(maker)s places a code. %(breaker)s, look away!"),
            Phase.HANDOVER: _("The code is hidden. Pass the device to %(breaker)s."),
            Phase.GUESSING: _("%(breaker)s, find the code."),
            Phase.SCORING: _("Pass the device to %(maker)s to score row %(row)d."),
        }[board.phase]
        names = {"maker": board.details.codemaker.name, "breaker": board.details.codebreaker.name}
        return text % {**names, "row": board.draft.row}

    def last_words(self, board: Board) -> str:
        text = f"{super().last_words(board)} {_standing(board.details)}"
        if board.outcome is Outcome.WON and board.helped and not board.guesser_had_help:
            # Whoever holds the device can open the shield, so both players are told.
            return text + " " + _("No record: the shield was opened.")
        return text

    def shield_status(self, board: Board) -> Status:
        if not (board.secret.pegs and board.phase is Phase.GUESSING):
            return super().shield_status(board)
        text = _("The shield is open. %(name)s gets all the points.")
        return Status(text % {"name": board.details.codemaker.name}, after=board.secret.label)

    def cost_of_looking(self, board: Board) -> str:
        if board.unscored:
            return _(
                "Only for whoever hid the code. The game then sets no record, and the board shows "
                "the look until the match ends."
            )
        return self.cost_of_the_coach(board)

    def cost_of_the_coach(self, board: Board) -> str:
        return _("Whoever hid the code then gets all the points, and this game will set no record.")


def _standing(match: Scoreboard) -> str:
    if not match.over:
        points = match.points_won or 0
        text = ngettext(
            "%(name)s gets %(points)d point.", "%(name)s gets %(points)d points.", points
        )
        return text % {"name": match.codemaker.name, "points": points}
    fewer, more = sorted(side.points for side in match.sides)
    if match.winner is None:
        return _("The match is a draw, %(points)d all.") % {"points": more}
    text = _("%(name)s wins the match, %(more)d to %(fewer)d.")
    return text % {"name": match.winner.name, "more": more, "fewer": fewer}
