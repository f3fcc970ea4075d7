"""The status line: what the board says aloud about where the game stands."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import wording
from games.board import Board
from games.models import Game
from games.rules import Refusal, Score
from games.rules.state import Outcome, Phase
from games.scoreboard import Scoreboard

# The tone of what holds only until the row in hand is changed.
ABOUT_THE_ROW = "about-the-row"


class Status(NamedTuple):
    text: str
    tone: str = "plain"
    # Read out before and after the text, and not shown: the board shows it already.
    before: str = ""
    after: str = ""


def refusal(error: Refusal) -> Status:
    return Status(wording.reason(error), tone="refusal")


def refusal_after_hint(error: Refusal, board: Board) -> Status:
    """For what is most likely a second press of Enter, which should not wipe out the hint."""
    return Status(f"{_last_hint(board)}. {wording.reason(error)}", tone="refusal")


def signed_out() -> Status:
    return Status(_("You were signed out."), tone="signed-out")


def of(board: Board) -> Status:
    if board.computer_guesses:
        return _computers(board)
    if board.kind is Game.Kind.DRAFT:
        sent, placing = _("The challenge is ready."), _("Place the secret for your friends.")
        return Status(sent if board.outcome else placing)
    if board.codes_left is not None:
        hint = f"{_last_hint(board)}. " if board.rows_used else ""
        return Status(hint + _codes_left(board.codes_left), after=_last_places(board))
    if board.outcome:
        gave_up = board.outcome is Outcome.GAVE_UP
        return Status(
            f"{_ending(board)} {_standing(board.match)}" if board.match else _ending(board),
            tone="ending",
            before="" if gave_up else f"{_last_hint(board)}.",
            after=board.secret.label,
        )
    if board.rows_used and board.phase is Phase.GUESSING:
        return Status(_last_hint(board), after=_last_places(board))
    if board.secret.pegs and board.phase is Phase.GUESSING:
        return shield(board)
    if board.match is None:
        return Status(_("Crack the code: choose a colour, then a hole."))
    text = {
        Phase.PLACING: _("%(maker)s places the secret. %(breaker)s, look away!"),
        Phase.HANDOVER: _("The secret is hidden. Pass the device to %(breaker)s."),
        Phase.GUESSING: _("%(breaker)s, crack the code."),
        Phase.SCORING: _("Pass the device to %(maker)s to score row %(row)d."),
    }[board.phase]
    names = {"maker": board.match.codemaker.name, "breaker": board.match.codebreaker.name}
    return Status(text % {**names, "row": board.hand.row})


def shield(board: Board) -> Status:
    if not board.secret.pegs:
        return Status(_("The shield is closed."))
    if board.match and board.phase is Phase.GUESSING:
        text = _("The shield is open. %(name)s gets all the points.")
        return Status(text % {"name": board.match.codemaker.name}, after=board.secret.label)
    return Status(_("The shield is open. This game sets no record."), after=board.secret.label)


def verdict(*, ruled_out_by: int | None) -> Status:
    if ruled_out_by is None:
        text = _("Your row fits every hint: it could be the secret.")
    elif ruled_out_by == 0:
        text = _("Your row cannot be the secret, which has no repeats.")
    else:
        text = _("The hint of row %(row)d rules your row out.") % {"row": ruled_out_by}
    return Status(text, tone=ABOUT_THE_ROW)


def _codes_left(codes: int) -> str:
    text = ngettext("%(codes)s code left.", "%(codes)s codes left.", codes)
    return text % {"codes": number_format(codes, force_grouping=True)}


def _computers(board: Board) -> Status:
    rows = board.rows_used
    if board.outcome is Outcome.WON:
        text = ngettext(
            "The computer broke your code in %(rows)d row.",
            "The computer broke your code in %(rows)d rows.",
            rows,
        )
        return Status(text % {"rows": rows}, tone="ending", after=board.secret.label)
    if board.unscored is None:
        if board.outcome:
            return Status(_("No rows left: your code held."), tone="ending")
        return Status(_("No code fits those answers. Place yours in the top row to see why."))
    if board.phase is Phase.PLACING:
        return Status(_("Place your code again in the top row."))
    if board.correction and board.rules.aligned:
        pairs = enumerate(zip(board.correction, board.hand.pins, strict=True), start=1)
        hole, pin = next((hole, right) for hole, (right, given) in pairs if right != given)
        text = _("Correct your answer to row %(row)d.") % {"row": board.hand.row}
        return Status(f"{text} {wording.pin_in_hole(pin, hole)}")
    if board.correction:
        text = _("Your answer to row %(row)d was wrong: it earns %(hint)s.")
        hint = wording.hint(Score.of(board.correction))
        return Status(text % {"row": board.hand.row, "hint": hint})
    if rows:
        text = _("Score the computer’s row %(row)d.") % {"row": board.hand.row}
    else:
        text = _("Think of a code, then score the computer’s guess.")
    return Status(text, after=board.unscored.label)


def _ending(board: Board) -> str:
    rows = board.rows_used
    if board.outcome is Outcome.LOST:
        return _("No rows left: the code held.")
    if board.outcome is not Outcome.WON:
        return _("You gave up.")
    if board.guesser_had_help:
        text = ngettext(
            "Solved in %(rows)d row, with help: no record.",
            "Solved in %(rows)d rows, with help: no record.",
            rows,
        )
    else:
        text = ngettext("Solved in %(rows)d row!", "Solved in %(rows)d rows!", rows)
    return text % {"rows": rows}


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


def _last_hint(board: Board) -> str:
    row = board.rows[board.rows_used - 1]
    return _("Row %(row)d: %(hint)s") % {"row": row.number, "hint": wording.hint(row.score)}


def _last_places(board: Board) -> str:
    if not (board.rules.aligned and board.rows_used):
        return ""
    return ". ".join(wording.places(board.rows[board.rows_used - 1].pins))
