"""Opening the results of a full room after 200 matches, beside the same after 20."""

import statistics

from games.modes.rooms.models import MOST_SEATS
from tests.benchmarks.common import databases, report, report_ratio, timed
from tests.support.room_pages import fill_room, secrets, step_to_start
from tests.support.wire import Wire

FEW, MANY = 20, 200
ROUNDS = 3
OPENINGS, WARM_UP = 20, 3
MOST_TIMES = 2
ROUND = "room_id, number, rules_key, secret, codemakers_name, starts_at, ended_at"
ENTRY = (
    "seat_id name strength has_aligned_hints rows rows_shown impossible_guesses end ended_at"
    " had_a_late_row points version"
)
RESULT = "seat_id, points, guesses, impossible_guesses"


def room_results():
    for name, new_site in databases():
        with new_site("--workers", "1") as few, new_site("--workers", "1") as many:
            compare(name, {FEW: few, MANY: many})


def compare(database, sites):
    """Requests take turns, so that noise falls on both. The host's page is the largest."""
    hosts = {matches: _fill(site, matches) for matches, site in sites.items()}
    times = {matches: [] for matches in sites}
    for _opening in range(WARM_UP + OPENINGS):
        for matches, (host, address) in hosts.items():
            times[matches].append(timed(host.get(f"{address}results/"), f"<td>{matches}</td>"))
    few, many = (statistics.median(times[matches][WARM_UP:]) for matches in (FEW, MANY))
    report(f"A room's results, {database}")
    report_ratio(f"  {MOST_SEATS} seats, {MANY} matches", many, f"{FEW} matches", few, MOST_TIMES)


def _fill(site, matches):
    """One match is played, and the others are copies of it."""
    host, *_others = wires = [Wire(site) for _seat in range(MOST_SEATS)]
    address = fill_room(*wires, rounds_wanted=ROUNDS)
    for _round in range(ROUNDS):
        host.post(f"{address}start/", htmx=False, step=step_to_start(host.get(address).text))
        site.query("UPDATE games_round SET starts_at = (SELECT opened_at FROM games_room)")
        for wire in wires:
            wire.game_id = wire.get(address).headers["Location"].split("/")[2]
            wire.move("confirm", row=1, pegs=secrets(site)[wire.game_id], pinned="....")
    _copy_the_match(site, matches)
    assert site.query("SELECT count(*) FROM games_roundentry") == [(MOST_SEATS * ROUNDS * matches,)]
    return host, address


def _copy_the_match(site, matches):
    copies = " UNION ALL ".join(f"SELECT {number} AS copy" for number in range(2, matches + 1))
    for table, columns in (("games_round", ROUND), ("games_matchresult", RESULT)):
        site.query(
            f'INSERT INTO {table} ("match", {columns})'
            f" SELECT copy, {columns} FROM {table}, ({copies}) AS copies ORDER BY copy"
        )
    columns = [f'"{column}"' for column in ENTRY.split()]
    site.query(
        f"INSERT INTO games_roundentry (round_id, {', '.join(columns)})"
        f" SELECT later.id, {', '.join(f'entry.{column}' for column in columns)}"
        " FROM games_roundentry AS entry JOIN games_round AS played ON played.id = entry.round_id"
        ' JOIN games_round AS later ON later.number = played.number AND later."match" > 1'
        " ORDER BY later.id"
    )
    site.query("ANALYZE")
