"""What the lessons are. A stored game names its lesson by number, so a new one goes at the end."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _

from games.rules import Rules, play, read_code
from games.rules.state import State

BOARD = Rules(pegs=3, colours=5, rows=7)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    title: object
    task: object  # names pegs as %(red)s and so on, whatever the player calls them
    learnt: object
    picture: str  # as `as_picture` takes it
    secret: str
    rows: tuple[str, ...] = ()
    rules: Rules = BOARD
    shows_secret: bool = False

    def opening(self) -> State:
        state = play.start(self.rules, read_code(self.secret, self.rules))
        for row in self.rows:
            state = play.answer(replace(state, unscored=read_code(row, self.rules)))
        return replace(state, shield_open=self.shows_secret)


LESSONS = {
    1: Lesson(
        title=_("Placing pegs"),
        task=_("This time you can see the code. Copy it into row 1, then press Confirm row."),
        learnt=_("Three black pins: that is the code. From now on it hides behind the shield."),
        picture="142 / 14.",
        secret="142",
        shows_secret=True,
    ),
    2: Lesson(
        title=_("Black and white"),
        task=_(
            "Black pin: %(red)s is in the right hole. White pins: %(blue)s and %(green)s are in "
            "the code, but in other holes. Put it right."
        ),
        learnt=_(
            "Black is the right colour in the right hole. White is a right colour, misplaced."
        ),
        picture="(b) 1 / (w) 2",
        secret="132",
        rows=("123",),
        rules=replace(BOARD, aligned=True),
    ),
    3: Lesson(
        title=_("Pins don’t say which"),
        task=_(
            "Now the pins lie in a tray, in any order. Which peg earned the pin of row 1? Row 2 "
            "tells you. Then put row 3 right."
        ),
        learnt=_("A pin’s place in the tray means nothing. Compare rows to see who earned it."),
        picture="(bw.) 453 / (w..) 123",
        secret="543",
        rows=("123", "122", "453"),
    ),
    4: Lesson(
        title=_("Repeated colours"),
        task=_(
            "A code can repeat a colour. Count the pins: how often is %(blue)s in this one, and "
            "%(yellow)s? Row 3 shows where."
        ),
        learnt=_("Each peg of the code gives one pin at most, however often you play its colour."),
        picture="(b..) 444 / (bb.) 222",
        secret="224",
        rows=("222", "444", "441"),
    ),
    5: Lesson(
        title=_("Crossing out"),
        task=_(
            "Row 1 earned no pin. Press the pencil and cross out %(red)s, %(blue)s and %(green)s. "
            "Press it again, and find the code."
        ),
        learnt=_("What is not in the code tells you as much as what is."),
        picture="pencil / (...) 1 cross 2 cross 3 cross",
        secret="545",
        rows=("123", "424"),
    ),
}
