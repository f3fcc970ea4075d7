"""What finished games add up to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from games.models import GameQuerySet
from games.rules import Rules
from games.rules.state import Outcome


class Bar(NamedTuple):
    label: str
    games: int
    percent: int  # of the longest bar
    is_win: bool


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
    def average_rows(self) -> float | None:
        return sum(self.wins_by_rows.elements()) / self.wins if self.wins else None

    @property
    def bars(self) -> list[Bar]:
        rows = range(1, self.rules.rows + 1)
        counts = [(str(row), self.wins_by_rows[row], True) for row in rows]
        if self.helped:
            counts.append((_("Helped"), self.helped, False))
        counts.append((_("Lost"), self.lost, False))
        most = max(games for _label, games, _is_win in counts)
        return [Bar(label, games, 100 * games // most, is_win) for label, games, is_win in counts]


def statistics_of(games: GameQuerySet) -> list[Statistics]:
    """The rules that were played most come first."""
    tallies = (
        games.counted()
        .with_guessers_help()
        .annotate(solo=Q(match__isnull=True))
        .values_list("rules_key", "solo", "outcome", "had_help", "rows_used")
        .annotate(games=Count("*"))
        .order_by("rules_key")
    )
    found: dict[tuple[str, bool], Statistics] = {}
    for key, solo, outcome, helped, rows_used, count in tallies:
        totals = found.setdefault((key, solo), Statistics(Rules.from_key(key), 1 if solo else 2))
        if outcome != Outcome.WON:
            totals.lost += count
        elif helped:
            totals.helped += count
        else:
            totals.wins_by_rows[rows_used] += count
    return sorted(found.values(), key=lambda totals: -totals.games)
