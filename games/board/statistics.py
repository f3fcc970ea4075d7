"""What finished games add up to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext as _

from games import registry
from games.models import Game, GameQuerySet
from games.rules import Rules
from games.rules.state import Outcome


class Bar(NamedTuple):
    label: str
    games: int
    percent: int  # of the longest bar
    rows: int | None  # None for the games that were helped or lost
    is_own: bool


@dataclass
class Statistics:
    """For one set of rules and number of players. A win is a win with no help."""

    rules: Rules
    players: int
    wins_by_rows: Counter[int] = field(default_factory=Counter)
    helped: int = 0
    lost: int = 0

    @property
    def wins(self) -> int:
        return self.wins_by_rows.total()

    @property
    def games(self) -> int:
        return self.wins + self.helped + self.lost

    @property
    def fewest_rows(self) -> int | None:
        return min(self.wins_by_rows, default=None)

    @property
    def average_rows(self) -> float | None:
        return sum(self.wins_by_rows.elements()) / self.wins if self.wins else None

    def bars(self, own: Game | None = None) -> list[Bar]:
        """`own` is one of the games, whose bar stands out."""
        counts: list[tuple[str, int, int | None]] = [
            (str(rows), self.wins_by_rows[rows], rows) for rows in range(1, self.rules.rows + 1)
        ]
        others = {_("Helped"): self.helped, _("Lost"): self.lost}
        counts += [(label, games, None) for label, games in others.items() if games]
        most, own_label = max(games for _label, games, _rows in counts), own and _label_of(own)
        return [
            Bar(label, games, 100 * games // most, rows, is_own=label == own_label)
            for label, games, rows in counts
        ]

    def beaten_by(self, game: Game) -> int:
        """How many of the games went worse than this one."""
        if game.outcome != Outcome.WON:
            return 0
        if game.guesser_had_help:
            return self.lost
        slower = sum(wins for rows, wins in self.wins_by_rows.items() if rows > game.rows_used)
        return slower + self.helped + self.lost


def _label_of(game: Game) -> str:
    if game.outcome != Outcome.WON:
        return _("Lost")
    return _("Helped") if game.guesser_had_help else str(game.rows_used)


def statistics_of(games: GameQuerySet) -> list[Statistics]:
    """The rules that were played most come first."""
    columns = ["rules_key", "kind_name", "outcome", "had_help", "rows_used"]
    alike = games.counted().with_guessers_help().values_list(*columns)
    counts = alike.annotate(games=Count("*")).order_by("rules_key")
    found: dict[tuple[str, int], Statistics] = {}
    for key, kind_name, outcome, helped, rows_used, count in counts:
        players = registry.kinds[kind_name].players
        totals = found.setdefault((key, players), Statistics(Rules.from_key(key), players))
        if outcome != Outcome.WON:
            totals.lost += count
        elif helped:
            totals.helped += count
        else:
            totals.wins_by_rows[rows_used] += count
    return sorted(found.values(), key=lambda totals: -totals.games)
