"""What a template may see of a match: its names, roles and score, as of one of its games."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from games.models import Game
from games.modes.match.models import Look
from games.rules import match
from games.rules.state import Outcome


class Side(NamedTuple):
    name: str
    points: int


class Looks(NamedTuple):
    """When the shield was opened in one game."""

    number: int
    rows: list[int]
    codemaker: str
    is_conceded: bool
    points_if_conceded: int | None  # None while that would change nothing


@dataclass(frozen=True, slots=True)
class Scoreboard:
    sides: tuple[Side, Side]
    number: int
    length: int
    points_won: int | None  # by this game's codemaker, once it is over
    looks: list[Looks]  # the latest game's first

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
    def has_a_game_to_concede(self) -> bool:
        return any(looks.points_if_conceded for looks in self.looks)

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
    looks = _looks(game, game.match.names, results)
    return Scoreboard((first, second), game.number, game.match.length, won, looks)


def _looks(game: Game, names: tuple[str, str], results: dict[int, match.Result]) -> list[Looks]:
    stored = Look.objects.filter(game__match=game.match, game__number__lte=game.number)
    found = []
    for number, looks in groupby(
        stored.select_related("game").order_by("-game__number", "row"),
        key=lambda look: look.game.number,
    ):
        in_game, result = list(looks), results.get(number)
        is_open_to_doubt = result and result.outcome is Outcome.WON and not result.conceded
        found.append(
            Looks(
                number,
                [look.row for look in in_game if look.row],
                names[match.codemaker_side(number)],
                in_game[0].game.codebreaker_looked,
                match.points(game.rules, Outcome.GAVE_UP, 0) if is_open_to_doubt else None,
            )
        )
    return found
