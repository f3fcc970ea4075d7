"""The coach's review of a finished game: worked out once, and worded each time it is shown."""

import math
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games import coach
from games.board import wording
from games.board.wording import PegNames
from games.models import Game
from games.rules import Pin, write_row
from games.rules.state import Turn
from records.models import Review

STRONG = 90  # skill


class Line(NamedTuple):
    pegs: str
    label: str
    pins: tuple[Pin, ...]
    before: int
    after: int
    bar_before: int  # per cent, on a logarithmic scale
    bar_after: int
    skill: int
    luck: int
    suggestion: str
    suggestion_label: str
    sentence: str


def work_out(game: Game) -> None:
    rows = [row._asdict() for row in coach.review(game.rules, game.state.turns)]
    Review.objects.get_or_create(game=game, defaults={"rows": rows})


def lines(review: Review, names: PegNames) -> list[Line]:
    def bar(codes: int) -> int:
        return round(100 * math.log(2 * codes) / math.log(2 * review.rows[0]["before"]))

    return [
        Line(
            pegs=write_row(turn.guess),
            label=f"{names.row(turn.guess)}. {wording.hint_of(turn.pins, review.game.rules)}",
            pins=turn.pins,
            before=row["before"],
            after=row["after"],
            bar_before=bar(row["before"]),
            bar_after=bar(row["after"]),
            skill=row["skill"],
            luck=row["luck"],
            suggestion=write_row(row["suggestion"]),
            suggestion_label=names.row(row["suggestion"]),
            sentence=_sentence(row, turn, names),
        )
        for row, turn in zip(review.rows, review.game.state.turns, strict=True)
    ]


def _sentence(row: dict[str, Any], turn: Turn, names: PegNames) -> str:
    hole, fault = row["wrong_hole"], row["ruled_out_by"]
    if turn.score.black == len(turn.guess):
        if row["before"] == 1:
            text = _("Only one code was left, and this was it.")
        else:
            text = _("This was one of %(before)s codes that still fitted, and the right one.")
    elif fault is None:
        if row["skill"] >= STRONG:
            text = _("This could have been the secret, and it split the codes well.")
        else:
            text = _("This could have been the secret, but the coach’s guess would have told more.")
    elif row["skill"] >= STRONG:
        text = _("This could not have been the secret, but it split the %(before)s codes well.")
    elif hole:
        text = _("Row %(row)d had already ruled out %(peg)s in hole %(hole)d.")
    elif fault:
        text = _("This could not have been the secret: it does not fit the hint of row %(row)d.")
    else:
        text = _("This could not have been the secret, which has no repeats.")
    return text % {
        "before": number_format(row["before"], force_grouping=True),
        "row": fault,
        "hole": hole,
        "peg": hole and names.peg(turn.guess[hole - 1]),
    }
