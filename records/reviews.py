"""The review of a finished game, in words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import phrases
from games.board.ending import code_was_seen
from games.board.findings import ShownFindings, how_many_fitted, shown_findings
from games.board.marks import MarkedRow
from games.board.wording import PegNames
from games.forms.analysis import address_of
from games.models import Game
from games.rules.analysis import Analysis
from games.rules.findings import Mark, Reviewed
from games.rules.luck import coachs_average, is_fitted_to
from games.rules.state import Outcome
from records.progress import in_tenths
from records.ranking import LOSS


class Line(NamedTuple):
    row: MarkedRow
    how_many: str
    found: ShownFindings
    analysis: str  # the address of the position before it


class Review(NamedTuple):
    verdict: str
    summary: str
    lines: list[Line]
    worst_row: int


def review_of(game: Game, reviewed: Mapping[int, Reviewed], names: PegNames) -> Review:
    rules, turns, lines = game.rules, game.state.turns, []
    for number, one in reviewed.items():
        row = MarkedRow(number, one, rules, turns, names, code_was_seen(game))
        found = shown_findings(one.before, rules, names, stands_out=row.could_not_tell_apart)
        before = Analysis.of(rules, turns=turns[: number - 1])
        how_many = how_many_fitted(one.before.codes_left, before=number)
        lines.append(Line(row, how_many, found, address_of(before)))
    return Review(
        verdict=_verdict(game, [one.mark for one in reviewed.values()]),
        summary=" ".join(_summary(game, sum(one.luck for one in reviewed.values()))),
        lines=lines,
        worst_row=max(reviewed, key=lambda number: reviewed[number].rows_lost),
    )


def _verdict(game: Game, marks: list[Mark]) -> str:
    blunders, slips = marks.count(Mark.BLUNDER), marks.count(Mark.SLIP)
    counted = (
        (ngettext("%(count)d blunder", "%(count)d blunders", blunders), blunders),
        (ngettext("%(count)d slip", "%(count)d slips", slips), slips),
    )
    mistakes = phrases.all_of(text % {"count": count} for text, count in counted if count)
    if game.outcome == Outcome.WON:
        result = ngettext("%(rows)d row", "%(rows)d rows", game.own_rows)
        result %= {"rows": game.own_rows}
    else:
        result = _("Not solved")
    text = _("%(result)s, with %(mistakes)s") if mistakes else _("%(result)s, without a slip")
    return text % {"result": result, "mistakes": mistakes}


def _summary(game: Game, luck: float) -> Iterator[str]:
    if code_was_seen(game):
        yield _("You looked at the code in this game.")
    elif game.guesser_had_help:
        yield _("The coach helped you in this game.")
    elif game.outcome == Outcome.WON:
        text = _("Without luck, good or bad, you would have needed %(figure)s rows.")
        yield text % {"figure": in_tenths(game.own_rows + luck)}
    elif game.kind.is_ranked:
        yield _("A game that is lost, left or helped counts as %(loss)s rows.") % {"loss": LOSS}
    if is_fitted_to(game.rules) and not (game.guesser_had_help or game.head_start):
        yield _("The coach needs %(figure)s.") % {"figure": in_tenths(coachs_average(game.rules))}
