"""The coach's review of a finished game: worked out once, and worded each time it is shown."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import coach
from games.board import explaining, phrases, teaching, wording
from games.board.ending import code_was_seen
from games.board.marks import Mark, marks_of
from games.board.wording import PegNames
from games.models import Game
from games.rules import Code, Pin, write_row
from games.rules.misfits import Misfit, StepReason
from games.rules.state import Outcome
from games.rules.steps import Step
from records import progress
from records.models import Review

LUCK_WORTH_A_WORD = 0.5  # rows


class Played(NamedTuple):
    """What the words about a row rest on."""

    number: int
    guess: Code
    mark: Mark
    misfit: Misfit | None
    before: int  # codes that fitted
    after: int
    suggestion: Code

    @property
    def counts(self) -> dict[str, str]:
        return {"before": wording.number(self.before), "after": wording.number(self.after)}


class Line(NamedTuple):
    pegs: str
    label: str
    pins: tuple[Pin, ...]
    before: int
    after: int
    bar_before: int  # per cent, on a logarithmic scale
    bar_after: int
    skill: int
    luck: int | None  # None if the code was seen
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
    played = _played(review)
    before_the_win = turns[:-1] if game.outcome == Outcome.WON else turns
    steps = [*coach.steps_by_row(game.rules, before_the_win), []]
    sentences = _sentences(game, played, steps, names)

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
                luck=None if code_was_seen(game) else row["luck"],
                suggestion="" if suggestion == turn.guess else write_row(suggestion),
                suggestion_label=names.row(suggestion),
                sentence=sentence,
                taught=[explaining.in_words(step, names) for step in taught],
            )
        )
    figure = _rows_without_luck(game)
    summary = " ".join(_summary(game, played, figure))
    return InWords(_verdict(game, played), _headline(game, figure), summary, lines)


def _played(review: Review) -> list[Played]:
    rules, turns = review.game.rules, review.game.state.turns
    marks, misfits = marks_of(rules, turns, review.rows), teaching.misfits(rules, turns)
    return [
        Played(
            number, turn.guess, mark, misfit, row["before"], row["after"], tuple(row["suggestion"])
        )
        for number, (turn, row, mark, misfit) in enumerate(
            zip(turns, review.rows, marks, misfits, strict=True), start=1
        )
    ]


def _gets_rows_without_luck(game: Game) -> bool:
    return bool(game.rows_used) and not game.guesser_had_help


def _lacks_rows_without_luck(game: Game) -> bool:
    return _gets_rows_without_luck(game) and not hasattr(game, "without_luck")


def _stopped_early(game: Game) -> bool:
    return game.outcome != Outcome.WON and game.rows_used < game.rules.rows


def _rows_without_luck(game: Game) -> float | None:
    if not _gets_rows_without_luck(game):
        return None
    if _lacks_rows_without_luck(game):  # The first release stored reviews without it.
        return coach.rows_without_luck(game.rules, game.state.turns)
    return game.without_luck.rows


def _headline(game: Game, without_luck: float | None) -> str:
    if without_luck is None:
        return ""
    figure = progress.in_tenths(without_luck)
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


def _verdict(game: Game, played: list[Played]) -> str:
    """By the worst rows, which an average would hide."""
    if code_was_seen(game):
        return _("You looked at the code in this game.")
    is_won, worst = game.outcome == Outcome.WON, max(row.mark for row in played)
    if worst >= Mark.WEAK:
        result = _("Solved.") if is_won else _("Not solved.")
        return f"{result} {_what_went_wrong(game, played)}"
    if _stopped_early(game):
        return _("A good start, but the game ended with rows to spare.")
    if not is_won:
        return _("Good guesses, even if they did not get there.")
    if worst is Mark.WON:
        return _("Right first time: pure luck!")
    return _("Very well played.") if worst is Mark.STRONG else _("A good game.")


def _what_went_wrong(game: Game, played: list[Played]) -> str:
    marks = [row.mark for row in played]
    wasted, weak = marks.count(Mark.WASTED), marks.count(Mark.WEAK)
    if wasted == 1 and marks[game.rules.rows - 1 :] == [Mark.WASTED]:
        return _("The last row could not be the code.")
    if wasted:
        text = ngettext("%(rows)d row was wasted.", "%(rows)d rows were wasted.", wasted)
        return text % {"rows": wasted}
    return ngettext(
        "%(guesses)d guess could have told you much more.",
        "%(guesses)d guesses could have told you much more.",
        weak,
    ) % {"guesses": weak}


def _summary(game: Game, played: list[Played], without_luck: float | None) -> Iterator[str]:
    is_won = game.outcome == Outcome.WON
    if is_won and len(played) == 1:
        return
    if slips := [row.number for row in played if row.misfit and row.mark.may_be_blamed]:
        yield ngettext(
            "Row %(rows)s did not fit what you already knew.",
            "Rows %(rows)s did not fit what you already knew.",
            len(slips),
        ) % {"rows": phrases.all_of(slips)}
    elif len(played) > 1 and not any(row.misfit for row in played):
        yield _("Every row fitted the hints before it.")
    of_use = [row for row in played if row.mark is not Mark.WON and row.number < game.rules.rows]
    yield teaching.row_that_did_most([played[0].before, *(row.after for row in of_use)])
    if without_luck is None:
        return
    luck = without_luck - (game.rows_used if is_won else game.rules.rows + 1)
    if luck >= LUCK_WORTH_A_WORD and is_won:
        yield _("Luck was on your side.")
    elif luck <= -LUCK_WORTH_A_WORD:
        yield _("Luck was against you.")


def _sentences(
    game: Game, played: list[Played], steps: list[list[Step]], names: PegNames
) -> Iterator[str]:
    """For each row. What was said of an earlier row is said another way, and then no more."""
    said_of: defaultdict[str, list[int]] = defaultdict(list)
    for row in played:
        text, again = _about(row, game, steps[: row.number - 1], names)
        rows = said_of[text]
        rows.append(row.number)
        said = {1: text, 2: again % {**row.counts, "row": rows[0]}}.get(len(rows), "")
        if row.mark is Mark.WASTED and row.number == game.rules.rows:
            hopeless = _("The last row has to be the code, and this one could not be.")
            yield phrases.sentences(hopeless, text if len(rows) == 1 else "")
        else:
            yield phrases.sentences(said, _what_came_of_a_misfit(row))


def _about(row: Played, game: Game, earlier: list[list[Step]], names: PegNames) -> tuple[str, str]:
    """A sentence, and a pattern for when it has been said before."""
    if row.mark is Mark.WON:
        return _winning(row, game), ""
    if row.misfit and row.mark.may_be_blamed:
        ignored = (
            "" if row.misfit.reason is StepReason.SAME_ROW else _ignored(row.guess, earlier, names)
        )
        text = ignored or teaching.why_not(row.misfit, game.rules, game.state.turns)
        return text, _("Like row %(row)d, it could not be the code.")
    if row.number == game.rules.rows:
        text = _("A fair last try: it was one of the %(before)s codes that still fitted.")
        return text % row.counts, ""
    if row.mark.may_be_blamed:
        text = _("It could have been the code, but the coach’s guess was likely to tell you more.")
        return text, _("This one fitted too, and left %(after)s of the %(before)s codes.")
    again = _("Another strong guess, which left %(after)s of the %(before)s codes.")
    if row.guess == row.suggestion:
        return _("The coach would have played this too."), again
    return _("A strong guess, about as good as the coach’s."), again


def _what_came_of_a_misfit(row: Played) -> str:
    if row.misfit and row.mark is Mark.STRONG:
        text = _("It could not be the code, but it was a good way to split the %(before)s codes.")
        return text % row.counts
    if row.mark is Mark.WASTED:
        return _("Row %(row)d told you nothing new.") % {"row": row.number}
    return ""


def _ignored(guess: Code, earlier: list[list[Step]], names: PegNames) -> str:
    """The first deduction that this guess goes against."""
    for row, steps in enumerate(earlier, start=1):
        for fact in (fact for step in steps for fact in step.results):
            if not fact.is_true_of(guess):
                text = _("It overlooks what you knew after row %(row)s: %(fact)s.")
                return phrases.fill(text, row=row, fact=phrases.Phrases(names).statement([fact]))
    return ""


def _winning(row: Played, game: Game) -> str:
    if code_was_seen(game):
        return _("This is the code, which you had seen.")
    if row.before == 1:
        return _("Only one code was left, and you found it.")
    return _("%(before)s codes still fitted, and you picked the right one.") % row.counts
