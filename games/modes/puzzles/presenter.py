"""What a template may see of a puzzle, and what its status line says."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import avoid_wrapping, format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board import explaining, wording
from games.board.board import BoardRow, Peg, Secret, holes_of, palette_of, scored_row, shown_secret
from games.board.phrases import sentences
from games.board.status import ABOUT_THE_ROW, Status
from games.board.wording import PegNames
from games.days import on_the_calendar
from games.forms.typed_rows import write_rows
from games.modes.puzzles.models import CLEAN_FOR_THE_NEXT_LEVEL, Attempt
from games.rules import Code, Rules, puzzles, read_code, read_row, score
from games.rules.state import SECRET_ROW
from games.rules.steps import Explained, Fact, Told


class Title(NamedTuple):
    text: str
    badge: str = ""


class Ending(NamedTuple):
    title: str
    text: str
    next_level: int | None = None
    analysis: str = ""  # the address of its rows on the analysis board
    calendar: str = ""  # its address, after a day's puzzle that was played late


@dataclass(frozen=True, slots=True, kw_only=True)
class PuzzleBoard:
    """The shared templates read it as they read a `Board`."""

    id: UUID
    level: int
    is_a_lesson: bool
    is_solved: bool
    rules: Rules
    address: str
    moves: str  # the address under which they lie
    phase: str
    pegs: str
    stamp: int
    notes: str  # as JSON
    secret: Secret
    rows: list[BoardRow]
    palette: tuple[Peg, ...]
    told: Told
    ending: Ending | None

    @property
    def takes_pegs(self) -> bool:
        return self.ending is None

    @property
    def holes(self) -> range:
        return range(1, self.rules.pegs + 1)


def board_of(attempt: Attempt, names: PegNames) -> PuzzleBoard:
    rules, is_over = attempt.rules, attempt.ended_at is not None
    if is_over:
        secret = shown_secret(read_code(attempt.pegs, rules), names)
    else:
        holes = holes_of(read_row(attempt.pegs, rules), SECRET_ROW, names)
        secret = Secret(_("Secret code"), holes=holes)
    place = reverse("games:puzzle_place", args=[attempt.level, attempt.rows, attempt.pk])
    return PuzzleBoard(
        id=attempt.pk,
        level=attempt.level,
        is_a_lesson=_is_a_lesson(attempt),
        is_solved=attempt.is_solved,
        rules=rules,
        address=attempt.get_absolute_url(),
        moves=place.removesuffix("place/"),
        phase="over" if is_over else "solving",
        pegs=attempt.pegs,
        stamp=attempt.stamp,
        notes=json.dumps(attempt.notes, separators=(",", ":")),
        secret=secret,
        rows=[scored_row(row, turn, rules, names) for row, turn in enumerate(attempt.turns, 1)],
        palette=palette_of(rules, names),
        told=attempt.told,
        ending=_ending(attempt) if is_over else None,
    )


def title_of(attempt: Attempt) -> Title:
    if _is_a_lesson(attempt):
        return Title(_("Last lesson"))
    text = _("Puzzle · level %(level)s") % {"level": attempt.level}
    if attempt.day:
        text += " · " + avoid_wrapping(date_format(attempt.day, "MONTH_DAY_FORMAT"))
    if attempt.is_repeat:
        return Title(text, _("Not counted"))
    return Title(text, _("Late") if attempt.is_late else "")


def usual_status(board: PuzzleBoard) -> Status:
    if board.ending:
        return Status(board.ending.title, "ending", after=board.secret.label)
    return Status(
        _("Just one code fits all these rows. Cross out what cannot be, and fill the top row.")
    )


def step_status(
    explained: Explained, told: Told, names: PegNames, *, slips: Sequence[Fact] = ()
) -> Status:
    """`slips` are the notes that are not true."""
    if explained.step is None:
        text = _("There is nothing more to explain: each hole has one colour left. Fill them in.")
        return Status(sentences(_about_slips(slips), text))
    text = explaining.numbered(explained.step, explained.told.steps, names)
    status = Status(sentences(_about_slips(slips), text), rows=explained.step.rows)
    return status.among_steps(explained, told)


def wrong_code(attempt: Attempt, code: Code) -> Status:
    row, would, did = next(
        (row, would, hint)
        for row, (guess, hint) in enumerate(attempt.history, start=1)
        if (would := score(code, guess)) != hint
    )
    text = _("Not yet. With that code, row %(row)d would have got “%(would)s”, not “%(did)s”.")
    values = {"row": row, "would": wording.hint(would), "did": wording.hint(did)}
    return Status(text % values, ABOUT_THE_ROW, rows=(row,))


def _about_slips(slips: Sequence[Fact]) -> str:
    """It says where to look, and not what the truth is."""
    if not slips:
        return ""
    if slips[0].hole and slips[0].holds:
        text = _("Careful: your notes have a wrong peg as right in hole %(hole)d.")
    elif slips[0].hole:
        text = _("Careful: your notes cross out the right colour of hole %(hole)d.")
    elif slips[0].holds:
        text = _("Careful: your notes mark a colour as in the code, and it is not.")
    else:
        text = _("Careful: your notes cross out a colour that is in the code.")
    return format_html('<b class="puzzle-warning">{}</b>', text % {"hole": slips[0].hole})


def _is_a_lesson(attempt: Attempt) -> bool:
    return {"level": attempt.level, "rows": attempt.rows} == puzzles.FIRST_PUZZLE


def _ending(attempt: Attempt) -> Ending:
    position = {"rules": attempt.rules.key, "rows": write_rows(attempt.history, "", between=" ")}
    ending = _result(attempt)._replace(analysis=reverse("games:analysis", query=position))
    if attempt.day and attempt.is_late:
        return ending._replace(calendar=on_the_calendar(attempt.day))
    return ending


def _result(attempt: Attempt) -> Ending:
    if not attempt.is_solved:
        text = _("See how it fits each row.")
        if _is_a_lesson(attempt):
            text += " " + _("Then start again, to finish the last lesson.")
        return Ending(_("This was the code."), text)
    title = _("Solved clean!") if attempt.is_clean else _("Solved!")
    if _is_a_lesson(attempt):
        return Ending(title, _("That was the last lesson. You are ready for a game."))
    if attempt.is_repeat:
        return Ending(title, _("Only your first try at a puzzle counts."))
    if not attempt.is_clean:
        text = _("Solve one with no wrong check and no step, and it counts as clean.")
        return Ending(title, text)
    to_go, following = CLEAN_FOR_THE_NEXT_LEVEL - attempt.clean_in_a_row(), attempt.level + 1
    if following not in puzzles.LEVELS:
        return Ending(title, _("And this is the hardest level."))
    if not to_go:
        text = _("That is three in a row. You are ready for level %(level)d.")
        return Ending(title, text % {"level": following}, following)
    text = ngettext(
        "%(count)d more like that, and you are ready for level %(level)d.",
        "%(count)d more like that, and you are ready for level %(level)d.",
        to_go,
    )
    return Ending(title, text % {"count": to_go, "level": following})
