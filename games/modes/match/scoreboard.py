"""What a template may see of a match: its names, roles and score, as of one of its games."""

from dataclasses import dataclass
from typing import NamedTuple

from games.models import Game
from games.rules import match
from games.rules.state import Outcome


class Side(NamedTuple):
    name: str
    points: int


@dataclass(frozen=True, slots=True)
class Scoreboard:
    sides: tuple[Side, Side]
    number: int
    length: int
    points_won: int | None  # by this game's codemaker, once it is over

    @property
    def codemaker(self) -> Side:
        return self.sides[match.codemaker_side(self.number)]

    @property
    def codebreaker(self) -> Side:
        return self.sides[1 - match.codemaker_side(self.number)]

    @property
    def over(self) -> bool:
        return self.number == self.length and self.points_won is not None

    @property
    def winner(self) -> Side | None:
        first, second = self.sides
        if not self.over or first.points == second.points:
            return None
        return first if first.points > second.points else second


def scoreboard_of(game: Game) -> Scoreboard | None:
    if game.match is None:
        return None
    finished = game.match.games.filter(number__lte=game.number).exclude(outcome="")
    columns = ("number", "outcome", "rows_used", "coached", "codebreaker_looked")
    results = {
        number: match.Result(number, Outcome(outcome), rows_used, conceded=coached or looked)
        for number, outcome, rows_used, coached, looked in finished.values_list(*columns)
    }
    first, second = map(Side, game.match.names, match.totals(game.rules, results.values()))
    this = results.get(game.number)
    won = match.points(game.rules, this.outcome, this.rows_used, this.conceded) if this else None
    return Scoreboard((first, second), game.number, game.match.length, won)
