"""What the daily games add up to: a player's streak, and a day's results."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.board.statistics import Statistics, statistics_of
from games.models import Game, Player
from games.rules.state import Outcome

ONE_DAY = timedelta(days=1)


class Streak(NamedTuple):
    """Days in a row with a daily game, of any type, won with no help."""

    current: int
    best: int


class Results(NamedTuple):
    totals: Statistics
    own_bar: str  # the label of the bar that the player is in
    others: int
    beaten: int  # of the others


def streak(player: Player, today: date) -> Streak:
    wins = Game.objects.of(player).won_without_help().filter(daily__isnull=False)
    run_up_to: dict[date, int] = {}
    for day in sorted(set(wins.values_list("daily__day", flat=True))):
        run_up_to[day] = run_up_to.get(day - ONE_DAY, 0) + 1
    # Today's game may still be played, and tomorrow's has been if the player has flown west.
    alive = [run for day, run in run_up_to.items() if day >= today - ONE_DAY]
    return Streak(current=alive[-1] if alive else 0, best=max(run_up_to.values(), default=0))


def results(game: Game) -> Results:
    """How everyone did on the secret of this finished game."""
    (totals,) = statistics_of(Game.objects.finished().filter(daily=game.daily_id))
    if game.outcome != Outcome.WON:
        own_bar, beaten = _("Lost"), 0
    elif game.helped:
        own_bar, beaten = _("Helped"), totals.lost
    else:
        slower = sum(wins for rows, wins in totals.wins_by_rows.items() if rows > game.rows_used)
        own_bar, beaten = str(game.rows_used), slower + totals.helped + totals.lost
    return Results(totals, own_bar, others=totals.games - 1, beaten=beaten)
