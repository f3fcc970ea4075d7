from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games import registry
from games.kind import Kind
from games.mode import Mode, Offer
from games.models import Game, Player
from games.modes.lessons import course
from games.modes.lessons.course import LESSONS
from games.modes.lessons.models import LessonGame
from games.modes.lessons.presenter import COUNT, LessonPresenter, first_puzzle
from games.registry import Milestone
from games.rules.state import Outcome

OFFER = "games/modes/lessons/offer.html"
WINS_THAT_NEED_NO_LESSON = 3


class Progress(NamedTuple):
    lessons: dict[int, course.Lesson]
    done: set[int]
    next_number: int | None
    first_puzzle: str
    total: int = COUNT

    @property
    def next_lesson(self) -> course.Lesson | None:
        """None for the last, which is a puzzle."""
        return self.lessons.get(self.next_number or 0)


class Lesson(Kind):
    name = "lesson"
    label = _("Lesson")
    presenter = LessonPresenter()
    template_folder = "games/modes/lessons"
    is_in_history = False
    stands_alone = True

    def hidden_from_admin(self) -> None:
        return None


class Lessons(Mode):
    kinds = (Lesson(),)
    offer = Offer("learn", section=OFFER)

    def offer_to(self, player: Player) -> Progress:
        done = _won_by(player)
        if registry.has_reached(player, Milestone.SOLVED_THE_FIRST_PUZZLE):
            done.add(COUNT)
        wins = Game.objects.of(player).in_history().won_without_help()
        is_past_them = not done and wins[WINS_THAT_NEED_NO_LESSON - 1 :].exists()
        to_do = set() if is_past_them else {*LESSONS, COUNT} - done
        return Progress(LESSONS, done, min(to_do, default=None), first_puzzle())

    def next_step(self, details: Progress) -> str:
        return f"{OFFER}#next_step" if details.next_number else ""

    def has_reached(self, player: Player, milestone: Milestone) -> bool:
        """The lessons are finished once the last is over, or all that come before it are done."""
        return milestone is Milestone.LEARNT_THE_GAME and (
            registry.has_reached(player, Milestone.ENDED_THE_FIRST_PUZZLE)
            or _won_by(player) >= {*LESSONS}
        )

    def belongings_of(self, player: Player) -> list[str]:
        own = LessonGame.objects.filter(game__player=player.lookup_id)
        count = own.values("number").distinct().count()
        words = ngettext("%(count)d lesson", "%(count)d lessons", count)
        return [words % {"count": count}] if count else []


def _won_by(player: Player) -> set[int]:
    won = Game.objects.of(player).filter(outcome=Outcome.WON, lesson__isnull=False)
    return set(won.values_list("lesson__number", flat=True))
