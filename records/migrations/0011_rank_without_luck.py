"""Each stored ranking is worked out again. A win with no figure yet counts by its rows."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

RECENT_GAMES, LOSS = 20, 13
# Each type's size at the easy and the hard level, with or without the extra colour, and at normal.
AT_NORMAL = {
    f"{pegs}x{colours + extra}x{rows}": f"{pegs}x{colours + extra}x10"
    for pegs, colours, hard_rows in [(3, 5, 6), (4, 6, 7), (5, 8, 8), (6, 9, 9)]
    for extra in (0, 1)
    for rows in (12, hard_rows)
}


def rank_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Game, Entry = apps.get_model("games", "Game"), apps.get_model("records", "LeaderboardEntry")
    set_aside = Q(is_current=False) & (Q(rows_used__gt=0) | Q(helped=True))
    # A strike has left its games unranked.
    counted = Game.objects.filter(Q(ended_at__isnull=False) | set_aside, ranked=True)
    counted = counted.exclude(outcome="unplayed", helped=False).order_by("-started_at")
    entries = [
        Entry(player_id=player, rules_key=key, **_entry(games))
        for player in set(Entry.objects.values_list("player", flat=True))
        for key, games in _by_board(counted.filter(player=player))
    ]
    Entry.objects.all().delete()
    Entry.objects.bulk_create(entries, batch_size=500)


def _by_board(games: Any) -> Iterator[tuple[str, list[Any]]]:
    boards = defaultdict(list)
    fields = ("rules_key", "outcome", "helped", "rows_used", "started_at", "ended_at")
    for game in games.values_list(*fields, "without_luck__rows", named=True):
        size, dash, options = game.rules_key.partition("-")
        boards[AT_NORMAL.get(size, size) + dash + options].append(game)
    return ((key, played[:RECENT_GAMES]) for key, played in boards.items())


def _entry(games: list[Any]) -> dict[str, object]:
    wins = [game for game in games if game.outcome == "won" and not game.helped]
    figures = [min(win.without_luck__rows, LOSS) for win in wins if _has_figure(win)]
    missing = [win.rows_used for win in wins if not _has_figure(win)]
    return {
        "average": round(fmean([*figures, *missing, *[LOSS] * (len(games) - len(wins))]), 2),
        "games": len(games),
        "missing": len(missing),
        "last_played_at": max(game.ended_at or game.started_at for game in games),
    }


def _has_figure(game: Any) -> bool:
    return game.without_luck__rows is not None


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_earlier_results"),
        ("records", "0010_entries_wait_for_figures"),
    ]

    operations = [migrations.RunPython(rank_again, migrations.RunPython.noop)]
