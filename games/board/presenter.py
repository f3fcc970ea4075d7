"""What a board says. Each kind has one of these, or of its mode's subclass."""

from collections.abc import Mapping
from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import registry
from games.board import teaching, wording
from games.board.board import Board
from games.board.ending import (
    Ending,
    against_own_games,
    is_first_loss,
    link_to_rules,
)
from games.board.status import ABOUT_THE_ROW, Status, last_hint, last_places, refusal
from games.board.wording import PegNames
from games.models import Game
from games.rules import Refusal
from games.rules.findings import Mark
from games.rules.presets import easier_than
from games.rules.state import Outcome, Phase


class Presenter:
    """The words for one player who guesses. A method that gets the game also has its secret."""

    def peg_names(self, game: Game, marks: str) -> PegNames:
        return PegNames(marks)

    def details_of(self, game: Game) -> object:
        """For `Board.details`. It reaches the browser, so it must not depend on a hidden secret."""
        return None

    def marks_on(self, board: Board) -> Mapping[int, Mark]:
        """By row, for a kind whose rows are marked as they are played."""
        return {}

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending | None:
        has_coachs_comment, link = (
            board.can_be_reviewed and bool(board.own_rows),
            link_to_rules(game),
        )
        if board.outcome is not Outcome.WON:
            rules, turns = board.rules, game.state.turns
            plain = teaching.rows_with_no_excuse(rules, turns)
            advice = teaching.one_thing_to_learn(rules, turns, names, among=plain)
            is_own_choice = board.kind.players_choice and board.players == 1
            return Ending(
                look="lost",
                title=self.last_words(board),
                link=link,
                text=advice,
                has_coachs_comment=has_coachs_comment and not advice,
                easier=easier_than(board.rules) if is_own_choice else None,
                suggests_learning=board.kind.shows_progress
                and is_first_loss(game)
                and not registry.has_reached(game.player, registry.Milestone.LEARNT_THE_GAME),
            )
        title = ngettext("Solved in %(rows)d row", "Solved in %(rows)d rows", board.own_rows)
        won = Ending(
            look="won",
            title=title % {"rows": board.own_rows},
            link=link,
            has_coachs_comment=has_coachs_comment,
        )
        if board.guesser_had_help:
            text = _("Solve one by yourself to set a record.") if board.kind.sets_records else ""
            return replace(won, look="helped", badge=_("With help"), text=text)
        if board.kind.shared_by or board.players > 1:
            return won  # Its mode has others to compare it with.
        comparison, bars = against_own_games(game)
        return replace(won, comparison=comparison, bars=bars)

    def status(self, board: Board) -> Status:
        if board.counts_codes:
            hint = f"{last_hint(board)}." if board.rows_used else ""
            count = reverse("games:codes_left_after", args=[board.draft.game_id, board.rows_used])
            return Status(hint, after=last_places(board), rest_at=count)
        if board.outcome:
            has_a_hint = board.rows_used and board.outcome is not Outcome.GAVE_UP
            before = f"{last_hint(board)}." if has_a_hint else ""
            return Status(self.last_words(board), "ending", before, after=board.secret.label)
        if board.draft.stamp and (same := board.same_as_draft):
            return Status(wording.played_before(same.number), ABOUT_THE_ROW)
        if board.rows_used and board.phase is Phase.GUESSING:
            return Status(last_hint(board), after=last_places(board))
        if board.secret.pegs and board.phase is Phase.GUESSING:
            return self.shield_status(board)
        return Status(self.what_to_do(board))

    def what_to_do(self, board: Board) -> str:
        return _("Fill row 1 with colours, then confirm it.")

    def last_words(self, board: Board) -> str:
        rows = board.own_rows
        if not (board.secret.pegs or board.outcome is Outcome.WON):
            return _("This game is over.")
        if board.outcome is Outcome.LOST:
            return _("Out of rows. This was the code.")
        if board.outcome is not Outcome.WON:
            return _("You gave up. This was the code.")
        if board.guesser_had_help:
            text = ngettext(
                "Solved in %(rows)d row, with help: no record.",
                "Solved in %(rows)d rows, with help: no record.",
                rows,
            )
        else:
            text = ngettext("Solved in %(rows)d row!", "Solved in %(rows)d rows!", rows)
        return text % {"rows": rows}

    def refusal(self, board: Board, error: Refusal) -> Status:
        return refusal(error)

    def shield_status(self, board: Board) -> Status:
        if not board.secret.pegs:
            return Status(_("The shield is closed."))
        return Status(_("The shield is open. This game sets no record."), after=board.secret.label)

    def share_title(self, board: Board) -> list[str]:
        return ["Mastermind", str(board.kind.label)] if board.kind.shows_label else ["Mastermind"]

    def cost_of_giving_up(self, board: Board) -> str:
        return _("You will see the code, and this game counts as lost.")

    def cost_of_looking(self, board: Board) -> str:
        if board.ranked:
            return _(
                "You can play on afterwards, but this game will set no record, and will count as "
                "lost on the leaderboards."
            )
        return _("You can play on afterwards, but this game will set no record.")

    def cost_of_the_coach(self, board: Board) -> str:
        if board.ranked:
            return _(
                "This game will then count as helped, set no record, and count as lost on the "
                "leaderboards."
            )
        if board.kind.sets_records:
            return _("This game will then count as helped, and set no record.")
        return _("This game will then count as helped.")

    def cost_of_leaving(self, board: Board) -> str:
        """What starting a new game over this one would do."""
        if board.unscored:
            return cost_if_a_row_waits()
        if board.outcome or not (board.rows_used or board.helped):
            return ""
        if board.rows_used:
            return _("You have played a row in it, so it will count as lost.")
        return _("You have had help in it, so it will count as lost.")


def cost_if_a_row_waits() -> str:
    return _("Your last row gets its pins first. Unless it wins, this game counts as lost.")
