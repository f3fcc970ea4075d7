"""The analysis board and the review on the largest board, as a browser asks for them."""

from itertools import islice
from urllib.parse import urlencode

from games.forms.typed_rows import write_rows
from games.rules import Score, write_row
from games.solver import codes_left, remaining
from tests.benchmarks import neighbours
from tests.benchmarks.common import databases, percentile, report, report_ratio, timed
from tests.benchmarks.solver import LARGEST, coachs_games, random_games

GAMES = 20  # of the coach's, and half as many of random guesses
HTMX = {"HX-Request": "true"}


def analysis():
    """Each request is for a position that the server has not seen."""
    games = coachs_games(GAMES)[0] + random_games(GAMES // 2)
    for name, new_site in islice(databases(), 1):
        with new_site() as site:
            report(f"Analysis on 6x11, p95, {name}")
            wire = neighbours.seated(site)
            timed(_ask(wire, []), "codes fit")
            suggestion = percentile(_suggestions(wire), 95)
            changes = {tuple(game[:rows]) for game in games for rows in range(1, len(game))}
            waits = {
                "A change": ([timed(_ask(wire, rows), " fit") for rows in changes], 3),
                "Naming a contradiction": ([*_contradictions(wire, games)], 10),
            }
            boards, marks = zip(*(_review(site, wire, game) for game in games), strict=True)
            waits |= {"A review's board": (boards, 1), "Its marks": (marks, 10)}
            for what, (times, most) in waits.items():
                report_ratio(f"  {what}", percentile(times, 95), "a suggestion", suggestion, most)


def _ask(wire, history):
    query = {"rules": LARGEST.key, "rows": write_rows(history, "", between=" ")}
    return wire.get(f"/analysis/?{urlencode(query)}", HTMX)


def _suggestions(wire):
    """In the coach's own games, as Suggest a guess gives them."""
    times = []
    for _game in range(GAMES // 2):
        neighbours.start_game(wire, **neighbours.LARGEST)
        for row in range(1, 6):
            answer = wire.move("suggest")
            if row > 1:  # The first is remembered.
                times.append(timed(answer, "The coach suggests"))
            pegs = answer.text.partition('name="pegs" value="')[2][:6]
            if 'data-phase="over"' in wire.move("confirm", row=row, pegs=pegs, pinned="." * 6).text:
                break
    return times


def _contradictions(wire, games):
    """One hint is miscounted, in each row in turn."""
    for number, game in enumerate(games):
        row = number % (len(game) - 1)
        guess, hint = game[row]
        wrong = Score(hint.black, hint.white - 1 if hint.white else 1)
        history = [*game[:row], (guess, wrong), *game[row + 1 : -1]]
        if not remaining(LARGEST, history):
            yield timed(_ask(wire, history), "No code fits")


def _review(site, wire, game):
    neighbours.start_game(wire, **neighbours.LARGEST)
    secret = write_row(codes_left(LARGEST, game)[0])
    site.query(
        f"UPDATE games_game SET secret = '{secret}' WHERE id = '{wire.game_id.replace('-', '')}'"
    )
    for row, (guess, _hint) in enumerate(game, start=1):
        wire.move("confirm", row=row, pegs=write_row(guess), pinned="." * 6, stamp=1)
    board = timed(wire.get(f"/history/{wire.game_id}/"), "Mark the rows")
    return board, timed(wire.move("review"), "Try again from here")
