from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board import teaching
from games.board.board import Board
from games.board.ending import Ending
from games.board.phrases import Phrases, fill
from games.board.presenter import Presenter
from games.board.status import Status, last_hint
from games.board.wording import PegNames
from games.models import Game
from games.modes.lessons.course import LESSONS, Lesson
from games.rules.misfits import misfit
from games.rules.puzzles import FIRST_PUZZLE
from games.rules.state import Outcome

COUNT = len(LESSONS) + 1  # with the first puzzle


class Details(NamedTuple):
    number: int
    lesson: Lesson
    task: str
    first_puzzle: str  # its address, if that is what comes next
    slip: Status | None  # why the player's last row could not be the code
    total: int = COUNT


class LessonPresenter(Presenter):
    def details_of(self, game: Game) -> Details:
        number, names = game.lesson.number, PegNames(game.player.marks)
        lesson, colours = LESSONS[number], ("red", "blue", "green", "yellow")
        pegs = {name: Phrases(names).peg(colour) for colour, name in enumerate(colours, start=1)}
        following = "" if number + 1 in LESSONS else first_puzzle()
        task = fill(str(lesson.task), **pegs)
        return Details(number, lesson, task, following, _slip(game, lesson, names))

    def ending_of(self, game: Game, board: Board, names: PegNames) -> Ending:
        learn, is_won = reverse("games:learn"), board.outcome is Outcome.WON
        return Ending(
            look="won" if is_won else "lost",
            title=self.last_words(board),
            link=learn,
            leads_to=learn,
            text=str(board.details.lesson.learnt) if is_won else "",
        )

    def status(self, board: Board) -> Status:
        details: Details = board.details
        lesson, slip = details.lesson, details.slip
        if board.outcome is Outcome.WON and not board.has_room_for_a_card:
            return super().status(board)._replace(text=str(lesson.learnt), tone="plain")
        if slip and not board.outcome:
            return slip._replace(before=f"{last_hint(board)}.")
        if board.outcome or board.rows_used > len(lesson.rows):
            return super().status(board)
        return Status(_("Tap colours to fill row %(row)d.") % {"row": board.draft.row})

    def last_words(self, board: Board) -> str:
        return _("That’s it!") if board.outcome is Outcome.WON else super().last_words(board)

    def cost_of_giving_up(self, board: Board) -> str:
        return _("You will see the code, and can try the lesson again.")


def _slip(game: Game, lesson: Lesson, names: PegNames) -> Status | None:
    rules, turns = game.rules, game.state.turns
    found = len(turns) > len(lesson.rows) and misfit(rules, turns[-1].guess, turns[:-1])
    if not found:
        return None
    return Status(teaching.slip_in_words(found, len(turns), rules, turns, names), rows=(found.row,))


def first_puzzle() -> str:
    return reverse("games:puzzle", kwargs=FIRST_PUZZLE)
