"""The coach's review of a finished game: worked out once, and worded each time it is shown."""

import math
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import coach
from games.board import explaining, phrases, teaching, wording
from games.board.wording import PegNames
from games.models import Game
from games.rules import Code, Pin, write_row
from games.rules.misfits import Misfit, Reason
from games.rules.state import Outcome
from games.rules.steps import Step
from records import progress
from records.models import Review

STRONG = 90  # skill
FAIR = 70
LUCKY, UNLUCKY = 65, 35  # on average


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
    suggestion: str  # empty if it is the guess itself
    suggestion_label: str
    sentence: str
    taught: list[str]


class InWords(NamedTuple):
    verdict: str
    headline: str
    summary: str
    lines: list[Line]


def is_worked_out(game: Game) -> bool:
    return hasattr(game, "review") and not _lacks_rows_without_luck(game)


def work_out(game: Game) -> None:
    if not hasattr(game, "review"):
        rows = [row._asdict() for row in coach.review(game.rules, game.state.turns)]
        Review.objects.get_or_create(game=game, defaults={"rows": rows})
    if _lacks_rows_without_luck(game):
        progress.work_out(game)


def in_words(review: Review, names: PegNames) -> InWords:
    game, rows, turns = review.game, review.rows, review.game.state.turns
    misfits = teaching.misfits(game.rules, turns)
    before_the_win = turns[:-1] if game.outcome == Outcome.WON else turns
    steps = [*coach.steps_by_row(game.rules, before_the_win), []]
    sentences = _sentences(review, misfits, steps, names)

    def bar(codes: int) -> int:
        return round(100 * math.log(2 * codes) / math.log(2 * rows[0]["before"]))

    lines = []
    for row, turn, sentence, taught in zip(rows, turns, sentences, steps, strict=False):
        suggestion = tuple(row["suggestion"])
        lines.append(
            Line(
                pegs=write_row(turn.guess),
                label=f"{names.row(turn.guess)}. {wording.hint_of(turn.pins, game.rules)}",
                pins=turn.pins,
                before=row["before"],
                after=row["after"],
                bar_before=bar(row["before"]),
                bar_after=bar(row["after"]),
                skill=row["skill"],
                luck=row["luck"],
                suggestion="" if suggestion == turn.guess else write_row(suggestion),
                suggestion_label=names.row(suggestion),
                sentence=sentence,
                taught=[explaining.in_words(step, names) for step in taught],
            )
        )
    summary = " ".join(_summary(game, rows, misfits))
    return InWords(_verdict(game, rows), _headline(game), summary, lines)


def _gets_rows_without_luck(game: Game) -> bool:
    return bool(game.rows_used) and not game.guesser_had_help


def _lacks_rows_without_luck(game: Game) -> bool:
    return _gets_rows_without_luck(game) and not hasattr(game, "without_luck")


def _stopped_early(game: Game) -> bool:
    return game.outcome != Outcome.WON and game.rows_used < game.rules.rows


def _headline(game: Game) -> str:
    if not _gets_rows_without_luck(game):
        return ""
    if _lacks_rows_without_luck(game):  # The first release stored reviews without it.
        figure = progress.in_tenths(coach.rows_without_luck(game.rules, game.state.turns))
    else:
        figure = progress.in_tenths(game.without_luck.rows)
    if game.outcome != Outcome.WON:
        text = _("Not solved, which counts as %(rows)d rows. With average luck: %(figure)s")
        if _stopped_early(game):
            text = _(
                "Stopping early counts as %(rows)d rows, one more than the board has. "
                "With average luck: %(figure)s"
            )
        return text % {"rows": game.rules.rows + 1, "figure": figure}
    return ngettext(
        "%(rows)d row. With average luck: %(figure)s",
        "%(rows)d rows. With average luck: %(figure)s",
        game.rows_used,
    ) % {"rows": game.rows_used, "figure": figure}


def _verdict(game: Game, rows: list[dict[str, Any]]) -> str:
    skill = mean(row["skill"] for row in rows)
    if game.outcome != Outcome.WON:
        if skill < STRONG:
            return _("Not this time, but the hints had more to tell.")
        if _stopped_early(game):
            return _("A good start, but the game ended with rows to spare.")
        return _("Good guesses, even if they did not get there.")
    if len(rows) == 1:
        return _("Right first time: pure luck!")
    if skill >= STRONG:
        return _("Very well played.")
    return _("A good game.") if skill >= FAIR else _("You got there, the long way round.")


def _summary(game: Game, rows: list[dict[str, Any]], misfits: list[Misfit | None]) -> Iterator[str]:
    missed = rows[:-1] if game.outcome == Outcome.WON else rows
    if not missed:
        return
    if slips := sum(misfit is not None for misfit in misfits):
        yield ngettext(
            "%(rows)d row did not fit what you already knew.",
            "%(rows)d rows did not fit what you already knew.",
            slips,
        ) % {"rows": slips}
    elif len(rows) > 1:
        yield _("Every row fitted the hints before it.")
    yield teaching.row_that_did_most([rows[0]["before"], *(row["after"] for row in missed)])
    luck = mean(row["luck"] for row in rows)
    if luck >= LUCKY:
        yield _("Luck was on your side.")
    elif luck <= UNLUCKY:
        yield _("Luck was against you.")


def _sentences(
    review: Review, misfits: list[Misfit | None], steps: list[list[Step]], names: PegNames
) -> Iterator[str]:
    """One for each row. What was said of an earlier row is said another way, and then no more."""
    rules, turns = review.game.rules, review.game.state.turns
    said_of: defaultdict[str, list[int]] = defaultdict(list)
    for number, (row, misfit) in enumerate(zip(review.rows, misfits, strict=True), start=1):
        if turns[number - 1].score.black == rules.pegs:
            text, again = _winning(row), ""
        elif misfit:
            ignored = _ignored(turns[number - 1].guess, steps[: number - 1], names)
            is_plainer = misfit.reason is Reason.SAME_ROW or not ignored
            text = teaching.why_not(misfit, rules, turns) if is_plainer else ignored
            again = _("Like row %(row)d, it could not be the code.")
        elif row["skill"] >= STRONG:
            text = _("A strong guess: whatever pins it got, it would tell you a lot.")
            again = _("Another strong guess, which left %(after)s of the %(before)s codes.")
        else:
            text = _("It could have been the code, but the coach’s guess would tell you more.")
            again = _("This one fitted too, and left %(after)s of the %(before)s codes.")
        counts = {name: wording.number(row[name]) for name in ("before", "after")}
        rows = said_of[text]
        rows.append(number)
        said = {1: text, 2: again % {**counts, "row": rows[0]}}.get(len(rows), "")
        splits_well = misfit and row["skill"] >= STRONG and row["before"] > 1
        even_so = _("Even so, it was a good way to split the %(before)s codes.") % counts
        yield phrases.sentences(said, even_so if splits_well else "")


def _ignored(guess: Code, earlier: list[list[Step]], names: PegNames) -> str:
    """The first deduction that this guess goes against."""
    for row, steps in enumerate(earlier, start=1):
        for fact in (fact for step in steps for fact in step.results):
            if not fact.is_true_of(guess):
                text = _("It overlooks what you knew after row %(row)s: %(fact)s.")
                return phrases.fill(text, row=row, fact=phrases.Phrases(names).statement([fact]))
    return ""


def _winning(row: dict[str, Any]) -> str:
    if row["before"] == 1:
        return _("Only one code was left, and you found it.")
    text = _("%(before)s codes still fitted, and you picked the right one.")
    return text % {"before": wording.number(row["before"])}
