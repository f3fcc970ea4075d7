"""What a template may see of a match: its names, roles and score, as of one of its games."""

from dataclasses import dataclass
from typing import NamedTuple

from games.models import Game
from games.modes.match import points
from games.modes.match.models import Match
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
        return self.sides[points.codemaker_side(self.number)]

    @property
    def codebreaker(self) -> Side:
        return self.sides[1 - points.codemaker_side(self.number)]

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


def scoreboard_of(game: Game) -> Scoreboard:
    match, number = game.in_match.match, game.in_match.number
    so_far = match.games.filter(in_match__number__lte=number).select_related("in_match")
    games = list(so_far.prefetch_related("looks").order_by("-in_match__number"))
    results = {one: _result_of(one) for one in games if one.outcome}
    first, second = map(Side, match.names, points.totals(game.rules, results.values()))
    won = points.for_codemaker(game.rules, results[game]) if game in results else None
    looks = [_looks_in(one, match, results.get(one)) for one in games if one.looks.all()]
    return Scoreboard((first, second), number, match.length, won, looks)


def _result_of(game: Game) -> points.Result:
    conceded = game.coached or game.codebreaker_looked
    return points.Result(game.in_match.number, Outcome(game.outcome), game.rows_used, conceded)


def _looks_in(game: Game, match: Match, result: points.Result | None) -> Looks:
    if_conceded = None
    if result and result.outcome is Outcome.WON and not result.conceded:
        if_conceded = points.for_codemaker(game.rules, result._replace(conceded=True))
    return Looks(
        number=game.in_match.number,
        rows=sorted(look.row for look in game.looks.all() if look.row),
        codemaker=match.names[points.codemaker_side(game.in_match.number)],
        is_conceded=game.codebreaker_looked,
        points_if_conceded=if_conceded,
    )
