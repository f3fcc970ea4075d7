"""Opening the results of a full room after 200 matches, beside the same after 20."""

import statistics

from games.modes.rooms.models import MOST_SEATS, MatchResult, Round, RoundEntry
from tests.benchmarks.common import databases, report, report_ratio, timed
from tests.support.room_pages import fill_room, secrets, step_to_start
from tests.support.wire import Wire

FEW, MANY = 20, 200
ROUNDS = 3
OPENINGS, WARM_UP = 11, 2
MOST_TIMES = 2


def room_results():
    for name, new_site in databases():
        with new_site("--workers", "1") as site:
            host, address = _play_a_match(site)
            _copy_the_match(site, range(2, FEW + 1))
            few = _time_to_open(host, address, FEW)
            _copy_the_match(site, range(FEW + 1, MANY + 1))
            many = _time_to_open(host, address, MANY)
        report(f"A room's results, {name}")
        what = f"  {MOST_SEATS} seats, {MANY} matches"
        report_ratio(what, many, f"{FEW} matches", few, MOST_TIMES)


def _time_to_open(host, address, matches):
    """The host's page is the largest."""
    answers = (host.get(f"{address}results/") for _opening in range(WARM_UP + OPENINGS))
    times = [timed(answer, f"<td>{matches}</td>") for answer in answers]
    return statistics.median(times[WARM_UP:])


def _play_a_match(site):
    host, *_others = wires = [Wire(site) for _seat in range(MOST_SEATS)]
    address = fill_room(*wires, rounds_wanted=ROUNDS)
    for _round in range(ROUNDS):
        host.post(f"{address}start/", htmx=False, step=step_to_start(host.get(address).text))
        site.query("UPDATE games_round SET starts_at = (SELECT opened_at FROM games_room)")
        codes = secrets(site)
        for wire in wires:
            wire.game_id = wire.get(address).headers["Location"].split("/")[2]
            wire.move("confirm", row=1, pegs=codes[wire.game_id], pinned="....")
    return host, address


def _copy_the_match(site, numbers):
    copies = " UNION ALL ".join(f"SELECT {number} AS copy" for number in numbers)
    for model in (Round, MatchResult):
        table, columns = model._meta.db_table, ", ".join(_columns(model, but=["match"]))
        site.query(
            f'INSERT INTO {table} ("match", {columns})'
            f" SELECT copy, {columns} FROM {table}, ({copies}) AS copies"
            ' WHERE "match" = 1 ORDER BY copy'
        )
    columns = _columns(RoundEntry, but=["round", "game"])
    site.query(
        f"INSERT INTO games_roundentry (round_id, {', '.join(columns)})"
        f" SELECT later.id, {', '.join(f'entry.{column}' for column in columns)}"
        " FROM games_roundentry AS entry JOIN games_round AS played ON played.id = entry.round_id"
        " JOIN games_round AS later ON later.number = played.number"
        f' WHERE played."match" = 1 AND later."match" >= {numbers[0]} ORDER BY later.id'
    )
    ((entries,),) = site.query("SELECT count(*) FROM games_roundentry")
    assert entries == MOST_SEATS * ROUNDS * numbers[-1]
    site.query("ANALYZE")


def _columns(model, *, but):
    fields = model._meta.concrete_fields
    return [f'"{field.column}"' for field in fields if field.name not in ("id", *but)]
