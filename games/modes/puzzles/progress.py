"""How far a player has come through the levels."""

from typing import NamedTuple

from django.db.models import Count

from games.board.wording import TYPES
from games.models import Player
from games.modes.puzzles.models import CLEAN_FOR_THE_NEXT_LEVEL, Attempt
from games.rules.puzzles import BOARDS, LEVELS


class Level(NamedTuple):
    number: int
    board: str
    solved: int
    is_next: bool

    @property
    def pegs(self) -> str:
        """For its picture: one more at each level."""
        return "12345"[: self.number]


def levels_of(player: Player) -> list[Level]:
    """Next is the highest level with a solved puzzle or, after a clean run, the one above it."""
    ended = Attempt.objects.of(player).first_tries().exclude(ended_at=None)
    solved = dict(
        ended.filter(is_solved=True).order_by().values_list("level").annotate(Count("pk"))
    )
    to_try = max(solved, default=LEVELS[0])
    last = ended.filter(level=to_try).order_by("-ended_at").first()
    if last and to_try + 1 in LEVELS and last.clean_in_a_row() == CLEAN_FOR_THE_NEXT_LEVEL:
        to_try += 1
    return [
        Level(level, str(TYPES[board]), solved.get(level, 0), is_next=level == to_try)
        for level, board in BOARDS.items()
    ]
