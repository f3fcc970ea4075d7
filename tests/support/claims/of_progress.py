"""You and the leaderboard. Their figures, and the line that is drawn, are held to the games."""

from functools import cache
from statistics import mean

from games.solver import suggest
from tests.support.claims.brute_force import every_code
from tests.support.claims.of_the_board import own_wins
from tests.support.claims.reading import claim, no_claim
from tests.support.deductions import hint_for

PIXEL = 0.1  # in rows, with the rounding of a figure to tenths

no_claim(
    "Rows without luck",
    "Each dot is a solo or daily game without help, with the luck of its pins taken out. Lower is "
    "better.",
    "A game with help does not count as a win.",
    "After 30 days without a game, a player is off the list until their next.",
)


def all_games(game):
    return [*game.earlier_games, game]


def counts_as(game, loss=13):
    return min(game.rows_without_luck, loss) if game.won and not game.helped else loss


def played_out(game):
    return [counts_as(one) for one in all_games(game) if not (one.helped or one.gave_up)]


def line_ends_at(game, then, now):
    """They are the means of equally many of the first and last games that were played out."""
    figures = played_out(game)
    ends = [(mean(figures[:n]), mean(figures[-n:])) for n in range(3, len(figures) // 2 + 1)]
    assert (then, now) in [(round(first, 1), round(last, 1)) for first, last in ends]
    assert max(abs(game.line[0] - then), abs(game.line[-1] - now)) < PIXEL


@claim("Record ★ {n}", "Record –")
def record(game, n=None):
    assert n == min(own_wins(all_games(game)), default=None)


@claim("Games {n} Wins {count} Rows per win {figure}", "Games {n} Wins {count} Rows per win –")
def totals(game, n, count, figure=None):
    wins = own_wins(all_games(game))
    assert (n, count) == (len(all_games(game)), len(wins))
    assert abs(figure - mean(wins)) <= 0.0501 if wins else figure is None


@claim("A cross is a game that you gave up or left. The line leaves it out.")
def some_were_given_up(game):
    assert any(one.gave_up and not one.helped for one in all_games(game))
    assert len(game.line) in (0, len(played_out(game)))


@claim(
    "Play {n} more game to the end to see whether you are getting better.",
    "Play {n} more games to the end to see whether you are getting better.",
)
def too_few_games(game, n):
    assert (n + len(played_out(game)), game.line) == (6, [])


@claim("You are playing steadily, at about {now} rows.")
def steady(game, now):
    assert all(abs(rows - now) < 0.5 + PIXEL for rows in game.line)


@claim("You are getting better: from {then} rows to {now}.")
def getting_better(game, then, now):
    took_fewer_rows(game, now, then)
    assert now < min(game.line) + 0.2 + PIXEL


@claim("Your last games took fewer rows: {now}, down from {then}.")
def took_fewer_rows(game, now, then):
    line_ends_at(game, then, now)
    assert now < then


@claim("Your last games took more rows: {now}, up from {then}.")
def took_more_rows(game, now, then):
    line_ends_at(game, then, now)
    assert now > then


@claim("Your line starts at {then} rows and ends at {now}. That is no clear change.")
def no_clear_change(game, then, now):
    line_ends_at(game, then, now)


def is_recent_mean(game, average, *, games=20, loss=13):
    rows = [counts_as(one, loss) for one in all_games(game)[-games:]]
    assert abs(average - mean(rows)) <= 0.00501


@cache
def coachs_mean(rules):
    def rows_for(secret):
        history = []
        while (guess := suggest(rules, history)) != secret:
            history.append((guess, hint_for(rules, secret, guess)))
        return len(history) + 1

    codes = every_code(rules)
    return mean(map(rows_for, codes[:: len(codes) // 100]))


@claim("The coach needs about {coachs} rows.")
def coach_needs(game, coachs):
    assert abs(coachs - coachs_mean(game.rules)) < 0.25


@claim("You {average} Coach {coachs}")
def beside_the_coach(game, average, coachs):
    is_recent_mean(game, average)
    coach_needs(game, coachs)
    game.average = average


@claim(
    "Yours is from your last solo game on this board.",
    "Yours is the mean of your last {n} solo games on this board.",
)
def of_the_last_games(game, n=1):
    assert n <= len(all_games(game))
    is_recent_mean(game, game.average, games=n)


@claim("You are number {n}, with {average} rows without luck.")
def placed(game, n, average):
    assert n == 1  # Nobody else here has a name.
    is_recent_mean(game, average)
    game.average = average


@claim("You have played {n} of the {count} games that you need.")
def not_placed_yet(game, n, count):
    assert n == len(all_games(game)) < count


@claim(
    "Players are ranked by the mean rows without luck of their last {n} solo games, once they have "
    "played {count} under their name."
)
def ranked_by(game, n, count):
    assert (game.average is not None) == (len(all_games(game)) >= count)
    if game.average is not None:
        is_recent_mean(game, game.average, games=n)


@claim("A game that is lost, left or helped counts as {n} rows.")
def a_loss_counts_as(game, n):
    assert n == 13
    if game.average is not None:
        is_recent_mean(game, game.average, loss=n)
